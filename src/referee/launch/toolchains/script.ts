import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { quoted } from '../../../engine/text.js';
import { isFile, isWithin, MEGABYTE, sizeOf } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { build, startsInRoot } from '../builds/build.js';
import { runtimesNamedIn } from '../builds/runtimes.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { type Code, parseCode, readCode, SOURCE_MEGABYTES } from '../sources/code.js';
import { copyProject, interpreterLineOf, isSavedForWindows, isScriptOrMakefile, scratchFrom } from './project-copy.js';

// Any language at all, by the #! line of its script.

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
  throw new InputError(`${label}: its #! line needs ${quoted(name)}, which is not installed or not on the PATH`);
}

function read(file: string): Code {
  // A script may carry a whole program behind it.
  return sizeOf(file) > SOURCE_MEGABYTES * MEGABYTE ? parseCode('', 'script') : readCode(file, 'script');
}

/** The well-known programs that the scripts and Makefiles among `files` may start. */
export function runtimesOfScripts(files: readonly string[]): string[] {
  const textOf = (file: string): string => `${interpreterLineOf(file)?.join(' ')} ${read(file).text}`;
  return runtimesNamedIn(files.filter(isScriptOrMakefile).map(textOf).join('\n'));
}

/** Starts a copy of the bot, in which its scripts have Unix line ends. */
async function fromMendedCopy(job: BuildJob): Promise<Program> {
  const { source, entry, label } = job;
  const inputs = [...new Set([...source.files, ...source.data])].filter(
    (file) => isFile(file) && isWithin(file, source.root),
  );
  const links = source.installed.filter((place) => path.dirname(place) === source.root);
  const built = await build(job, { tools: [], inputs, settings: ['mended', links] }, async ({ output }) => {
    copyProject(inputs, source.root, path.join(output, 'project'));
    for (const place of links) platform.link(place, path.join(output, 'project', path.basename(place)));
  });
  const root = path.join(built, 'project');
  const program = { argv: [path.join(root, path.relative(source.root, entry))], readable: [built, ...links] };
  return startsInRoot(job) ? { ...program, scratch: scratchFrom(root, links, label) } : program;
}

async function commandFor(job: BuildJob): Promise<Program> {
  const { source, entry, label } = job;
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
    const program = requireInterpreter(path.posix.basename(name), label);
    return { argv: [program, ...options, entry], tools: [program] };
  }
  // A relative path is found from the folder that the bot starts in, so only starting it can tell.
  const needed = path.isAbsolute(interpreter) ? [interpreter] : [];
  if (isEnv && /^[^-=/ ][^=/ ]*$/.test(argument)) needed.push(argument);
  const tools = [...needed.map((name) => requireInterpreter(name, label)), ...runtimesOfScripts(source.files)];
  if (source.files.some(isSavedForWindows)) return { ...(await fromMendedCopy(job)), tools };
  return { argv: platform.isExecutable(entry) ? [entry] : [...line, entry], tools };
}

export const script: Toolchain = {
  kind: 'source',
  endings: { sources: ['.sh'] },
  recognises: (file: string): boolean => interpreterLineOf(file) !== undefined,
  // The scripts that come with a build tool are never the bot.
  isProgram: (file: string): boolean => !/^(gradlew|mvnw)$/.test(path.basename(file)),
  read,
  findsOwnName: /basename\s+"?\$0|\$\{0##/,
  build: commandFor,
};
