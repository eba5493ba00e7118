import {
  type GenericSchema,
  getDotPath,
  type InferOutput,
  integer,
  maxValue,
  minValue,
  number,
  pipe,
  safeParse,
} from 'valibot';
import { InputError } from '../engine/errors.js';
import { quoted } from '../engine/text.js';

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

/** A parsed JSON value as `schema` describes it. The refusal names the first field that does not fit. */
export function checkJson<Schema extends GenericSchema>(schema: Schema, value: unknown): InferOutput<Schema> {
  const result = safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const field = getDotPath(result.issues[0]);
  throw new InputError(`${field === null ? 'the content' : quoted(field)} is missing or not valid`);
}

export function wholeNumberSchema(lowest: number, highest: number): GenericSchema<number> {
  return pipe(number(), integer(), minValue(lowest), maxValue(highest));
}
