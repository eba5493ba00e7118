import path from 'node:path';
import { GENERATED, generateMap } from '../engine/bomber/generate.js';
import { type BomberMap, parseMap, requireSeats } from '../engine/bomber/map.js';
import { InputError } from '../engine/errors.js';
import { didYouMean } from '../engine/text.js';
import { exists, isFile, namesIn, readText } from './files.js';
import { packagePath } from './places.js';

const MAP_MEGABYTES = 1;

export function bundledMapNames(): string[] {
  return namesIn(packagePath('maps')).map((file) => path.parse(file).name);
}

/** A file, or else a bundled map's name. */
export function readMap(fileOrName: string): BomberMap {
  const isBundled = !isFile(fileOrName) && bundledMapNames().includes(fileOrName);
  if (!isBundled && !exists(fileOrName)) {
    const names = [...bundledMapNames(), GENERATED];
    const hint = didYouMean(fileOrName, names) || ` The bundled maps are ${names.join(', ')}.`;
    throw new InputError(`${fileOrName}: no such map file or bundled map.${hint}`);
  }
  const file = isBundled ? packagePath('maps', `${fileOrName}.txt`) : fileOrName;
  return parseMap(readText(file, MAP_MEGABYTES), fileOrName, path.parse(file).name);
}

/** The map of one match: as `readMap` finds it, or `generated` from the seed. */
export function mapForMatch(fileOrName: string, players: number, seed: number): BomberMap {
  const map = fileOrName === GENERATED && !isFile(fileOrName) ? generateMap(seed, players) : readMap(fileOrName);
  requireSeats(map, players, fileOrName);
  return map;
}
