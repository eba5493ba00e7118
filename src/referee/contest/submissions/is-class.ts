import path from 'node:path';
import { downloadItemsAmong } from '../../../classroom/downloads/names.js';
import { archiveStem, isArchive } from '../../../repository/archives/names.js';
import { isFile, isFolder, MEGABYTE, namesIn, readStart } from '../../../repository/files.js';
import { listFolder } from '../../launch/files.js';
import { holdsOneBot, likeliestOf } from '../../launch/submission.js';
import { TOOLCHAINS } from '../../launch/toolchains/index.js';
import { plainNameOf } from './names.js';
import { isProgramFile, orElse, whyNoSubmission } from './plain.js';

// Whether a folder holds a class's submissions or a single bot. Nothing is built or run to find out.

const MANY_BOTS = 4;
const LATE_WORK = /^(later?|(re)?submissions)(?![a-z])/i;
const PROJECT_PARTS =
  /^(src|.*server.*|lib|bin|build|dist|out|target|include|tests?|tools|examples?|samples?|docs?|venv)$/i;

export function submissionNamesIn(folder: string, out?: string): string[] {
  return namesIn(folder).filter((name) => !whyNoSubmission(path.join(folder, name), out));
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

function looksLikeBot(place: string): boolean {
  if (!isFolder(place)) return isArchive(place) || (isProgramFile(place) && speaksProtocol(place));
  return orElse(true, () => {
    const { files } = listFolder(place);
    return files.some((file) => isArchive(file) || isProgramFile(file)) && files.some(speaksProtocol);
  });
}

function holdsBots(folder: string, least: number, counts: (place: string) => boolean = () => true): boolean {
  const names = submissionNamesIn(folder).filter((name) => !PROJECT_PARTS.test(name));
  // An archive beside its own unpacked copy is one bot.
  const isCopy = (name: string): boolean => isArchive(name) && names.includes(archiveStem(name));
  const places = names.filter((name) => !isCopy(name)).map((name) => path.join(folder, name));
  let bots = 0;
  return places.some((place) => counts(place) && looksLikeBot(place) && ++bots === least);
}

/** More than the old versions that an author keeps, so it outweighs a file that happens to be called `bot.py`. */
function holdsManyProjects(folder: string): boolean {
  return holdsBots(folder, MANY_BOTS, (place) => isFolder(place) || isArchive(place));
}

/** A program at the top that has one of the usual names, such as `bot.py` or the folder's own. */
function hasMainProgram(folder: string): boolean {
  const programs = submissionNamesIn(folder)
    .map((name) => path.join(folder, name))
    .filter(isProgramFile);
  return likeliestOf(programs, folder).length < programs.length;
}

/** A package.json does not count: a class may have one, for the library. */
function hasBuildFile(folder: string): boolean {
  const markers = TOOLCHAINS.flatMap(({ project }) => project?.markers ?? []);
  return namesIn(folder).some((name) => name !== 'package.json' && markers.includes(name));
}

/** For where one bot is expected: it takes two things that each look like a bot, and no sign of a project. */
export function isClearlyClass(folder: string): boolean {
  if (isDownload(folder)) return true;
  return !hasBuildFile(folder) && (hasMainProgram(folder) ? holdsManyProjects(folder) : holdsBots(folder, 2));
}

/** For an archive among a tournament's other arguments, unpacked in `folder`. */
export function isZippedClass(folder: string): boolean {
  return isClearlyClass(folder) || (!hasBuildFile(folder) && holdsBots(folder, MANY_BOTS));
}

/** For a folder among a tournament's other arguments. In `class/*`, each folder is one bot. */
export function isLikelyClass(folder: string, isAmongFolders: boolean): boolean {
  if (hasBuildFile(folder)) return false;
  const names = submissionNamesIn(folder);
  const hasParts = names.some((name) => PROJECT_PARTS.test(name) && isFolder(path.join(folder, name)));
  if (hasParts || isFile(path.join(folder, 'package.json'))) return holdsBots(folder, isAmongFolders ? MANY_BOTS : 2);
  if (!orElse(isAmongFolders, () => holdsOneBot(folder, isAmongFolders))) return true;
  return isAmongFolders ? holdsManyProjects(folder) : isClearlyClass(folder);
}

/** What the names in an existing tournament say: late work is often a class of one, or one student's folder. */
export function isClassByNames(folder: string, ownName: string, knownNames: ReadonlySet<string>): boolean | undefined {
  const names = submissionNamesIn(folder);
  const known = names.filter((name) => knownNames.has(plainNameOf(path.join(folder, name))));
  if (known.length >= 2) return true;
  if (knownNames.has(ownName)) return false;
  if (names.length !== 1 || knownNames.size === 0) return undefined;
  return known.length === 1 || (LATE_WORK.test(ownName) && !LATE_WORK.test(names[0])) ? true : undefined;
}
