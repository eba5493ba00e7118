import path from 'node:path';
import { InputError, JobError } from '../../engine/errors.js';
import type { User } from '../../engine/rpg/world.js';
import { safePartsOf } from '../archives/paths.js';
import { decodeWestern } from '../code-pages.js';
import { causeOf, isFile } from '../files.js';
import { commitFiles } from './commit.js';
import { fingerprintOf, holdsSave, holdsSheet, otherFilesIn, readSnapshot } from './folder.js';
import { accountsOf, formatRuns, formatSave } from './format.js';
import { isBundled, realPath } from './library.js';
import { type Contents, parseSave } from './parse.js';
import { type Hashing, hasHash, hashPasswords } from './passwords.js';
import type { SheetSource } from './reading.js';
import { type BySheet, MISSION_SHEET, RUNS_SHEET } from './sheets.js';

/** Where a world was last read or written, and what was there then. */
export interface Origin {
  readonly folder: string;
  readonly fingerprint: string;
}

export interface Save extends Contents {
  /** None for a new game. */
  origin: Origin | undefined;
}

/** What saving would overwrite: this save as someone else has since changed it, or another world. */
export type Conflict = 'changed' | 'other-world';

export function loadSave(place: string): Save {
  const folder = path.resolve(place);
  const snapshot = readSnapshot(place);
  const sources = Object.entries(snapshot).map(([sheet, { file, bytes }]) => [
    sheet,
    { file, text: decodeWestern(bytes) },
  ]);
  const contents = parseSave(Object.fromEntries(sources) as BySheet<SheetSource>);
  const fingerprint = fingerprintOf((sheet) => snapshot[sheet]?.bytes);
  return { ...contents, origin: isBundled(folder) ? undefined : { folder, fingerprint } };
}

export function isOrigin({ origin }: Pick<Save, 'origin'>, folder: string): boolean {
  return origin !== undefined && realPath(origin.folder) === realPath(folder);
}

export function conflictOf(save: Save, folder: string): Conflict | undefined {
  if (!holdsSave(folder)) return undefined;
  if (!isOrigin(save, folder)) return 'other-world';
  try {
    const snapshot = readSnapshot(folder);
    return fingerprintOf((sheet) => snapshot[sheet]?.bytes) === save.origin?.fingerprint ? undefined : 'changed';
  } catch (error) {
    if (error instanceof InputError) return 'changed';
    throw error;
  }
}

/** Whether the 2024 game wrote this folder, and could no longer use it once this game had saved there. */
export function isFromOriginalGame(folder: string): boolean {
  try {
    // Saves of this game are told without parsing them, since that can take seconds.
    if (holdsSheet(folder, MISSION_SHEET) || hasHash(decodeWestern(readSnapshot(folder)['user.csv'].bytes)))
      return false;
    const { layout } = loadSave(folder);
    if (layout.users.foundColumns.includes('chapter')) return false;
    return layout.users.rows.length > 0 || Object.values(layout).some((sheet) => sheet && sheet.delimiter !== ';');
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The slow half of saving, which writes nothing. Returns how many passwords got a lighter hash. */
export function prepareSave(save: Save, hashing?: Hashing): Promise<number> {
  return hashPasswords(accountsOf(save), hashing);
}

/**
 * Writes only the expeditions of `users`, who must be in the save's folder already. A folder that somebody else has
 * changed is not touched.
 */
export function writeRuns(save: Save, users: readonly User[]): void {
  const folder = save.origin?.folder;
  if (!folder || !holdsSave(folder) || conflictOf(save, folder)) return;
  try {
    const [snapshot, text] = [readSnapshot(folder), formatRuns(save, users)];
    commitFiles(folder, { sheets: { [RUNS_SHEET]: text } });
    save.origin = {
      folder,
      fingerprint: fingerprintOf((sheet) => (sheet === RUNS_SHEET ? text : snapshot[sheet]?.bytes)),
    };
  } catch (error) {
    throw new JobError(`Cannot save the run in ${folder}: ${causeOf(error)}.`);
  }
}

/** Writes a prepared save. After a JobError the folder and the world are as they were. */
export function writeSave(save: Save, folder: string): void {
  const failure = (cause: string): JobError => new JobError(`Cannot save in ${folder}: ${cause}.`);
  if (isBundled(folder)) throw failure('that folder is part of the program');
  if (isFile(folder)) throw failure('it is a file, not a folder');
  const name = path.basename(folder);
  if (process.platform === 'win32' && name !== '' && safePartsOf(name)?.[0] !== name)
    throw failure('Windows does not allow that name');
  try {
    const sheets = formatSave(save, (sheet) => holdsSheet(folder, sheet));
    commitFiles(folder, { sheets, copies: save.origin ? otherFilesIn(save.origin.folder) : [] });
    save.origin = { folder, fingerprint: fingerprintOf((sheet) => sheets[sheet]) };
  } catch (error) {
    throw failure(causeOf(error));
  }
}
