import path from 'node:path';
import type { GenericSchema, InferOutput } from 'valibot';
import { InputError, messageOf } from '../../../engine/errors.js';
import { isWithin, readText } from '../../../repository/files.js';
import { checkJson } from '../../../repository/json.js';

const PROJECT_FILE_MEGABYTES = 1;

/** A file that describes a project, such as package.json. Whatever is wrong with it is told under its name. */
export function readProjectFile<Schema extends GenericSchema>(
  file: string,
  schema: Schema,
  parse: (text: string) => unknown = JSON.parse,
): InferOutput<Schema> {
  const text = readText(file, PROJECT_FILE_MEGABYTES);
  try {
    return checkJson(schema, parse(text));
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error).split('\n')[0]}`);
  }
}

/** Those of `files` that have one of these names and lie in a folder above `file`, the nearest first. */
export function markersAbove(file: string, names: readonly string[], files: readonly string[]): string[] {
  return files
    .filter((other) => names.includes(path.basename(other)) && isWithin(file, path.dirname(other)))
    .sort((a, b) => path.dirname(b).length - path.dirname(a).length);
}
