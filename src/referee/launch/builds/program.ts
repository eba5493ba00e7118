import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { isFile, isWithin } from '../../../repository/files.js';
import { packagePath } from '../../../repository/places.js';
import { platform } from '../../platform/index.js';
import { MachineError, machineError } from '../../runner/machine.js';
import type { Program, Runner, Scratch } from '../../runner/program.js';
import type { BotSource } from '../bot.js';
import { commandWords } from '../sources/command-line.js';
import { placeIn } from '../sources/files.js';
import { endingsOf, TOOLCHAINS, toolchainOf } from '../toolchains/index.js';
import { missingPackages, packageEnvironment } from '../toolchains/node-packages.js';
import { adviceOnOtherLanguage } from '../toolchains/others.js';
import { runtimesOfScripts } from '../toolchains/script.js';
import { BuildError, requireStartable } from './build.js';
import { installationOf, runtimesNamedIn } from './runtimes.js';
import type { BuildJob, Toolchain } from './toolchain.js';

// From a source to the program that a runner starts.

/** A copy of a bot's own files, for it to start in. */
export function scratchOf({ root, files, data, folders, installed }: BotSource): Scratch {
  return { root, files: [...files, ...data.filter(isFile)], folders, links: installed };
}

function workingFolderOf(source: BotSource, { sandboxed }: Runner): Pick<Program, 'cwd' | 'scratch' | 'readable'> {
  const { kind, root, files, data, installed, needsCopy } = source;
  if (needsCopy || (kind === 'folder' && sandboxed)) return { scratch: scratchOf(source) };
  if (kind === 'folder') return { cwd: root };
  const readable = [...files, ...data, ...installed];
  if (kind === 'command') return { cwd: root, readable };
  // In the sandbox it finds its data files where it would outside, and may write them.
  const copied = data.filter((file) => isFile(file) && isWithin(file, process.cwd()));
  return sandboxed && copied.length > 0 ? { scratch: { root: process.cwd(), files: copied }, readable } : { readable };
}

/** Adds all that comes from the source rather than from its language. */
async function complete(program: Program, source: BotSource, runner: Runner): Promise<Program> {
  const installed = await installationOf(program.tools ?? [], runner);
  const place = workingFolderOf(source, runner);
  const languages = TOOLCHAINS.map((toolchain) => toolchain.environment?.(runner, program));
  return {
    ...place,
    ...program,
    ...installed,
    env: Object.assign({}, ...languages, installed.env, program.env, source.env),
    readable: [...(place.readable ?? []), ...(program.readable ?? []), ...installed.readable],
  };
}

/** No compiler's words are read: one that cannot build an empty program either is broken, or short of something. */
async function requireWorkingTool({ emptyProgram, build }: Toolchain, job: BuildJob): Promise<void> {
  if (!emptyProgram) return;
  const root = platform.makeTemporaryFolder();
  const entry = path.join(root, emptyProgram.name);
  try {
    fs.writeFileSync(entry, emptyProgram.text);
    const source: BotSource = { ...job.source, kind: 'file', root, files: [entry], data: [], installed: [] };
    await build({ ...job, source, entry, parts: [entry], skipsCache: true });
  } catch (error) {
    if (!(error instanceof BuildError)) throw machineError(`${job.label} could not be built`, error);
    throw new MachineError(
      `${job.label} could not be built, since this machine cannot build even an empty program:\n${error.output}`,
    );
  } finally {
    await platform.removeFolder(root);
  }
}

export async function buildProgram(source: BotSource, parts: readonly string[], runner: Runner): Promise<Program> {
  const [entry] = parts;
  const label =
    source.kind === 'file' ? source.typed : `${source.typed.replace(/[\\/]+$/, '')}/${placeIn(source.root, entry)}`;
  const toolchain = toolchainOf(entry);
  if (!toolchain || (source.kind === 'file' && toolchain.takesArguments)) {
    const hint = TOOLCHAINS.some(({ project }) => project?.markers.includes(path.basename(entry)))
      ? 'name the folder that it is in'
      : (adviceOnOtherLanguage(source.root, [entry]) ??
        `it is not executable, has no #! line, and does not end in one of ${endingsOf('programs').join(' ')}`);
    throw new InputError(`${label}: cannot be run: ${hint}`);
  }
  const job = { source, entry, parts, label, runner };
  const program = await toolchain.build(job).catch(async (error) => {
    if (error instanceof BuildError) await requireWorkingTool(toolchain, job);
    throw error;
  });
  requireStartable(program.argv, label);
  return complete(
    { ...program, argv: [...program.argv, ...(toolchain.takesArguments ? [] : source.args)] },
    source,
    runner,
  );
}

export async function commandProgram(source: BotSource, runner: Runner): Promise<Program> {
  const { typed, files } = source;
  const { program } = commandWords(typed);
  const installed = /[\\/]/.test(program) ? undefined : platform.findProgram(program);
  const tools = [...(installed ? [installed] : []), ...runtimesNamedIn(typed), ...runtimesOfScripts(files)];
  const job = { source, entry: files.at(-1) ?? source.root, parts: files, label: typed, runner };
  const packages = await missingPackages(job, files);
  const library = packages && { env: packageEnvironment(packages, runner), readable: [packages] };
  return complete({ argv: platform.shellCommand(typed), tools, ...library }, source, runner);
}

export function bundledProgram({ root, typed, env }: BotSource): Program {
  const file = path.join(root, `${typed}.js`);
  // A weight that the user's shell happens to export must not change a reference bot. A blank one is the standard.
  const inherited = Object.keys(process.env).filter((name) => name.toUpperCase().startsWith(`${typed.toUpperCase()}_`));
  return {
    argv: [process.execPath, file],
    env: { ...Object.fromEntries(inherited.map((name) => [name, ''])), ...env },
    tools: [process.execPath],
    readable: [file, packagePath('package.json')],
  };
}
