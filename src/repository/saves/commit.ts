import fs from 'node:fs';
import path from 'node:path';
import { errorCode, isFile, isFolder, makePrivateFolder, namesIn, renamePath } from '../files.js';
import { removeNow } from '../remove.js';
import { COMMITTED, spellingIn } from './folder.js';
import { type BySheet, SHEET_NAMES } from './sheets.js';

const DRAFT = '.blastdeck-draft-';
const COMMIT_ATTEMPTS = 20;
/** A save holds password hashes, so what is new in it is closed to the machine's other users. */
const [PRIVATE_FOLDER, PRIVATE_FILE] = [0o700, 0o600];

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

function removeAbandonedDrafts(place: string): void {
  for (const name of namesIn(place).filter((entry) => entry.startsWith(DRAFT))) {
    const pid = Number(name.slice(DRAFT.length));
    if (pid === process.pid || !isRunning(pid)) removeNow(path.join(place, name));
  }
}

/** So that a power cut cannot reorder the renames. Windows and some file systems cannot do it. */
function flushFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(folder, 'r');
    fs.fsyncSync(descriptor);
  } catch {
    // The renames are still atomic.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Another copy of the game may be doing the same step. */
function isRace(error: unknown): boolean {
  return ['ENOENT', 'ENOTEMPTY', 'EEXIST'].includes(errorCode(error) ?? '');
}

function unlessRaced(step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!isRace(error)) throw error;
  }
}

function moveIntoPlace(folder: string): void {
  const committed = path.join(folder, COMMITTED);
  for (const name of namesIn(committed)) {
    unlessRaced(() => renamePath(path.join(committed, name), path.join(folder, name)));
  }
  flushFolder(folder);
  unlessRaced(() => fs.rmdirSync(committed));
}

function fillDraft(draft: string, folder: string, files: Files): void {
  fs.mkdirSync(draft, { mode: PRIVATE_FOLDER });
  for (const sheet of SHEET_NAMES) {
    const text = files.sheets[sheet];
    if (text === undefined) continue;
    const name = spellingIn(folder, sheet) ?? sheet;
    const old = path.join(folder, name);
    const mode = isFile(old) ? fs.statSync(old).mode & 0o777 : PRIVATE_FILE;
    fs.writeFileSync(path.join(draft, name), text, { flush: true, mode });
  }
  for (const [name, text] of Object.entries(files.notes ?? {})) {
    fs.writeFileSync(path.join(draft, name), text, { mode: PRIVATE_FILE });
  }
  for (const file of files.copies ?? []) {
    const [kept, copy] = [folder, draft].map((place) => path.join(place, path.basename(file)));
    if (fs.existsSync(kept)) continue;
    fs.copyFileSync(file, copy);
    fs.chmodSync(copy, fs.statSync(copy).mode & PRIVATE_FOLDER);
  }
  flushFolder(draft);
}

function replaceWith(draft: string, folder: string): void {
  const committed = path.join(folder, COMMITTED);
  for (let attempt = 1; ; attempt++) {
    moveIntoPlace(folder);
    try {
      renamePath(draft, committed);
      break;
    } catch (error) {
      // Windows reports another game's commit, which is in the way, as a lack of permission.
      if (attempt === COMMIT_ATTEMPTS || !(isRace(error) || isFolder(committed))) throw error;
    }
  }
  flushFolder(folder);
  try {
    moveIntoPlace(folder);
  } catch {
    // The save stands: readers prefer the committed files, and the next save moves them.
  }
}

export interface Files {
  readonly sheets: Partial<BySheet<string>>;
  /** Further files by name. */
  readonly notes?: Record<string, string>;
  /** Paths to copy in, unless the folder has a file of that name. */
  readonly copies?: readonly string[];
}

/** Creates the folder or replaces its files as one step: a single rename decides between the old save and the new. */
export function commitFiles(folder: string, files: Files): void {
  const exists = fs.existsSync(folder);
  const place = exists ? folder : path.dirname(folder);
  const draft = path.join(place, `${DRAFT}${process.pid}`);
  makePrivateFolder(place);
  removeAbandonedDrafts(place);
  try {
    fillDraft(draft, folder, files);
    if (exists) replaceWith(draft, folder);
    else renamePath(draft, folder);
  } catch (error) {
    removeNow(draft);
    throw error;
  }
  flushFolder(place);
}
