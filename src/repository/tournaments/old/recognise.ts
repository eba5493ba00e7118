import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { errorCode, isFile, isFolder, namesIn, readBytes, readPieces, sizeOf } from '../../files.js';
import { readMatchFile } from '../../recordings/reader.js';
import type { StoredBot } from '../manifest.js';

// Versions 1 and 2 kept no bots, only a hash of some of their files. This tells whether files are still those.

const MAX_FILES = 2000;
const MAX_MEGABYTES = 512;
const CLUTTER = /^\.|^(__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)$|~$/;
const DOCUMENT = /\.(md|pdf|docx?|odt|rtf|pptx?)$|^(readme|feedback|licen[cs]e)(\.txt)?$/i;

/** A bot as it lies on the disk today. */
export interface FoundFiles {
  readonly kind: string;
  readonly typed: string;
  readonly root: string;
  readonly files: readonly string[];
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

function hashOf(files: readonly string[], nameOf: (file: string) => string, prefix: string = ''): string {
  const hash = createHash('sha256').update(prefix);
  for (const file of files) {
    hash.update(`${nameOf(file)}\0${sizeOf(file)}\0`);
    for (const piece of readPieces(file, MAX_MEGABYTES)) hash.update(piece);
  }
  return hash.digest('hex').slice(0, 32);
}

function version2Of({ kind, typed, root, files, args, env }: FoundFiles): string {
  if (kind === 'command') return hashOf(files, path.basename, typed);
  const placeOf = (file: string): string => path.relative(root, file).replaceAll(path.sep, '/').normalize('NFC');
  const counts = (file: string): boolean =>
    kind === 'file' ||
    !(
      DOCUMENT.test(path.basename(file)) ||
      placeOf(file)
        .split('/')
        .some((part) => CLUTTER.test(part))
    );
  const prefix = args.length + Object.keys(env).length > 0 ? JSON.stringify([args, env]) : '';
  return hashOf(files.filter(counts), placeOf, prefix);
}

function allFilesIn(root: string): string[] {
  const [files, folders]: string[][] = [[], [root]];
  for (const folder of folders) {
    for (const entry of files.length > MAX_FILES ? [] : fs.readdirSync(folder, { withFileTypes: true }))
      if (!CLUTTER.test(entry.name) && (entry.isFile() || entry.isDirectory()))
        (entry.isFile() ? files : folders).push(path.join(folder, entry.name));
  }
  return files.sort();
}

/** A single file, and the classes or headers beside it that it names. */
function filesBeside(file: string, isProgram: (file: string) => boolean): string[] {
  const ending = path.extname(file).toLowerCase();
  const kinds = /^\.(c|cc|cpp)$/.test(ending) ? ['.h', '.hpp', '.hh'] : /^\.(java|class)$/.test(ending) ? [ending] : [];
  const beside = namesIn(path.dirname(file)).filter((name) => kinds.includes(path.extname(name).toLowerCase()));
  const found = new Set([file]);
  for (const source of beside.length > 0 ? found : []) {
    const text = readBytes(source, MAX_MEGABYTES).toString();
    const words = new Set(text.match(/[\p{L}\d_$]+/gu));
    for (const name of beside) {
      const [part, stem] = [path.join(path.dirname(file), name), path.parse(name).name];
      if ((ending === '.java' ? words.has(stem) : text.includes(stem)) && isFile(part) && !isProgram(part))
        found.add(part);
    }
  }
  return [...found];
}

function version1Of({ kind, typed, root, files }: FoundFiles, isProgram: (file: string) => boolean): string {
  if (kind === 'file') return hashOf(filesBeside(files[0], isProgram), path.basename);
  if (kind === 'command') {
    const named = files.filter((file) => typed.includes(path.basename(file)) && !/\.(ts|rs|go)$/.test(file));
    return hashOf(named, path.basename, typed);
  }
  const folder = isFolder(typed) ? path.resolve(typed) : root;
  return hashOf(allFilesIn(folder), (file) => path.relative(folder, file));
}

/** Gives a test of whether a stored bot was made of these files. */
export function isOldVersionOf(found: FoundFiles, isProgram: (file: string) => boolean): (bot: StoredBot) => boolean {
  try {
    const isPlain = found.args.length + Object.keys(found.env).length === 0;
    const fingerprints = [version2Of(found), ...(isPlain ? [version1Of(found, isProgram)] : [])];
    return ({ oldFingerprints }) => fingerprints.includes(oldFingerprints[0]);
  } catch (error) {
    if (error instanceof InputError || errorCode(error) === 'EACCES') return () => false;
    throw error;
  }
}

/**
 * Version 1 did not store which of a folder's programs played, but a recording has its name. `programs` holds the
 * name of each by its place. Undefined if that does not tell.
 */
export function oldEntryOf(
  programs: ReadonlyMap<string, string>,
  game?: { recording: string; seat: number },
): string | undefined {
  let places = [...programs.keys()];
  if (game && places.length > 1 && isFile(game.recording)) {
    const played = readMatchFile(game.recording).setup.names[game.seat];
    const isCalled = (name: string): boolean => played === name || played.replace(/\W\d+$/, '') === name;
    places = places.filter((place) => isCalled(programs.get(place) as string));
  }
  return places.length === 1 ? places[0] : undefined;
}
