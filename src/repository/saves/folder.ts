import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { didYouMean } from '../../engine/text.js';
import { MAX_TABLE_MEGABYTES } from '../csv/read.js';
import { causeOf, isFile, namesIn, readBytes } from '../files.js';
import { type BySheet, REQUIRED_SHEETS, SHEET_NAMES, type SheetName } from './sheets.js';

/** Holds the files of a save that is decided but not yet moved into place. */
export const COMMITTED = '.blastdeck-committed';

export type Snapshot = BySheet<{ file: string; bytes: Buffer }>;

const READ_ATTEMPTS = 20;

function isSheet(name: string): boolean {
  return SHEET_NAMES.some((sheet) => sheet === name.toLowerCase());
}

/** A sheet's name as this folder spells it. */
export function spellingIn(folder: string, sheet: SheetName): string | undefined {
  const matches = namesIn(folder).filter((name) => name.toLowerCase() === sheet);
  if (matches.includes(sheet) || matches.length < 2) return matches.includes(sheet) ? sheet : matches[0];
  throw new InputError(`${folder}: both ${matches.join(' and ')} could be ${sheet}; keep one`);
}

export function holdsSheet(folder: string, sheet: SheetName): boolean {
  return fs.existsSync(locate(folder, sheet));
}

export function holdsSave(folder: string): boolean {
  return [...namesIn(folder), ...namesIn(path.join(folder, COMMITTED))].some(isSheet);
}

/** The files that a save holds beside its own. */
export function otherFilesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => !isSheet(name))
    .map((name) => path.join(folder, name))
    .filter(isFile);
}

function locate(folder: string, sheet: SheetName): string {
  for (const place of [path.join(folder, COMMITTED), folder]) {
    const name = spellingIn(place, sheet);
    if (name) return path.join(place, name);
  }
  return path.join(folder, sheet);
}

/** Differs whenever a file has been moved or written. */
export function stampOf(folder: string): string {
  const stamp = (file: string): string => {
    try {
      const { ino, mtimeMs, size } = fs.statSync(file);
      return `${file} ${ino} ${mtimeMs} ${size}`;
    } catch {
      return file;
    }
  };
  return SHEET_NAMES.map((sheet) => stamp(locate(folder, sheet))).join('\n');
}

function missingFilesError(folder: string, missing: readonly SheetName[]): InputError {
  if (missing.length === REQUIRED_SHEETS.length)
    return new InputError(`${folder}: this is not a save folder: it has none of ${missing.join(', ')}`);
  const others = namesIn(folder).filter((name) => !isSheet(name));
  const hints = new Set(missing.map((sheet) => didYouMean(sheet, others)));
  const cause =
    missing.length === 1
      ? `${path.join(folder, missing[0])}: the save lacks this file`
      : `${folder}: the save lacks these files: ${missing.join(', ')}`;
  const hint = [...hints].join('');
  return new InputError(hint ? `${cause}.${hint} If so, rename it.` : cause);
}

function readSheets(folder: string): Snapshot {
  const found = SHEET_NAMES.map((sheet) => ({ sheet, file: locate(folder, sheet) })).filter(({ file }) =>
    fs.existsSync(file),
  );
  const missing = REQUIRED_SHEETS.filter((required) => !found.some(({ sheet }) => sheet === required));
  if (missing.length > 0) throw missingFilesError(folder, missing);
  const entries = found.map(({ sheet, file }) => {
    if (!isFile(file)) throw new InputError(`${file}: this is not a plain file`);
    return [sheet, { file, bytes: readBytes(file, MAX_TABLE_MEGABYTES) }];
  });
  return Object.fromEntries(entries);
}

/** The files as they stood at one moment, even while another copy of the game saves them. Never writes. */
export function readSnapshot(folder: string): Snapshot {
  try {
    fs.readdirSync(folder);
  } catch (error) {
    throw new InputError(`${folder}: cannot be opened as a save folder: ${causeOf(error)}`);
  }
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    const stamp = stampOf(folder);
    try {
      const snapshot = readSheets(folder);
      if (stampOf(folder) === stamp) return snapshot;
    } catch (error) {
      if (stampOf(folder) === stamp) throw error;
    }
  }
  throw new InputError(`${folder}: another program keeps changing this save; try again`);
}

/** Recovery copies store it, so it must stay the same for the same files. */
export function fingerprintOf(contentOf: (sheet: SheetName) => Buffer | string | undefined): string {
  const digest = createHash('sha256');
  for (const sheet of SHEET_NAMES) {
    const content = contentOf(sheet);
    if (content !== undefined) digest.update(content).update(`\0${sheet}`);
  }
  return digest.digest('hex');
}
