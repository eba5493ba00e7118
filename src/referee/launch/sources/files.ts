import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { causeOf, exists, isWithin, MEGABYTE, namesIn, readPieces, sizeOf } from '../../../repository/files.js';
import { isSnapshot, SNAPSHOT_FILE } from '../../../repository/snapshot.js';
import { isTournamentFolder } from '../../../repository/tournaments/layout.js';
import { isMachineError, machineError } from '../../runner/machine.js';

export const FOLDER_MEGABYTES = 64;
export const FOLDER_FILES = 2000;
const PROGRAM_MEGABYTES = 512;
/** A folder called `out` with no more than this in it, and nothing built, is where the bot writes its own files. */
const SMALL_FOLDER_FILES = 100;

const OUTPUT_FOLDER = /^(target|out|build|cmake-build-.*)$/;
const PACKAGE_FOLDER = /^(node_modules|site-packages|\.?venv)$/;
const CLUTTER =
  /^(__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)$|^\.(git.*|hg|svn|DS_Store|idea|vs|vscode|settings|project|classpath|gradle|tox|.*cache|ipynb_checkpoints|.*\.sw.|.*\.tmp)$|^\.[_#~]|~$/;

export interface FolderListing {
  readonly files: string[];
  readonly folders: string[];
  readonly installed: string[];
  /** Links that lead out of the folder, perhaps to another submission. */
  readonly outwardLinks: string[];
  /** Their names are not UTF-8, so they cannot be opened. */
  readonly misnamed: string[];
}

export function extensionOf(file: string): string {
  return path.extname(file).toLowerCase();
}

export function stemOf(file: string): string {
  return path.parse(file).name;
}

/** A path within `root`, spelled the same on every system. */
export function placeIn(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, '/').normalize('NFC');
}

/** What editors, archivers, interpreters and version control leave about. Other hidden files are the bot's. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name) || name === SNAPSHOT_FILE;
}

export function isHidden(name: string): boolean {
  return name.startsWith('.');
}

/** Text for people, such as a report or a teacher's feedback. */
export function isDocument(file: string): boolean {
  return /\.(md|pdf|docx?|odt|rtf|pptx?)$|^(readme|feedback|licen[cs]e)(\.txt)?$/i.test(path.basename(file));
}

/** Whether a file or folder of this name is, as a rule, no part of a bot. */
export function isIgnored(name: string): boolean {
  return isClutter(name) || PACKAGE_FOLDER.test(name) || OUTPUT_FOLDER.test(name);
}

export function isOutputName(name: string): boolean {
  return OUTPUT_FOLDER.test(name);
}

export function isPackageFolder(name: string): boolean {
  return PACKAGE_FOLDER.test(name);
}

/** Packages that a tool has installed, such as node_modules or a virtual environment. */
export function isInstalledFolder(folder: string): boolean {
  return isPackageFolder(path.basename(folder)) || exists(path.join(folder, 'pyvenv.cfg'));
}

/** Also what a first import has left when it was killed. */
function holdsResults(folder: string): boolean {
  return isTournamentFolder(folder) || isSnapshot(folder);
}

function holdsOutput(folder: string, kinds?: FileKinds): boolean {
  if (!OUTPUT_FOLDER.test(path.basename(folder))) return false;
  if (namesIn(folder).some((name) => kinds?.isSource(name))) return false;
  const places = [folder];
  for (const place of places) {
    const status = fs.lstatSync(place);
    const isLarge = status.size > MEGABYTE || places.length > SMALL_FOLDER_FILES;
    if (isLarge || (status.isFile() && (kinds?.isBuilt(path.basename(place)) || status.mode & 0o100))) return true;
    if (status.isDirectory()) for (const name of namesIn(place)) places.push(path.join(place, name));
  }
  return false;
}

function leadsWithin(link: string, root: string): boolean {
  return exists(link) && isWithin(fs.realpathSync(link), fs.realpathSync(root));
}

/** Tells files by their names. */
interface FileKinds {
  isSource(name: string): boolean;
  isBuilt(name: string): boolean;
}

export interface ListOptions {
  /** Takes build output for ordinary files. */
  readonly withOutput?: boolean;
  readonly withoutLimits?: boolean;
}

/** `listFolder` for the toolchains themselves. Without `kinds`, only size and run bits tell build output. */
export function walkFolder(
  folder: string,
  { withOutput, withoutLimits }: ListOptions,
  kinds?: FileKinds,
): FolderListing {
  const root = path.resolve(folder);
  const listing: FolderListing = { files: [], folders: [root], installed: [], outwardLinks: [], misnamed: [] };
  const { files, folders, installed, outwardLinks, misnamed } = listing;
  const isInstalled = (place: string): boolean =>
    isInstalledFolder(place) || (!withOutput && holdsOutput(place, kinds));
  let bytes = 0;
  try {
    for (const current of folders) {
      for (const entry of fs.readdirSync(current, { withFileTypes: true })) {
        const place = path.join(current, entry.name);
        // Results may be written into a bot's own folder.
        if (isClutter(entry.name) || (entry.isDirectory() && holdsResults(place))) continue;
        if (entry.name.includes('\ufffd') && !exists(place)) misnamed.push(place);
        else if (entry.isSymbolicLink()) (leadsWithin(place, root) ? installed : outwardLinks).push(place);
        else if (entry.isDirectory()) (isInstalled(place) ? installed : folders).push(place);
        else if (entry.isFile()) bytes += fs.statSync(files[files.push(place) - 1]).size;
        const isOver = files.length + folders.length - 1 > FOLDER_FILES || bytes > FOLDER_MEGABYTES * MEGABYTE;
        if (isOver && !withoutLimits)
          throw new InputError(
            `${folder}: a bot's folder holds at most ${FOLDER_FILES} files and ${FOLDER_MEGABYTES} MB`,
          );
      }
    }
  } catch (error) {
    if (isMachineError(error)) throw machineError(`${folder} cannot be read`, error);
    throw error instanceof InputError ? error : new InputError(`${folder}: cannot be read: ${causeOf(error)}`);
  }
  const places = new Map(files.map((file) => [file, placeIn(root, file)]));
  files.sort((a, b) => ((places.get(a) as string) < (places.get(b) as string) ? -1 : 1));
  return listing;
}

export function hashOf(files: readonly string[], nameOf: (file: string) => string, prefix: string = ''): string {
  const hash = createHash('sha256').update(prefix);
  for (const file of files) {
    hash.update(`${nameOf(file)}\0${sizeOf(file)}\0`);
    for (const piece of readPieces(file, PROGRAM_MEGABYTES)) hash.update(piece);
  }
  return hash.digest('hex').slice(0, 32);
}

/** Copies files of `root` to the same places in `target`, where they can be written. Gives the copies. */
export function copyFiles(files: readonly string[], root: string, target: string): string[] {
  const now = new Date();
  return files.map((file) => {
    const copy = path.join(target, path.relative(root, file));
    fs.mkdirSync(path.dirname(copy), { recursive: true });
    fs.copyFileSync(file, copy);
    fs.chmodSync(copy, fs.statSync(file).mode | 0o200);
    // Some systems copy the time too, and a build tool would take an older file for one that it has built.
    fs.utimesSync(copy, now, now);
    return copy;
  });
}
