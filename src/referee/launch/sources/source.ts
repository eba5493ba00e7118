import os from 'node:os';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { didYouMean, quoted } from '../../../engine/text.js';
import { isArchive } from '../../../repository/archives/names.js';
import { exists, isFile, isFolder, isWithin, pathsIn } from '../../../repository/files.js';
import { packagePath } from '../../../repository/places.js';
import { platform } from '../../platform/index.js';
import { type BotSource, HUMAN, RECORDED } from '../bot.js';
import { isNativeProgram } from '../toolchains/executable.js';
import { toolchainOf } from '../toolchains/index.js';
import { packageFoldersAbove, SCRIPT_FILE } from '../toolchains/node-packages.js';
import { BUNDLED_BOTS, bundledNumberOf, isBundledBot } from './bundled.js';
import { type CommandWords, commandWords, isCommand, isLauncher } from './command-line.js';
import { dataNamedBy } from './data.js';
import { hashOf, placeIn } from './files.js';
import { folderSource } from './folder-source.js';
import { EMPTY_SOURCE, hashPrefixOf, type Invocation } from './invocation.js';
import { filesAround, isCodeFile, partsOf, type Surroundings } from './parts.js';

const SHELL_OPERATOR = /^(\d?[|&;<>()]+|\$.*)$/;

export interface SourceOptions extends Surroundings {
  /** Where it was typed, if not in the current folder. */
  readonly cwd?: string;
}

/** The file or folder that a word of a command names, as long as that does not give away the home folder. */
export function placeNamedBy(word: string, cwd: string): { text: string; place: string } | undefined {
  return [word, word.replace(/^[\w-]+=/, '')]
    .map((text) => ({ text, place: path.resolve(cwd, text) }))
    .find(({ text, place }) => text !== '' && (isFile(place) || (isFolder(place) && !isWithin(os.homedir(), place))));
}

function placesNamedBy(words: readonly string[], cwd: string): string[] {
  return words.flatMap((word) => placeNamedBy(word, cwd)?.place ?? []);
}

function packagesFor(files: readonly string[]): string[] {
  return files
    .filter((file) => SCRIPT_FILE.test(file))
    .slice(0, 1)
    .flatMap((file) => packageFoldersAbove(path.dirname(file)).slice(0, 1));
}

async function fileSource(typed: string, invocation: Invocation, options: SourceOptions): Promise<BotSource> {
  const { cwd = '.', isSubmission = false } = options;
  const isGuarded = Boolean(options.sandbox || isSubmission);
  const file = path.resolve(typed);
  const around = filesAround(file, options);
  const libraries = (await toolchainOf(file)?.librariesOf?.(file, isGuarded)) ?? [];
  const parts = partsOf(file, around);
  const named = dataNamedBy(parts, around);
  const files = [...new Set([...parts, ...libraries])];
  const data = [...named.files, ...placesNamedBy([...invocation.args, ...Object.values(invocation.env)], cwd)];
  return {
    ...EMPTY_SOURCE,
    ...invocation,
    kind: 'file',
    typed,
    root: around.root,
    files,
    folders: named.folders,
    data: [...new Set(data)],
    installed: packagesFor(files),
    hash: hashOf(files, (part) => placeIn(around.root, part), hashPrefixOf(invocation)),
    watched: files,
    // Elsewhere it can read any file.
    notes: isGuarded ? named.notes : [],
    needsCopy: isSubmission,
  };
}

function noSuchBot(what: string): InputError {
  const { program, args } = commandWords(what);
  if (what === RECORDED)
    return new InputError('recorded repeats the moves of an earlier match, so it needs match --from');
  const nearbyFiles = pathsIn(path.dirname(what)).filter(
    (place) => isCodeFile(place) || isArchive(place) || isFolder(place),
  );
  const bundled = [...Object.keys(BUNDLED_BOTS), HUMAN];
  const hint = didYouMean(what, [...bundled, ...nearbyFiles]) || ` The bundled bots are ${bundled.join(', ')}.`;
  if (args.length === 0) return new InputError(`${what}: no such bot file or bundled bot.${hint}`);
  return new InputError(`${what}: no such bot file, and no program ${quoted(program)} to run it as a command line`);
}

