import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import {
  causeOf,
  exists,
  isFile,
  isWithin,
  MEGABYTE,
  namesIn,
  readBytes,
  readStart,
  readText,
} from '../../repository/files.js';
import { SOURCE_MEGABYTES } from './build.js';
import { C_MAIN, codeOf, extensionOf, wordsIn } from './code.js';
import { languageOf } from './languages.js';
import { isExecutable } from './programs.js';

export const FOLDER_MEGABYTES = 64;
export const FOLDER_FILES = 2000;

const HEADERS = ['.h', '.hpp', '.hh'];
const PARTS = ['.java', '.class', ...HEADERS];
const DEFAULT_STEMS = ['run', 'main', 'bot', 'mybot', 'index'];
const MAINS: Readonly<Record<string, RegExp>> = {
  '.java': /\bvoid\s+main\s*\(/,
  '.c': C_MAIN,
  '.cpp': C_MAIN,
  '.cc': C_MAIN,
};

/** What editors, archivers and interpreters leave about. */
export function isClutter(name: string): boolean {
  return /^\.|^(__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)$|~$/.test(name);
}

/** What a bot's folder holds, as full paths. Links are not followed: they could lead to another submission. */
export function contentsOf(folder: string): { files: string[]; folders: string[] } {
  const files: string[] = [];
  const folders = [path.resolve(folder)];
  let bytes = 0;
  try {
    for (const current of folders) {
      for (const entry of fs.readdirSync(current, { withFileTypes: true })) {
        const place = path.join(current, entry.name);
        if (isClutter(entry.name)) continue;
        if (entry.isDirectory()) folders.push(place);
        if (entry.isFile()) bytes += fs.statSync(files[files.push(place) - 1]).size;
        if (files.length + folders.length - 1 > FOLDER_FILES || bytes > FOLDER_MEGABYTES * MEGABYTE) {
          throw new InputError(
            `${folder}: a bot's folder holds at most ${FOLDER_FILES} files and ${FOLDER_MEGABYTES} MB`,
          );
        }
      }
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${folder}: cannot be read: ${causeOf(error)}`);
  }
  return { files: files.sort(), folders };
}

function stemOf(file: string): string {
  return path.parse(file).name;
}

/** Disks made for Windows mark every file executable, so the content has to agree. */
function isNativeProgram(file: string): boolean {
  if (!isExecutable(file) || /^\.(o|so|dylib)$/.test(extensionOf(file))) return false;
  return /^(2321|7f454c46|cffaedfe|cafebabe)/.test(readStart(file, 4).toString('hex'));
}

/** Whether a file could be started, as opposed to a part of a program or no code at all. */
export function isProgram(file: string): boolean {
  const extension = extensionOf(file);
  if (MAINS[extension]) return MAINS[extension].test(codeOf(file));
  if (extension === '.class') return readBytes(file, SOURCE_MEGABYTES).includes('\x00\x04main');
  return languageOf(file) !== undefined || isNativeProgram(file);
}

/** The classes and headers beside a file that it names, directly or not, and that are not programs of their own. */
export function partsOf(file: string): string[] {
  const kinds = MAINS[extensionOf(file)] && extensionOf(file) !== '.java' ? HEADERS : [extensionOf(file)];
  const beside = namesIn(path.dirname(file))
    .filter((name) => PARTS.includes(extensionOf(name)) && kinds.includes(extensionOf(name)))
    .map((name) => path.join(path.dirname(file), name));
  const found = new Set(beside.length > 0 ? [file] : []);
  for (const source of found) {
    const text = readBytes(source, SOURCE_MEGABYTES).toString();
    const words = wordsIn(text);
    // In a class file a name follows its length, which may look like a letter.
    const isNamed = (stem: string): boolean =>
      words.has(stem) || ((kinds[0] === '.class' || kinds === HEADERS) && text.includes(stem));
    for (const part of beside) if (isNamed(stemOf(part)) && isFile(part) && !isProgram(part)) found.add(part);
  }
  return [...found].slice(1);
}

function importedBy(script: string): Set<string> {
  const lines = readText(script, SOURCE_MEGABYTES).match(/^.{0,200}?\b(import|require|from)\b.{0,200}/gm) ?? [];
  const imports = lines.filter((line) => /^\s*(import|from)\b|\b(require|import)\(|\bfrom\s*['"]/.test(line));
  return new Set(imports.join('\n').match(/[\p{L}\d_-]+/gu));
}

/** The files that a folder's bot might start from. */
export function programsAmong(files: readonly string[]): string[] {
  const isVendored = (file: string): boolean =>
    /\/(node_modules|site-packages|venv)\/[^\0]*$|\/__init__\.py$/.test(file);
  const ownFiles = files.every(isVendored) ? files : files.filter((file) => !isVendored(file));
  const programs = ownFiles.filter(isProgram);
  const scripts = programs.filter((file) => /^\.(py|[mc]?js)$/.test(extensionOf(file)));
  const imports = scripts.map((script) => ({ script, names: importedBy(script) }));
  const isModule = (file: string): boolean =>
    scripts.includes(file) && imports.some(({ script, names }) => script !== file && names.has(stemOf(file)));
  const isBuilt = (file: string): boolean =>
    ['.class', '.jar', '', '.out'].includes(extensionOf(file)) && stemOf(file) !== 'run';
  // Sources come before what was built from them, which may be stale or for another machine.
  return narrowed(
    programs,
    (file) => !isModule(file),
    (file) => !isBuilt(file),
  );
}

/** Applies each preference that leaves something. */
function narrowed(files: string[], ...preferences: ((file: string) => boolean)[]): string[] {
  return preferences.reduce((left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left), files);
}

/** The likeliest of a folder's programs: several only when nothing tells them apart. */
export function likeliestOf(programs: string[], folder: string): string[] {
  const stems = [...DEFAULT_STEMS, path.basename(path.resolve(folder)).toLowerCase()];
  return narrowed(programs, ...stems.map((stem) => (file: string) => stemOf(file).toLowerCase() === stem));
}

/** The file that a folder's bot starts from. */
export function entryOf(folder: string, files: readonly string[]): string {
  const programs = narrowed(likeliestOf(programsAmong(files), folder), (file) =>
    readBytes(file, FOLDER_MEGABYTES).includes('>> '),
  );
  if (programs.length === 1) return path.join(folder, path.relative(folder, programs[0]));
  const names = (programs.length > 0 ? programs : files).map((file) => path.relative(folder, file));
  const listing = names.slice(0, 5).join(', ') + (names.length > 5 ? ', ...' : '');
  throw new InputError(
    programs.length > 0
      ? `${folder}: this is a folder with several programs (${listing}); call the one to start Main or bot`
      : `${folder}: this is a folder with no program in it${listing && `: nothing in ${listing} has a main`}`,
  );
}

/** The command that runs a folder's bot from a copy of the folder. */
export function movedTo(copy: string, folder: string, argv: readonly string[]): string[] {
  return argv.map((word) => (isWithin(word, folder) && exists(word) ? copy + word.slice(folder.length) : word));
}

/** Whether a folder is one bot's, rather than a class's. Among other folders, the usual names tell its program. */
export function holdsOneBot(folder: string, isAmongFolders: boolean = false): boolean {
  const programs = programsAmong(contentsOf(folder).files);
  return (isAmongFolders ? likeliestOf(programs, folder) : programs).length <= 1;
}
