import { InputError } from '../errors.js';
import { plural, quoted } from '../text.js';

export const MIN_PLAYERS = 2;
export const MAX_PLAYERS = 10;
export const MAX_SIDE = 200;

/** A valid map: a rectangle of `.#XBP` and distinct digits. */
export interface BomberMap {
  readonly name: string;
  readonly rows: readonly string[];
}

function checkRow(
  row: string,
  width: number,
  spawns: Set<string>,
  refuse: (column: number, why: string) => never,
): void {
  for (let x = 0; x < row.length; x++) {
    const character = row[x];
    if (x === MAX_SIDE) refuse(x, `a board is at most ${MAX_SIDE} cells wide`);
    if (!/[.#XBPxbp\d]/.test(character)) {
      refuse(x, `unknown character ${quoted(character)}; a map is made of . # X B P and the digits 0 to 9`);
    }
    if (spawns.has(character)) refuse(x, `spawn ${character} is used twice`);
    if (/\d/.test(character)) spawns.add(character);
  }
  if (row.length !== width) {
    refuse(Math.min(row.length, width), `ragged row: it has ${plural(row.length, 'cell')}, the first row has ${width}`);
  }
}

/** `source` names the text in errors, and the map too unless `name` does. */
export function parseMap(text: string, source: string, name: string = source): BomberMap {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  const first = lines.findIndex((line) => line !== '');
  if (first < 0) throw new InputError(`${source}: line 1, column 1: the map is empty`);
  const rows = lines.slice(first, lines.findLastIndex((line) => line !== '') + 1);
  const spawns = new Set<string>();
  for (const [y, row] of rows.entries()) {
    const refuse = (x: number, why: string): never => {
      throw new InputError(`${source}: line ${first + y + 1}, column ${x + 1}: ${why}`);
    };
    if (y === MAX_SIDE) refuse(0, `a board is at most ${MAX_SIDE} cells high`);
    checkRow(row, rows[0].length, spawns, refuse);
  }
  return { name, rows: rows.map((row) => row.toUpperCase()) };
}

export function formatMap(map: BomberMap): string {
  return `${map.rows.join('\n')}\n`;
}

/** How many can play: the spawns from 0 up to the first that is missing. */
export function seatsOn(map: BomberMap): number {
  let seats = 0;
  while (seats < MAX_PLAYERS && map.rows.some((row) => row.includes(String(seats)))) seats++;
  return seats;
}

export function requirePlayerCount(players: number): void {
  if (players < MIN_PLAYERS || players > MAX_PLAYERS) {
    throw new InputError(`a match has ${MIN_PLAYERS} to ${MAX_PLAYERS} players, not ${players}`);
  }
}

export function requireSeats(map: BomberMap, players: number, source: string = map.name): void {
  requirePlayerCount(players);
  const seats = seatsOn(map);
  if (seats < players) {
    throw new InputError(
      `${source}: seat ${seats} has no spawn: ${players} players need the digits 0 to ${players - 1}`,
    );
  }
}
