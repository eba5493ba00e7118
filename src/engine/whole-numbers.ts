import { InputError } from './errors.js';

export function isWholeNumber(value: unknown, lowest: number, highest: number = Number.MAX_SAFE_INTEGER): boolean {
  return Number.isInteger(value) && (value as number) >= lowest && (value as number) <= highest;
}

/** Of a number as somebody typed it. */
export function parseWholeNumber(text: string, lowest: number, highest: number): number {
  const value = /^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN;
  if (isWholeNumber(value, lowest, highest)) return value;
  throw new InputError(`It must be a whole number from ${lowest} to ${highest}.`);
}
