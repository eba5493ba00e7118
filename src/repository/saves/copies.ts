import path from 'node:path';
import * as v from 'valibot';
import { escapeRegExp } from '../../engine/text.js';
import { readText, replaceFile } from '../files.js';
import { dataPath } from '../places.js';
import { holdsSave } from './folder.js';
import { listSaves, realPath } from './library.js';
import { isFromOriginalGame } from './save.js';

const COPIES = v.object({ copies: v.record(v.string(), v.string()) });

/** For each folder of the 2024 game, where its world was last saved instead. That folder itself is never written. */
function readCopies(): Record<string, string> {
  try {
    return v.parse(COPIES, JSON.parse(readText(dataPath('save-copies.json'), 1))).copies;
  } catch {
    return {};
  }
}

export function rememberCopy(original: string, copy: string): void {
  const copies = { ...readCopies(), [realPath(original)]: copy };
  try {
    replaceFile(dataPath('save-copies.json'), `${JSON.stringify({ version: 1, copies })}\n`);
  } catch {
    // The save itself stands, and can be loaded by its name.
  }
}

/** The copy that a folder of the 2024 game was saved as. Without a note, the newest with a name that saving offers. */
export function copyOfOriginal(original: string): string | undefined {
  const offered = new RegExp(`^${escapeRegExp(path.basename(original))}(-\\d+)?$`);
  const named = listSaves().filter(({ name }) => offered.test(name));
  const copy = [readCopies()[realPath(original)], ...named.map(({ folder }) => folder)].find(
    (folder) => folder && holdsSave(folder) && realPath(folder) !== realPath(original),
  );
  return copy && isFromOriginalGame(original) ? copy : undefined;
}
