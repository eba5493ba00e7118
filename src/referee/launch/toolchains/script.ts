import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { quoted } from '../../../engine/text.js';
import { MEGABYTE, sizeOf } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { type Code, parseCode, readCode, SOURCE_MEGABYTES } from '../code.js';
import type { BuildJob, Toolchain } from '../toolchain.js';
import { startOf } from './executable.js';

// Any language at all, by the #! line of its script.

const FIRST_LINE_BYTES = 256;

/** The interpreter, and the one argument that may follow it. */
export function interpreterLineOf(file: string): string[] | undefined {
  const [, interpreter, argument] =
    /^#![ \t]*([^ \t\n]+)[ \t]*([^\n]*)/.exec(startOf(file, FIRST_LINE_BYTES).toString()) ?? [];
  return interpreter ? [interpreter, ...(argument ? [argument.replace(/[ \t]+$/, '')] : [])] : undefined;
}

/** Such as TypeScript for Deno. It goes by its #! line, since another language's toolchain might not run it. */
export function namesOwnRuntime(file: string): boolean {
  if (!/\.(ts|rs|go)$/.test(file) || !platform.isExecutable(file)) return false;
  const line = interpreterLineOf(file)?.join(' ') ?? '';
  return line.startsWith('/') && !/\b(node|tsx)\b/.test(line);
}

/** The system would only say "no such file" of a script whose interpreter is missing. */
function requireInterpreter(name: string, label: string): string {
  const found = platform.findProgram(name);
  if (found) return found;
  if (name.endsWith('\r'))
    throw new InputError(`${label}: its #! line has a Windows line end; save the file with Unix (LF) line ends`);
  throw new InputError(`${label}: its #! line needs ${quoted(name)}, which is not installed or not on the PATH`);
}

async function commandFor({ entry, label }: BuildJob): Promise<Program> {
  const line = interpreterLineOf(entry) ?? [];
  const [interpreter, argument = ''] = line;
  const isEnv = path.posix.basename(interpreter) === 'env';
  // Windows has no /usr/bin, and does not read the line itself.
  if (platform.isWindows) {
    const [name, ...options] = line
      .join(' ')
      .trim()
      .split(/\s+/)
      .slice(isEnv ? 1 : 0)
      .filter((word) => word !== '-S');
    return { argv: [requireInterpreter(path.posix.basename(name), label), ...options, entry] };
  }
  // A relative path is found from the folder that the bot starts in, so only starting it can tell.
  const needed = path.isAbsolute(interpreter) ? [interpreter] : [];
  if (isEnv && /^[^-=/ ][^=/ ]*$/.test(argument)) needed.push(argument);
  const tools = needed.map((name) => requireInterpreter(name, label));
  return { argv: platform.isExecutable(entry) ? [entry] : [...line, entry], tools };
}

export const script: Toolchain = {
  kind: 'source',
  recognises: (file: string): boolean => interpreterLineOf(file) !== undefined,
  // The scripts that come with a build tool are never the bot.
  isProgram: (file: string): boolean => !/^(gradlew|mvnw)$/.test(path.basename(file)),
  // A script may carry a whole program behind it.
  read: (file: string): Code =>
    sizeOf(file) > SOURCE_MEGABYTES * MEGABYTE ? parseCode('', 'script') : readCode(file, 'script'),
  findsOwnName: /basename\s+"?\$0|\$\{0##/,
  build: commandFor,
};
