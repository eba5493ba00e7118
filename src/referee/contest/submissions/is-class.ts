import path from 'node:path';
import { archiveStem, isArchive } from '../../../repository/archives/names.js';
import { downloadItemsAmong } from '../../../repository/downloads/names.js';
import { isFile, isFolder, MEGABYTE, namesIn, readStart } from '../../../repository/files.js';
import { contentsOf, holdsOneBot, likeliestOf } from '../../launch/submission.js';
import { plainNameOf } from './names.js';
import { isProgramFile, orElse, whyNoSubmission } from './plain.js';

// Whether a folder holds a class's submissions or a single bot. Nothing is built or run to find out.

const BUILD_FILES = /^(blastdeck\.json|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?)$/;
const PROJECT_PARTS =
  /^(src|server|lib|bin|build|dist|out|target|include|tests?|tools|examples?|samples?|docs?|venv)$/i;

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
    const { files } = contentsOf(place);
    return files.some((file) => isArchive(file) || isProgramFile(file)) && files.some(speaksProtocol);
  });
}

function holdsSeveralBots(folder: string, least: number = 2): boolean {
  const names = submissionNamesIn(folder).filter((name) => !PROJECT_PARTS.test(name));
  let bots = 0;
  // An archive beside its own unpacked copy is one bot.
  const isCopy = (name: string): boolean => isArchive(name) && names.includes(archiveStem(name));
  return names.some((name) => !isCopy(name) && looksLikeBot(path.join(folder, name)) && ++bots === least);
}

/** A program at the top that has one of the usual names, such as `bot.py` or the folder's own. */
function hasMainProgram(folder: string): boolean {
  const programs = submissionNamesIn(folder)
    .map((name) => path.join(folder, name))
    .filter(isProgramFile);
  return likeliestOf(programs, folder).length < programs.length;
}

function hasBuildFile(folder: string): boolean {
  return namesIn(folder).some((name) => BUILD_FILES.test(name));
}

/** For where one bot is expected: it takes two things that each look like a bot, and no sign of a project. */
export function isClearlyClass(folder: string): boolean {
  return isDownload(folder) || (!hasBuildFile(folder) && !hasMainProgram(folder) && holdsSeveralBots(folder));
}

/** For a folder among a tournament's other arguments. In `class/*`, each folder is one bot. */
export function isLikelyClass(folder: string, isAmongFolders: boolean): boolean {
  if (isDownload(folder)) return true;
  if (hasBuildFile(folder)) return false;
  const names = submissionNamesIn(folder);
  const parts = names.filter((name) => PROJECT_PARTS.test(name) && isFolder(path.join(folder, name)));
  if (parts.length > 0 || isFile(path.join(folder, 'package.json')))
    return holdsSeveralBots(folder, isAmongFolders ? 4 : 2);
  if (!orElse(isAmongFolders, () => holdsOneBot(folder, isAmongFolders))) return true;
  return names.some(isArchive) && !isAmongFolders && isClearlyClass(folder);
}

/** What the names in an existing tournament say: late work is often a class of one, or one student's folder. */
export function isClassByNames(folder: string, ownName: string, knownNames: ReadonlySet<string>): boolean | undefined {
  const names = submissionNamesIn(folder);
  const known = names.filter((name) => knownNames.has(plainNameOf(path.join(folder, name))));
  if (known.length >= 2) return true;
  if (knownNames.has(ownName)) return false;
  return known.length === 1 && names.length === 1 ? true : undefined;
}
