import { InputError } from '../engine/errors.js';

// Checks on the values of a parsed JSON document. `what` names the value in the refusal.

export function need(condition: unknown, what: string): asserts condition {
  if (!condition) throw new InputError(`${what} is missing or not valid`);
}

export function whole(value: unknown, highest: number, what: string): number {
  need(Number.isInteger(value) && (value as number) >= 0 && (value as number) <= highest, what);
  return value as number;
}

export function list(value: unknown, what: string, length?: number): unknown[] {
  need(Array.isArray(value) && value.length === (length ?? value.length), what);
  return value;
}

export function text(value: unknown, what: string): string {
  need(typeof value === 'string', what);
  return value;
}
