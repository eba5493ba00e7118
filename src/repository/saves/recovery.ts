import path from 'node:path';
import * as v from 'valibot';
import { readText } from '../files.js';
import { dataPath } from '../places.js';
import { removeNow } from '../remove.js';
import { commitFiles } from './commit.js';
import { accountsOf, formatSave } from './format.js';
import { type SavedGame, savesIn } from './library.js';
import { hashPasswordsNow } from './passwords.js';
import { loadSave, type Origin, type Save } from './save.js';

const NOTE = 'recovery.json';

/** Unsaved progress of a game that was cut off: an ordinary save folder, with a note of where it belongs. */
export interface Recovery extends SavedGame {
  readonly origin: Origin | undefined;
  readonly player: string | undefined;
}

/** Synchronous, since the program is ending. Returns the copy's folder. */
export function writeRecovery(save: Save, player: string | undefined): string {
  const folder = dataPath('recovery', `${new Date().toISOString().replace(/\D/g, '')}-${process.pid}`);
  const note = JSON.stringify({ version: 1, origin: save.origin, player });
  hashPasswordsNow(accountsOf(save));
  commitFiles(folder, { sheets: formatSave(save), notes: { [NOTE]: `${note}\n` } });
  return folder;
}

const NOTE_FIELDS = v.object({
  origin: v.fallback(v.optional(v.looseObject({ folder: v.string(), fingerprint: v.string() })), undefined),
  player: v.fallback(v.optional(v.string()), undefined),
});

function readNote(folder: string): Pick<Recovery, 'origin' | 'player'> {
  try {
    const { origin, player } = v.parse(NOTE_FIELDS, JSON.parse(readText(path.join(folder, NOTE), 1)));
    return { origin, player };
  } catch {
    // The world is worth offering even without its note.
    return { origin: undefined, player: undefined };
  }
}

/** Newest first. */
export function listRecoveries(): Recovery[] {
  return savesIn(dataPath('recovery')).map((copy) => ({ ...copy, ...readNote(copy.folder) }));
}

export function loadRecovery({ folder, origin }: Recovery): Save {
  return { ...loadSave(folder), origin };
}

export function discardRecovery({ folder }: Recovery): void {
  try {
    removeNow(folder);
  } catch {
    // A copy that stays is only offered again.
  }
}
