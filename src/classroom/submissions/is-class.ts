import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { listOf } from '../../engine/text.js';
import { isProjectFolder, usualNames } from '../../referee/launch/choice/entries.js';
import { FileSet } from '../../referee/launch/sources/code.js';
import { listFolder } from '../../referee/launch/sources/listing.js';
import { partsOf } from '../../referee/launch/sources/parts.js';
import { archiveStem, isArchive } from '../../repository/archives/names.js';
import { isFolder, MEGABYTE, readStart } from '../../repository/files.js';
import { downloadItemsAmong } from '../downloads/names.js';
import type { ClassFolder } from './named-bot.js';
import { plainNameOf } from './names.js';
import { isProgramFile, orElse, submissionNamesIn } from './plain.js';

// Whether a folder holds a class's submissions or a single bot. Nothing is built or run to find out.

/** More than the old versions that an author keeps, so it outweighs a file that happens to be called `bot.py`. */
const MANY_BOTS = 4;
const LATE_WORK = /^later?(?![a-z])/i;

/** What is known beside the folder itself. */
export interface ClassClues {
  /** As the user named it, without an archive's ending. */
  readonly name: string;
  /** The names of the contest's bots so far, and of those among them that came in a class. */
  readonly known?: { readonly bots: ReadonlySet<string>; readonly submissions: ReadonlySet<string> };
  /** Other folders or archives are named with it. */
  readonly isAmongFolders: boolean;
  readonly entry?: string;
}

export function isDownload(folder: string): boolean {
  const names = submissionNamesIn(folder);
  const items = downloadItemsAmong(names);
  // A bot's data files can be named like Canvas's: level_1_2_walls.txt.
  const isWork = (place: string): boolean => isFolder(place) || isArchive(place) || isProgramFile(place);
  return (
    items.length > 0 && (items.length === names.length || items.some(({ name }) => isWork(path.join(folder, name))))
  );
}

function speaksProtocol(file: string): boolean {
  try {
    return isArchive(file) || />> |blastdeck/.test(readStart(file, MEGABYTE).toString('latin1'));
  } catch {
    return true;
  }
}

/** A jar cannot be read, and may as well be a library. */
function holdsJar(place: string): boolean {
  const files = isFolder(place) ? orElse([], () => listFolder(place).files) : [place];
  return !/^libs?$/i.test(path.basename(place)) && files.some((file) => file.endsWith('.jar') && isProgramFile(file));
}

function looksLikeBot(place: string): boolean {
  if (!isFolder(place)) return isArchive(place) || (isProgramFile(place) && speaksProtocol(place));
  return orElse(true, () => {
    const { files } = listFolder(place);
    return files.some((file) => isArchive(file) || isProgramFile(file)) && files.some(speaksProtocol);
  });
}

/** Those at the top of a folder, up to `MANY_BOTS`. A module of another, and a copy that a tool made, do not count. */
function botsAtTop(folder: string, names: readonly string[]): string[] {
  const isCopy = (name: string): boolean =>
    (isArchive(name) && names.includes(archiveStem(name))) ||
    (name.endsWith('.class') && names.includes(name.replace(/class$/, 'java')));
  const files = FileSet.around(folder);
  const used = new Set(
    names
      .map((name) => path.join(folder, name))
      .filter(isProgramFile)
      .flatMap((file) => orElse([], () => partsOf(file, files).slice(1))),
  );
  const found: string[] = [];
  for (const name of names.filter((one) => !isCopy(one) && !used.has(path.join(folder, one))))
    if (found.length < MANY_BOTS && looksLikeBot(path.join(folder, name))) found.push(name);
  if (found.length > 1) return found;
  const jars = names.filter((name) => !found.includes(name) && holdsJar(path.join(folder, name)));
  return found.length === 0 || jars.length >= MANY_BOTS ? [...found, ...jars].slice(0, MANY_BOTS) : found;
}

/** Taken for one bot, a class in a folder of its own would have every student's programs tried, unconfined. */
function requireNoWrappedClass({ path: folder, label }: ClassFolder, name: string): void {
  const inner = path.resolve(folder, name);
  if (!isFolder(inner) || isProjectFolder(inner) || isFolder(path.join(inner, 'src'))) return;
  const bots = botsAtTop(inner, submissionNamesIn(inner));
  if (bots.length < MANY_BOTS && bots.filter((one) => !isProgramFile(path.join(inner, one))).length < 2) return;
  throw new InputError(
    `${label}: this may be one bot, or a folder around a class (${listOf(bots)}). ` +
      `Name ${path.join(label, name)} if it is a class, or write NAME=${label} if it is one bot.`,
  );
}

/** The one answer for every command. The manual lists these rules, in this order. */
export function isClass(
  { path: place, label }: ClassFolder,
  { name, known, isAmongFolders, entry }: ClassClues,
): boolean {
  const folder = path.resolve(place);
  if (isDownload(folder)) return true;
  const names = submissionNamesIn(folder);
  const hasUsualName = (file: string): boolean => usualNames(name).some((isUsual) => isUsual(file));
  if (known) {
    const members = names.filter((one) => known.submissions.has(plainNameOf(path.join(folder, one))));
    if (known.bots.has(name) && members.length < 2) return false;
    // One student of a flat class may be called main, as is the program in many another's folder.
    if (members.length > 1 || members.some((one) => !hasUsualName(one)) || LATE_WORK.test(name)) return true;
  }
  // A class may have a package.json, for the library.
  if (isProjectFolder(folder, ['package.json']) || isFolder(path.join(folder, 'src'))) return false;
  const bots = botsAtTop(folder, names);
  if (bots.length === 1 && !isAmongFolders && place === label) requireNoWrappedClass({ path: place, label }, bots[0]);
  if (bots.length < 2) return false;
  const programs = names.filter((one) => isProgramFile(path.join(folder, one)));
  const wanted = programs.find((one) => [one, path.parse(one).name].includes(entry ?? ''));
  const main = wanted ?? programs.find(hasUsualName);
  if (main === undefined) return true;
  if (bots.length < MANY_BOTS && (wanted || isAmongFolders)) return false;
  if (bots.length >= MANY_BOTS && !wanted && !isAmongFolders) return true;
  throw new InputError(
    `${label}: this may be one bot that starts from ${main}, or a class of several (${listOf(bots)}). ` +
      `Add --class if it is a class, or write NAME=${label} if it is one bot.`,
  );
}
