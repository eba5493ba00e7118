import fs from 'node:fs';
import path from 'node:path';
import { MEGABYTE, namesIn, pathsIn, sizeOf } from '../files.js';
import { AUTOMATIC_MEGABYTES, dataPath } from '../places.js';
import { isLocked } from './lock.js';
import { folderName } from './recent.js';

// Only folders that have the name this module gave them are ever removed.
const AUTOMATIC_NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z-\d+$/;

/** For a duel that was given no folder. */
export function automaticDuelFolder(started: Date): string {
  return dataPath('duels', folderName(started));
}

/** Removes the oldest automatic duels until the rest fit. The newest stays, and so does any that is being played. */
export function pruneDuels(maxBytes: number = AUTOMATIC_MEGABYTES * MEGABYTE): void {
  const names = namesIn(dataPath('duels')).filter((name) => AUTOMATIC_NAME.test(name));
  let total = 0;
  for (const [age, name] of names.reverse().entries()) {
    const folder = dataPath('duels', name);
    for (const file of [...pathsIn(folder), ...pathsIn(path.join(folder, 'recordings'))]) total += sizeOf(file);
    try {
      if (total > maxBytes && age > 0 && !isLocked(folder)) fs.rmSync(folder, { recursive: true, force: true });
    } catch {
      // One that cannot be removed now must not cost the user the duel that was just played.
    }
  }
}