/** The file that a well-known interpreter is given, unless the shell has to work out its name. */
function scriptOf({ program, args }: CommandWords): string | undefined {
  const first = args.find((word) => !word.startsWith('-')) ?? '';
  const isScript = /^[\w./-]+$/.test(first) && (isCodeFile(first) || /\.(rb|pl|php|lua|sh)$/.test(first));
  return isScript && isLauncher(program) && !['cd', 'exec'].includes(program) ? first : undefined;
}

function commandSource(line: string, { sandbox, cwd = '.' }: SourceOptions): BotSource {
  const words = commandWords(line);
  const script = scriptOf(words);
  if (script && !exists(path.resolve(cwd, script))) throw noSuchBot(script);
  const named = [words.program, ...words.args.filter(isCodeFile)].map((word) => path.resolve(cwd, word)).filter(isFile);
  const files = [...new Set([...named, ...named.flatMap((file) => partsOf(file, filesAround(file, { sandbox })))])];
  const read = words.args.filter((_, index) => !words.args[index - 1]?.endsWith('>'));
  return {
    ...EMPTY_SOURCE,
    kind: 'command',
    typed: line,
    root: path.resolve(cwd),
    files,
    data: placesNamedBy([words.program, ...read, ...Object.values(words.env)], cwd),
    installed: packagesFor(files),
    hash: hashOf(files, path.basename, line),
    watched: files,
  };
}

/** A line that starts with a file or a folder of the user's is that bot with arguments, unless it needs a shell. */
function isCommandLine({ program, args }: CommandWords, cwd: string): boolean {
  const place = path.resolve(cwd, program);
  if (!exists(place)) return isCommand(program);
  if (isLauncher(program)) return isFile(place) || isCommand(program);
  const needsShell = args.some((word) => SHELL_OPERATOR.test(word) || /^~|[*$]/.test(word));
  const isInstalled = isNativeProgram(place) && !isWithin(place, path.resolve(cwd));
  return /[\\/]/.test(program) && isFile(place) && platform.isExecutable(place) && (needsShell || isInstalled);
}

export function bundledSource(name: string, env: BotSource['env'] = {}): BotSource {
  const variables = Object.entries(env).sort();
  const variant = variables.length > 0 ? ` ${hashOf([], String, JSON.stringify(variables))}` : '';
  const hash = `bundled ${name} ${bundledNumberOf(name)}${variant}`;
  return { ...EMPTY_SOURCE, kind: 'bundled', typed: name, root: packagePath('dist', 'bots'), env, hash };
}

/** Finds the files of what the user typed, less its `name=`. Nothing is built or run. */
export async function findSource(what: string, options: SourceOptions = {}): Promise<BotSource> {
  const { cwd, isSubmission } = options;
  const at = (typed: string): string => (cwd === undefined ? typed : path.resolve(cwd, typed));
  const pathSource = (typed: string, invocation: Invocation): Promise<BotSource> =>
    isFolder(typed) || isArchive(typed)
      ? folderSource(typed, invocation, isSubmission)
      : fileSource(typed, invocation, options);
  if (!isSubmission && isBundledBot(what)) {
    const notes = exists(at(what)) ? [`${what} is the bundled bot; yours is ./${what}`] : [];
    return { ...bundledSource(what), notes };
  }
  if (!isSubmission && what === HUMAN) throw new InputError('human can only take a seat in a match on a terminal');
  if (isSubmission || isFile(at(what)) || isFolder(at(what))) return pathSource(at(what), { args: [], env: {} });
  const words = commandWords(what);
  const { program, args, env } = words;
  if (isBundledBot(program) && args.length === 0) return bundledSource(program, env);
  if (isCommandLine(words, cwd ?? '.')) return commandSource(what, options);
  // The path of a missing file never reaches a shell.
  if (program === '' || !exists(at(program))) throw noSuchBot(isCodeFile(program) ? program : what);
  const operator = args.find((word) => SHELL_OPERATOR.test(word));
  if (operator)
    throw new InputError(
      `${what}: ${quoted(operator)} needs a shell, so the line has to start with a program, such as python3`,
    );
  return pathSource(at(program), { args, env });
}
