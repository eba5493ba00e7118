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
import { isProjectFolder } from './entries.js';
import { hashOf, isDocument, type Listing, listFolder, placeIn } from './files.js';
import { codeOf, dataNamedBy, filesAround, isProgram, partsOf, printsMoves, type Surroundings } from './parts.js';
import { toolchainOf } from './toolchains/index.js';
import { packageFoldersAbove, SCRIPT_FILE } from './toolchains/node-packages.js';
import { innerFolderOf, type Unpacked, unpack, unpackAmong } from './unpack.js';

type Invocation = Pick<BotSource, 'args' | 'env'>;

const NOTHING = {
  files: [],
  folders: [],
  installed: [],
  data: [],
  args: [],
  env: {},
  watched: [],
  notes: [],
  needsCopy: false,
};

function hashPrefixOf({ args, env }: Invocation): string {
  return args.length + Object.keys(env).length > 0 ? JSON.stringify([args, env]) : '';
}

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
  const files = [...new Set([...parts, ...libraries])];
  const data = [
    ...dataNamedBy(parts, around),
    ...placesNamedBy([...invocation.args, ...Object.values(invocation.env)]),
  ];
  const hash = hashOf(files, (part) => placeIn(around.root, part), hashPrefixOf(invocation));
  const found = {
    root: around.root,
    files,
    data: [...new Set(data)],
    installed: packagesFor(files),
    hash,
    watched: files,
  };
  return { ...NOTHING, ...invocation, ...found, kind: 'file', typed, needsCopy: isSubmission ?? false };
}

/** A folder that holds nothing but what was built still plays. */
function listingOf(folder: string): Listing {
  const listing = listFolder(folder);
  const hasProgram = listing.installed.length === 0 || isProjectFolder(folder) || listing.files.some(isProgram);
  return hasProgram ? listing : listFolder(folder, { withOutput: true });
}

function sourceIn(
  typed: string,
  root: string,
  listing: Listing,
  invocation: Invocation,
  unpacked?: Unpacked,
): BotSource {
  const { files, folders, installed, outwardLinks } = listing;
  const hashed = files.filter((file) => !isDocument(file));
  const links = outwardLinks.map(
    (link) => `${placeIn(root, link)} is a link out of its folder, which contests and the sandbox do not follow`,
  );
  return {
    ...{ ...NOTHING, ...invocation, kind: 'folder', typed, root, files, folders, installed },
    hash: hashOf(hashed, (file) => placeIn(root, file), hashPrefixOf(invocation)),
    watched: [path.resolve(typed)],
    needsCopy: unpacked !== undefined,
    notes: [...(unpacked?.notes ?? []), ...links],
  };
}

async function folderSource(typed: string, invocation: Invocation): Promise<BotSource> {
  const inner = innerFolderOf(typed);
  const folder = isProjectFolder(inner) ? inner : typed;
  const listing = isFolder(typed) ? listingOf(folder) : undefined;
  const isPacked = (files: readonly string[]): boolean =>
    files.some(isArchive) &&
    !isProjectFolder(folder) &&
    !(files.some(isProgram) && files.some((file) => printsMoves(codeOf(file))));
  if (listing && !isPacked(listing.files)) {
    const source = sourceIn(typed, path.resolve(folder), listing, invocation);
    const archives = listing.files
      .filter(isArchive)
      .map((file) => `${placeIn(source.root, file)} is not opened, since the folder holds a bot besides`);
    return { ...source, notes: [...source.notes, ...archives] };
  }
  const unpacked = await (listing ? unpackAmong(typed, listing.files) : unpack(typed));
  return sourceIn(typed, unpacked.root, listingOf(unpacked.root), invocation, unpacked);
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
  return { ...NOTHING, ...found, kind: 'command', typed: line, root: process.cwd() };
}

/** Finds the files of what the user typed, less its `name=`. Nothing is built or run. */
export async function findSource(what: string, options: Surroundings = {}): Promise<BotSource> {
  const pathSource = (typed: string, invocation: Invocation): Promise<BotSource> =>
    isFolder(typed) || isArchive(typed) ? folderSource(typed, invocation) : fileSource(typed, invocation, options);
  if (!options.isSubmission && isBundledBot(what))
    return { ...NOTHING, kind: 'bundled', typed: what, root: packagePath('dist', 'bots'), hash: `bundled ${what}` };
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
