import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import { isFile, readStart } from '../../repository/files.js';

const SHEBANG_BYTES = 256;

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

/** What follows `#!` on a script's first line. A file that may be run but not read is no script. */
function shebangOf(file: string): string | undefined {
  try {
    return /^#![ \t]*([^\n]+)/.exec(readStart(file, SHEBANG_BYTES).toString())?.[1];
  } catch {
    return undefined;
  }
}

/** The system would only say "no such file" of a script whose interpreter is missing. */
export function requireInterpreter(file: string): void {
  const [interpreter, argument] = shebangOf(file)?.split(/[ \t]+/) ?? [];
  // A relative path is found from the folder that the bot starts in, so only starting it can tell.
  if (!interpreter || !path.isAbsolute(interpreter)) return;
  const isLookedUp = path.basename(interpreter) === 'env' && argument && !/^-|[=/]/.test(argument);
  const needed = isLookedUp ? [interpreter, argument] : [interpreter];
  const missing = needed.find((name) => !findProgram(name));
  if (missing === undefined) return;
  if (missing.endsWith('\r')) {
    throw new InputError(`${file}: its #! line has a Windows line end; save the file with Unix (LF) line ends`);
  }
  throw new InputError(`${file}: its #! line needs ${quoted(missing)}, which is not installed or not on the PATH`);
}
