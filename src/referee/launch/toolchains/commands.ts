import fs from 'node:fs';
import path from 'node:path';
import { array, looseObject, minLength, nullish, pipe, string, union } from 'valibot';
import { InputError } from '../../../engine/errors.js';
import { quoted } from '../../../engine/text.js';
import { isFolder, isWithin } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { build, PROJECT_SECONDS } from '../build.js';
import { type Code, type FileSet, parseCode } from '../code.js';
import { commandWords, nameInCommand } from '../command-line.js';
import { copyFiles, extensionOf, isDocument, isPackageFolder, listFolder } from '../files.js';
import { readProjectFile } from '../project-file.js';
import type { BuildJob, Toolchain } from '../toolchain.js';
import { findTool, type Tool } from '../tools.js';
import { isNativeProgram } from './executable.js';
import { javaEnvironment } from './java-runtime.js';
import { missingPackages, packageEnvironment, readPackageJson } from './node-packages.js';
import { interpreterLineOf } from './script.js';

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

function lacksRunBit(file: string): boolean {
  return !platform.isExecutable(file) && (interpreterLineOf(file) !== undefined || isNativeProgram(file));
}

/** A zip loses run bits, and a build tool must take nothing that came with the folder for up to date. */
function copyToBuild(files: readonly string[], folder: string, target: string): void {
  fs.mkdirSync(target);
  for (const copy of copyFiles(files, folder, target)) {
    if (lacksRunBit(copy)) fs.chmodSync(copy, 0o755);
    if (isNativeProgram(copy) || /^\.(o|obj|class|exe)$/.test(extensionOf(copy))) fs.utimesSync(copy, 1, 1);
  }
}

async function buildAndRun(job: BuildJob): Promise<Program> {
  const { source, entry, label } = job;
  const folder = path.dirname(entry);
  const inFolder = (places: readonly string[]): string[] => places.filter((place) => isWithin(place, folder));
  const [files, installed] = [inFolder(source.files), inFolder(source.installed)];
  const commands = commandsIn(entry);
  const packages = await missingPackages(job, files);
  const program = {
    argv: platform.shellCommand([commands.run, ...source.args.map(platform.quote)].join(' ')),
    tools: [process.execPath, ...(await toolsOf(commands.run, label)).map((tool) => tool.path)],
    env: packages ? packageEnvironment(packages, job.runner) : {},
    readable: packages ? [packages] : [],
  };
  if (!commands.build && folder === source.root && !files.some(lacksRunBit)) return program;
  const tools = commands.build ? await toolsOf(commands.build, label) : [];
  const isKept = (place: string): boolean => !commands.build || isPackageFolder(path.basename(place));
  const links = installed.filter((place) => path.dirname(place) === folder && isKept(place));
  const built = await build(
    job,
    { tools, inputs: files, settings: [commands.build, links] },
    async ({ output, run }) => {
      const cwd = path.join(output, 'project');
      copyToBuild(files, folder, cwd);
      const inCopy = (place: string): string => path.join(cwd, path.relative(folder, place));
      for (const place of [
        ...inFolder(source.folders),
        ...installed.filter((one) => isFolder(one) && !links.includes(one)),
      ])
        fs.mkdirSync(inCopy(place), { recursive: true });
      for (const place of links) platform.link(place, inCopy(place));
      const { readable, tools: others } = program;
      const env = { ...program.env, ...javaEnvironment(job.runner) };
      if (commands.build)
        await run(platform.shellCommand(commands.build), {
          cwd,
          env,
          readable,
          tools: others,
          isOwnCode: true,
          seconds: PROJECT_SECONDS,
        });
    },
  );
  // The build ran the bot's own code, so no link that it left is trusted to lead where it did.
  const root = path.join(built, 'project');
  if (!fs.lstatSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${label}: its build removed its own folder`);
  const made = listFolder(root, { withoutLimits: true });
  const linked = links.filter((place) => made.outwardLinks.includes(path.join(root, path.basename(place))));
  const scratch = { root, files: made.files, folders: made.folders, links: [...made.installed, ...linked] };
  return { ...program, readable: [...program.readable, built, ...links], scratch };
}

export const commands: Toolchain = {
  kind: 'source',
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
