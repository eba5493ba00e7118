import path from 'node:path';
import { MEGABYTE, namesIn, pathsIn, removeFile, sizeOf } from '../files.js';
import { AUTOMATIC_MEGABYTES, dataPath } from '../places.js';
import { isLocked } from './lock.js';

// Only folders that still have the name that they were given are ever pruned.
const AUTOMATIC_NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z-\d+$/;

/**
 * Removes recordings of duels that were given no folder, until the rest fit: the last games of whichever duel takes the
 * most room. Tables and bots stay, and so does all of a duel that is being played. Gives how many were removed.
 */
export function pruneDuels(maxBytes: number = AUTOMATIC_MEGABYTES * MEGABYTE): number {
  const folders = namesIn(dataPath('duels')).flatMap((name) =>
    AUTOMATIC_NAME.test(name) ? dataPath('duels', name) : [],
  );
  const duels = folders
    .filter((folder) => !isLocked(folder))
    .map((folder) => {
      const files = pathsIn(path.join(folder, 'recordings'));
      return { files, bytes: files.reduce((sum, file) => sum + sizeOf(file), 0) };
    });
  let removed = 0;
  for (let total = duels.reduce((sum, { bytes }) => sum + bytes, 0); total > maxBytes; removed++) {
    const largest = duels.reduce((most, duel) => (duel.bytes > most.bytes ? duel : most));
    const file = largest.files.pop();
    if (file === undefined) break;
    largest.bytes -= sizeOf(file);
    total -= sizeOf(file);
    try {
      removeFile(file);
    } catch {
      // One that cannot be removed now must not cost the user the duel that was just played.
    }
  }
  return removed;
}
