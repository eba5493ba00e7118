import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { copyNow } from '../../../repository/copy.js';
import { isFile, isFolder, isWithin, MEGABYTE, sizeOf } from '../../../repository/files.js';
import { hashOfFile, type SnapshotFiles } from '../../../repository/snapshot.js';
import { isTournamentFolder } from '../../../repository/tournaments/layout.js';
import { machineError } from '../../runner/machine.js';
import type { BotSource } from '../bot.js';
import { LIBRARY, packagesImportedBy } from '../toolchains/node-packages.js';
import { FileSet } from './code.js';
import { dataNamedBy, namesWithin, pathsNamedBy } from './data.js';
import { FOLDER_FILES, FOLDER_MEGABYTES, isDocument, isInstalledFolder, placeIn } from './files.js';
import { listFolder } from './listing.js';
import { placeNamedBy } from './source.js';
import { temporaryFolder } from './temporary.js';

// Brings all that a bot can read into one folder, which a snapshot then copies.

/** A bot as one folder. */
export interface GatheredBot {
  readonly source: BotSource;
  readonly files: SnapshotFiles;
  /** Known for a single file, and for a snapshot. */
  readonly entry: string | undefined;
}

/** Where each file and folder comes from, by its place in the bot's folder. */
type Layout = Map<string, string>;

function commonFolderOf(files: readonly string[]): string {
  let folder = path.dirname(files[0]);
  while (path.dirname(folder) !== folder && !files.every((file) => isWithin(file, folder)))
    folder = path.dirname(folder);
  return folder;
}

function addPlace(layout: Layout, place: string, from: string): void {
  const { files, folders } = isFolder(from) ? listFolder(from, { withOutput: true }) : { files: [from], folders: [] };
  for (const one of [...folders, ...files]) layout.set(path.posix.join(place, placeIn(from, one)), one);
}

/** Takes in what the arguments and variables name. A word changes only where its path leads out of the bot's folder. */
function withNamedPlaces(
  { args, env }: BotSource,
  cwd: string,
  root: string,
  layout: Layout,
): Pick<BotSource, 'args' | 'env'> {
  let outsiders = 0;
  const moved = (word: string): string => {
    const { text, place: from } = placeNamedBy(word, cwd) ?? {};
    if (text === undefined || from === undefined || from.endsWith('.log') || isTournamentFolder(from)) return word;
    const asTyped = !path.isAbsolute(text) && isWithin(from, cwd) ? placeIn(cwd, from) : undefined;
    const isFree = asTyped !== undefined && [undefined, from].includes(layout.get(asTyped));
    const place = isFree
      ? asTyped
      : isWithin(from, root)
        ? placeIn(root, from)
        : `arguments/${++outsiders}/${path.basename(from)}`;
    addPlace(layout, place || '.', from);
    return isFree ? word : word.slice(0, -text.length) + (place || '.');
  };
  return {
    args: args.map(moved),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, moved(value)])),
  };
}

/** Build output is part of a bot that names its folder. Of too much, only the files that it names are. */
function namedOutput({ installed, files }: BotSource, names: () => Set<string>): string[] {
  const folders = installed.filter((place) => fs.lstatSync(place).isDirectory() && !isInstalledFolder(place));
  const all = folders
    .filter((folder) => names().has(path.basename(folder)))
    .flatMap((folder) => listFolder(folder, { withOutput: true, withoutLimits: true }).files);
  return isWithinLimits([...files, ...all]) ? all : all.filter((file) => names().has(path.basename(file)));
}

function isWithinLimits(files: readonly string[]): boolean {
  return (
    files.length <= FOLDER_FILES && files.reduce((sum, file) => sum + sizeOf(file), 0) <= FOLDER_MEGABYTES * MEGABYTE
  );
}

