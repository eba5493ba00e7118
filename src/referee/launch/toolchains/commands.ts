import fs from 'node:fs';
import path from 'node:path';
import { array, looseObject, minLength, nullish, pipe, string, union } from 'valibot';
import { InputError } from '../../../engine/errors.js';
import { quoted } from '../../../engine/text.js';
import { errorCode, isFolder, isWithin, renamePath } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { requireWorkingRuntimes } from '../../runner/empty-run.js';
import type { Program } from '../../runner/program.js';
import { type BuildFolders, build, PROJECT_SECONDS } from '../builds/build.js';
import { readProjectFile } from '../builds/project-file.js';
import { installationOf, runtimesNamedIn } from '../builds/runtimes.js';
import type { BuildJob, Toolchain } from '../builds/toolchain.js';
import { findTool, type Tool, toolFromFile } from '../builds/tools.js';
import { type Code, type FileSet, parseCode } from '../sources/code.js';
import { commandWords, nameInCommand } from '../sources/command-line.js';
import { isDocument, isPackageFolder } from '../sources/files.js';
import { withAllInOneHeader } from './c-headers.js';
import { javaEnvironment } from './java-runtime.js';
import { missingPackages, packageEnvironment, readPackageJson } from './node-packages.js';
import { copyProject, needsMending, scratchFrom } from './project-copy.js';
import { runtimesOfScripts } from './script.js';

// A project that says itself how it is built and run: in blastdeck.json, or in the scripts of its package.json.

