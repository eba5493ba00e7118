import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { didYouMean, freeName } from '../../engine/text.js';
import { namesIn } from '../files.js';
import { dataPath, expandHome, packagePath } from '../places.js';
import { holdsSave } from './folder.js';

export const STARTER_WORLD: string = packagePath('saves', 'starter');

export interface SavedGame {
  readonly name: string;
  readonly folder: string;
  readonly savedAt: Date;
}

/** The save folders directly inside `place`, newest first. */
export function savesIn(place: string): SavedGame[] {
  return namesIn(place)
    .filter((name) => !name.startsWith('.') && holdsSave(path.join(place, name)))
    .map((name) => ({ name, folder: path.join(place, name), savedAt: fs.statSync(path.join(place, name)).mtime }))
    .sort((one, other) => other.savedAt.getTime() - one.savedAt.getTime());
}

export function listSaves(): SavedGame[] {
  return savesIn(dataPath('saves'));
}

/** A path is itself. A bare name is the save of that name in the current folder, or else in the data folder. */
export function folderOf(typed: string): string {
  const place = path.resolve(expandHome(typed));
  const isBare = !/[\\/]|^(~|\.\.?)$/.test(typed);
  return isBare && !holdsSave(place) ? dataPath('saves', typed) : place;
}

/** `folderOf` for a save that must exist. */
export function findSave(typed: string): string {
  const found = [folderOf(typed), path.resolve(typed)].find((place) => fs.existsSync(place));
  if (found) return found;
  const names = listSaves().map(({ name }) => name);
  throw new InputError(
    `${typed}: no such folder, and no such save in ${dataPath('saves')}.${didYouMean(typed, names)}`,
  );
}

/** The shortest text that `folderOf` takes back to this folder. */
export function labelOf(folder: string): string {
  const name = path.basename(folder);
  return folderOf(name) === folder ? name : folder;
}

/** `name`, or `name-2` and so on, whichever no save has. */
export function freeSaveName(name: string): string {
  return freeName(name, (candidate) => fs.existsSync(folderOf(candidate)));
}

/** Follows links as far as the path exists, so that two spellings of one folder compare equal. */
export function realPath(place: string): string {
  try {
    return fs.realpathSync(place);
  } catch {
    const parent = path.dirname(place);
    return parent === place ? place : path.join(realPath(parent), path.basename(place));
  }
}

export function isBundled(folder: string): boolean {
  return `${realPath(folder)}${path.sep}`.startsWith(`${realPath(packagePath('saves'))}${path.sep}`);
}