function gatherFolder(source: BotSource, isOwned: boolean, entry?: string): GatheredBot {
  const { root, typed, args, env, installed } = source;
  let named: Set<string> | undefined;
  const names = (): Set<string> =>
    (named ??= namesWithin([...pathsNamedBy(source.files), ...args, ...Object.values(env)]));
  // A teacher's feedback.md does not make it another bot.
  const isRead = (file: string): boolean => !isDocument(file) || names().has(path.basename(file).normalize());
  const isLink = (place: string): boolean => fs.lstatSync(place).isSymbolicLink();
  const files = [...source.files, ...namedOutput(source, names), ...installed.filter(isFile)].filter(isRead);
  if (!isWithinLimits(files))
    throw new InputError(`${typed}: a bot holds at most ${FOLDER_FILES} files and ${FOLDER_MEGABYTES} MB`);
  const linked = installed.filter((place) => isFolder(place) && (isLink(place) || isInstalledFolder(place)));
  const needsPackages = (): boolean => packagesImportedBy(files).some((name) => name !== LIBRARY);
  const packages = linked.filter(
    (place) => isOwned && !isLink(place) && path.basename(place) === 'node_modules' && needsPackages(),
  );
  const targetOf = (place: string): string => {
    const real = fs.realpathSync(place);
    return isLink(place) && isWithin(real, fs.realpathSync(root))
      ? path.relative(fs.realpathSync(path.dirname(place)), real)
      : real;
  };
  // What lies in a download goes away with it.
  const links = linked.filter((place) => !isOwned || isLink(place));
  const placeOf = (file: string): string => path.relative(root, file).replaceAll(path.sep, '/');
  return {
    source: { ...source, files, installed: [...links, ...packages], needsCopy: true },
    entry: entry ?? source.snapshot?.entry ?? undefined,
    files: {
      root,
      files: new Map(files.map((file) => [placeOf(file), hashOfFile(file)])),
      folders: source.folders.map(placeOf),
      links: new Map(links.map((place) => [placeOf(place), targetOf(place)])),
      packages: packages.map(placeOf),
    },
  };
}

function copyInto(
  root: string,
  layout: Layout,
  links: readonly (readonly [place: string, target: string])[],
  label: string,
): void {
  try {
    for (const [place, from] of layout) {
      const to = path.join(root, place);
      if (isFolder(from)) fs.mkdirSync(to, { recursive: true });
      else if (isFile(from)) copyNow(fs.realpathSync(from), to);
    }
    for (const [place, target] of links) fs.symlinkSync(target, path.join(root, place), 'junction');
  } catch (error) {
    throw machineError(`${label} cannot be copied`, error);
  }
}

/** A single file keeps its modules and data in their places around it, and has what it names in `cwd` in its working folder. */
function layOutFile(source: BotSource, cwd: string | undefined): { root: string; layout: Layout } {
  const near = source.data.filter((file) => isFile(file) && isWithin(file, source.root));
  const root = commonFolderOf([...source.files, ...near]);
  const own = [...source.files, ...near, ...source.folders];
  const inCwd = cwd === undefined || cwd === root ? undefined : dataNamedBy(source.files, FileSet.around(cwd));
  const others = [...(inCwd?.files ?? []), ...(inCwd?.folders ?? [])].map(
    (from) => [placeIn(cwd as string, from), from] as const,
  );
  const layout: Layout = new Map(own.map((from) => [placeIn(root, from), from]));
  const clashes = others.some(([place, from]) => isFile(from) && ![undefined, from].includes(layout.get(place)));
  const nested = [...layout].map(([place, from]) => [clashes ? `program/${place}` : place, from] as const);
  return { root, layout: new Map([...nested, ...others]) };
}

/** `cwd` is where a bot was named, and undefined for a submission. */
export function gather(source: BotSource, cwd: string | undefined, isGuarded: boolean): GatheredBot {
  const isFileBot = source.kind === 'file';
  const own = isFileBot ? undefined : gatherFolder(source, cwd === undefined || (source.needsCopy && !source.snapshot));
  const placesOf = ({ files, folders }: SnapshotFiles): Layout =>
    new Map([...folders, ...files.keys()].map((place) => [place || '.', path.join(source.root, place)]));
  const { root, layout } = own
    ? { root: source.root, layout: placesOf(own.files) }
    : layOutFile(source, isGuarded ? undefined : cwd);
  const size = layout.size;
  const invocation = withNamedPlaces(source, isFileBot ? (cwd ?? root) : root, root, layout);
  if (own && layout.size === size) return { ...own, source: { ...own.source, ...invocation } };
  const copy = temporaryFolder(path.basename(root) || 'bot');
  const packages = (own?.source ?? source).installed;
  const links = packages.map((place) => [isFileBot ? path.basename(place) : placeIn(root, place), place] as const);
  copyInto(copy, layout, links, source.typed);
  const entry = isFileBot ? [...layout].find(([, from]) => from === source.files[0])?.[0] : own?.entry;
  const { files, folders } = listFolder(copy, { withOutput: true, withoutLimits: true });
  const typed = isFileBot ? path.join(path.dirname(source.typed), path.relative(source.root, root)) : source.typed;
  const installed = links.map(([place]) => path.join(copy, place));
  return gatherFolder(
    { ...source, ...invocation, kind: 'folder', typed, root: copy, files, folders, installed, data: [] },
    false,
    entry,
  );
}
