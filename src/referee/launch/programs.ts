import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { isFile } from '../../repository/files.js';

export function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return isFile(file);
  } catch {
    return false;
  }
}

/** Where a shell would find a program. */
export function findProgram(name: string): string | undefined {
  const folders = name.includes('/') ? [''] : (process.env.PATH ?? '').split(path.delimiter);
  return folders.map((folder) => path.resolve(folder, name)).find(isExecutable);
}

/** The first of `names` that is installed. */
export function requireProgram(neededBy: string, ...names: string[]): string {
  for (const name of names) {
    const program = findProgram(name);
    if (program) return program;
  }
  throw new InputError(`${neededBy}: needs ${names[0]}, which is not installed or not on the PATH`);
}
