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