const MANIFEST = 'blastdeck.json';
const MAX_COMMAND_LENGTH = 8000;
const SHELL_WORDS = /^(cd|exec|export|set|test|\[|if|for|while|echo|\.|source|ulimit|call|[({!])/;

interface Commands {
  readonly build?: string;
  readonly run: string;
}

function commandsIn(file: string): Commands {
  if (path.basename(file) !== MANIFEST) {
    const { scripts = {} } = readPackageJson(file);
    return { build: scripts.build && 'npm run --silent build', run: 'npm start --silent --' };
  }
  const command = union([pipe(string(), minLength(1)), pipe(array(string()), minLength(1))]);
  const buildCommand = nullish(union([string(), array(string())]), '');
  const commands = readProjectFile(file, looseObject({ build: buildCommand, run: command }));
  const unknown = Object.keys(commands).find((key) => !['build', 'run', '$schema'].includes(key));
  if (unknown) throw new InputError(`${file}: ${quoted(unknown)} is not known; there are "build" and "run"`);
  const lineOf = (words: string | string[]): string =>
    typeof words === 'string' ? words : words.map(platform.quote).join(' ');
  return { build: lineOf(commands.build), run: lineOf(commands.run) };
}

/** The installed program that a command starts with, if it starts with one. */
async function toolsOf(line: string, label: string): Promise<Tool[]> {
  if (line.length > MAX_COMMAND_LENGTH)
    throw new InputError(`${label}: a command is at most ${MAX_COMMAND_LENGTH} characters`);
  const { program } = commandWords(line);
  if (platform.findProgram(program) && !/[\\/]/.test(program)) return [await findTool(label, [program])];
  if (/[\\/$]/.test(program) || SHELL_WORDS.test(program) || platform.isWindows) return [];
  throw new InputError(`${label}: needs ${quoted(program)}, which is not installed or not on the PATH`);
}

async function runBuild({ source, runner }: BuildJob, { run }: BuildFolders, command: Program): Promise<void> {
  const installed = await installationOf(command.tools ?? [], runner);
  const header = await withAllInOneHeader(source.files);
  const env = { ...installed.env, ...header.env, ...command.env, ...javaEnvironment(runner) };
  const readable = [installed, header, command].flatMap((needs) => needs.readable ?? []);
  const step = { cwd: command.cwd, env, readable, tools: installed.tools, isOwnCode: true, seconds: PROJECT_SECONDS };
  await run(command.argv, step).catch(async (error) => {
    await requireWorkingRuntimes(runner, { ...command, ...installed });
    throw error;
  });
}

/** The work folder may be on another disk. A build that removed its own folder is told later. */
async function moveFolder(from: string, to: string): Promise<void> {
  if (!fs.lstatSync(from, { throwIfNoEntry: false })?.isDirectory()) return;
  await platform.removeFolder(to);
  const isPlain = (place: string): boolean => !fs.lstatSync(place).isFIFO() && !fs.lstatSync(place).isSocket();
  try {
    renamePath(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    await fs.promises.cp(from, to, { recursive: true, verbatimSymlinks: true, filter: isPlain });
  }
}

async function buildAndRun(job: BuildJob): Promise<Program> {
  const { source, entry, label } = job;
  const folder = path.dirname(entry);
  const inFolder = (places: readonly string[]): string[] => places.filter((place) => isWithin(place, folder));
  const [files, installed] = [inFolder(source.files), inFolder(source.installed)];
  const commands = commandsIn(entry);
  const packages = await missingPackages(job, files);
  const scripts = path.basename(entry) === MANIFEST ? commands : readPackageJson(entry).scripts;
  const named = [...runtimesNamedIn(Object.values(scripts ?? {}).join('\n')), ...runtimesOfScripts(files)];
  const program = {
    argv: platform.shellCommand([commands.run, ...source.args.map(platform.quote)].join(' ')),
    tools: [...(await toolsOf(commands.run, label)).map((tool) => tool.path), ...named, process.execPath],
    env: packages ? packageEnvironment(packages, job.runner) : {},
    readable: packages ? [packages] : [],
  };
  if (!commands.build && folder === source.root && !files.some(needsMending)) return program;
  const tools = commands.build ? await toolsOf(commands.build, label) : [];
  const isKept = (place: string): boolean => !commands.build || isPackageFolder(path.basename(place));
  const links = installed.filter((place) => path.dirname(place) === folder && isKept(place));
  const emptyFolders = [
    ...inFolder(source.folders),
    ...installed.filter((one) => isFolder(one) && !links.includes(one)),
  ];
  const recipe = { tools: [...tools, ...named.map(toolFromFile)], inputs: files, settings: [commands.build, links] };
  const built = await build(job, recipe, async (folders) => {
    const cwd = path.join(folders.work, 'project');
    copyProject(files, folder, cwd);
    const inCopy = (place: string): string => path.join(cwd, path.relative(folder, place));
    for (const place of emptyFolders) fs.mkdirSync(inCopy(place), { recursive: true });
    for (const place of links) platform.link(place, inCopy(place));
    if (commands.build) await runBuild(job, folders, { ...program, cwd, argv: platform.shellCommand(commands.build) });
    await moveFolder(cwd, path.join(folders.output, 'project'));
  });
  const scratch = scratchFrom(path.join(built, 'project'), links, label);
  return { ...program, readable: [...program.readable, built, ...links], scratch };
}

export const commands: Toolchain = {
  kind: 'source',
  endings: {},
  recognises: (file: string): boolean => [MANIFEST, 'package.json'].includes(path.basename(file)),
  // Only as a project.
  isProgram: (): boolean => false,
  read: (): Code => parseCode('', 'c'),
  partsOf: (entry: string, files: FileSet): string[] => [
    entry,
    ...(files.listed ?? []).filter(
      (file) => file !== entry && isWithin(file, path.dirname(entry)) && !isDocument(file),
    ),
  ],
  project: { markers: [MANIFEST], programsOf: (marker: string): string[] => [marker] },
  nameOf: (entry: string): string =>
    nameInCommand(
      path.basename(entry) === MANIFEST ? commandsIn(entry).run : (readPackageJson(entry).scripts?.start ?? ''),
      path.dirname(entry),
    ),
  takesArguments: true,
  build: buildAndRun,
};
