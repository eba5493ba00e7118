import os from 'node:os';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { isArchive } from '../../repository/archives/names.js';
import { exists, isFile, isFolder, isWithin, pathsIn } from '../../repository/files.js';
import { packagePath } from '../../repository/places.js';
import { type BotSource, HUMAN, RECORDED } from './bot.js';
import { BUNDLED_BOTS, isBundledBot } from './bundled.js';
import { commandWords, isCodeFile, isCommand, scriptOf } from './command-line.js';
import { hashOf, placeIn } from './files.js';
import { folderSource } from './folder-source.js';
import { EMPTY_SOURCE, hashPrefixOf, type Invocation } from './invocation.js';
import { dataNamedBy, filesAround, partsOf, type Surroundings } from './parts.js';
import { toolchainOf } from './toolchains/index.js';
import { packageFoldersAbove, SCRIPT_FILE } from './toolchains/node-packages.js';

/** The files and folders that words of a command name, as long as that does not give away the home folder. */
function placesNamedBy(words: readonly string[]): string[] {
  const places = words
    .flatMap((word) => [word, word.replace(/^[\w-]+=/, '')])
    .filter(Boolean)
    .map((word) => path.resolve(word));
  return [...new Set(places)].filter((place) => isFile(place) || (isFolder(place) && !isWithin(os.homedir(), place)));
}

function packagesFor(files: readonly string[]): string[] {
  return files
    .filter((file) => SCRIPT_FILE.test(file))
    .slice(0, 1)
    .flatMap((file) => packageFoldersAbove(path.dirname(file)).slice(0, 1));
}

async function fileSource(
  typed: string,
  invocation: Invocation,
  { sandbox, isSubmission }: Surroundings,
): Promise<BotSource> {
  const file = path.resolve(typed);
  const around = filesAround(file, { sandbox, isSubmission });
  const libraries = (await toolchainOf(file)?.librariesOf?.(file, Boolean(sandbox || isSubmission))) ?? [];
  const parts = partsOf(file, around);
  const named = dataNamedBy(parts, around);
  // Elsewhere it can read any file.
  const notes = sandbox || isSubmission ? named.notes : [];
  const files = [...new Set([...parts, ...libraries])];
  const data = [...named.taken, ...placesNamedBy([...invocation.args, ...Object.values(invocation.env)])];
  const hash = hashOf(files, (part) => placeIn(around.root, part), hashPrefixOf(invocation));
  const found = {
    root: around.root,
    files,
    data: [...new Set(data)],
    installed: packagesFor(files),
    hash,
    watched: files,
  };
  return { ...EMPTY_SOURCE, ...invocation, ...found, kind: 'file', typed, notes, needsCopy: isSubmission ?? false };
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

function commandSource(line: string, { sandbox }: Surroundings): BotSource {
  const words = commandWords(line);
  const script = scriptOf(words);
  if (script && !exists(script)) throw noSuchBot(script);
  const named = [words.program, ...words.args.filter(isCodeFile)].filter(isFile).map((word) => path.resolve(word));
  const files = [...new Set([...named, ...named.flatMap((file) => partsOf(file, filesAround(file, { sandbox })))])];
  const data = placesNamedBy([words.program, ...words.args, ...Object.values(words.env)]);
  const found = {
    files,
    data,
    installed: packagesFor(files),
    hash: hashOf(files, path.basename, line),
    watched: files,
  };
  return { ...EMPTY_SOURCE, ...found, kind: 'command', typed: line, root: process.cwd() };
}

/** Finds the files of what the user typed, less its `name=`. Nothing is built or run. */
export async function findSource(what: string, options: Surroundings = {}): Promise<BotSource> {
  const pathSource = (typed: string, invocation: Invocation): Promise<BotSource> =>
    isFolder(typed) || isArchive(typed) ? folderSource(typed, invocation) : fileSource(typed, invocation, options);
  if (!options.isSubmission && isBundledBot(what))
    return {
      ...EMPTY_SOURCE,
      kind: 'bundled',
      typed: what,
      root: packagePath('dist', 'bots'),
      hash: `bundled ${what}`,
    };
  if (!options.isSubmission && what === HUMAN)
    throw new InputError('human can only take a seat in a match on a terminal');
  if (options.isSubmission || isFile(what) || isFolder(what)) return pathSource(what, { args: [], env: {} });
  const { program, args, env } = commandWords(what);
  if (isCommand(program)) return commandSource(what, options);
  // The path of a missing file never reaches a shell.
  if (!isFile(program) && !isFolder(program)) throw noSuchBot(isCodeFile(program) ? program : what);
  const operator = args.find((word) => /^([|&;<>()]+|\$.*)$/.test(word));
  if (operator)
    throw new InputError(
      `${what}: ${quoted(operator)} needs a shell, so the line has to start with a program, such as python3`,
    );
  return pathSource(program, { args, env });
}
