import { InputError } from '../errors.js';
import { quoted } from '../text.js';
import { MAX_PLAYERS, MAX_SIDE, MIN_PLAYERS } from './map.js';
import { BARE_CELLS, TERRAIN_WORDS } from './protocol.js';
import { addBomb, Cell, FLARE_SHIFT, GameState, STATUS_NAMES, Status, type StatusName } from './state.js';

export interface NamedState {
  readonly state: GameState;
  readonly names: readonly string[];
}

const TERRAIN_OF = new Map(Object.entries(TERRAIN_WORDS).map(([flags, word]) => [word, Number(flags)]));
// Most cells hold terrain alone, and their second and third letters tell which.
const BARE_WIDTH = BARE_CELLS[0].length;
const keyAt = (text: string, at: number): number => (text.charCodeAt(at + 2) ^ (text.charCodeAt(at + 3) << 1)) & 0xff;
const LIKELY_TERRAIN = new Uint8Array(0x100);
for (const terrain of TERRAIN_OF.values()) LIKELY_TERRAIN[keyAt(BARE_CELLS[terrain], 0)] = terrain;
const PLAYER_LINE = /^P(\d) (\S+) Bomb:(\d{1,6})\/(\d{1,6}) Range:(\d{1,6}) (Alive|Active|Offline|Dead) (\d{1,9})$/;

class StateReader {
  private readonly lines: string[];
  private at = 0;

  constructor(text: string) {
    this.lines = text.trim().split('\n');
  }

  refuse(why: string): never {
    throw new InputError(`line ${this.at} of the state: ${why}`);
  }

  next(pattern: RegExp, expected: string): string[] {
    const line = this.lines[this.at++]?.trim() ?? '';
    return pattern.exec(line)?.slice(1) ?? this.refuse(`expected ${expected}, found ${quoted(line)}`);
  }

  within(text: string, lowest: number, highest: number, what: string): number {
    const value = Number(text);
    return value >= lowest && value <= highest ? value : this.refuse(`${what} must be from ${lowest} to ${highest}`);
  }
}

function placeBomb(reader: StateReader, state: GameState, cell: number, word: string): void {
  const count = Number(word.at(-1));
  let withSameCount = 0;
  for (let bomb = 0; bomb < state.bombCount; bomb++) if (state.bombDue[bomb] === state.turn + count) withSameCount++;
  if (state.bombCount === state.bombCell.length || (count > 1 && withSameCount === state.players)) {
    reader.refuse('more bombs than the players can have dropped');
  }
  if (state.cells[cell] & Cell.Bomb) reader.refuse('two bombs in one cell');
  addBomb(state, cell, count, Number(word.slice(1, -1)), 0);
}

function placeThings(reader: StateReader, state: GameState, cell: number, content: string): void {
  const words = content === '' ? [] : content.split(';');
  for (let order = 0; order < words.length; order++) {
    const word = words[order];
    const terrain = TERRAIN_OF.get(word);
    if (terrain !== undefined) {
      if (terrain >= Cell.Breakable && content !== word) reader.refuse(`a wall shares a cell: ${quoted(content)}`);
      state.cells[cell] |= terrain | (state.flareAt(cell) > 0 ? Cell.FlareFirst : 0);
    } else if (/^F[12]$/.test(word) && state.flareAt(cell) === 0) {
      state.cells[cell] |= (state.turn + Number(word[1])) << FLARE_SHIFT;
    } else if (/^B\d{1,6}[1-8]$/.test(word)) placeBomb(reader, state, cell, word);
    else if (/^\d$/.test(word) && state.position[Number(word)] === 0) {
      state.position[Number(word)] = cell;
      // Below any turn, so that whoever steps in later is listed after.
      state.arrival[Number(word)] = order - content.length;
    } else reader.refuse(`unexpected ${quoted(word)} in a cell`);
  }
}

function readRow(reader: StateReader, state: GameState, y: number): void {
  const [row] = reader.next(/^(\[.*\])$/, 'a row of cells');
  const first = state.cellAt(0, y);
  let x = 0;
  for (let at = 0; at < row.length; x++) {
    const end = row.indexOf('][', at) + 1 || row.length;
    const terrain = LIKELY_TERRAIN[keyAt(row, at)];
    if (x < state.width) {
      if (end - at === BARE_WIDTH && row.startsWith(BARE_CELLS[terrain], at)) state.cells[first + x] = terrain;
      else placeThings(reader, state, first + x, row.slice(at + 1, end - 1).trim());
    }
    at = end;
  }
  if (x !== state.width) reader.refuse(`the row has ${x} cells, not ${state.width}`);
}

/** Reads what a bot is sent, with or without `END`. The text does not tell who owns a bomb, so none has an owner. */
export function parseState(text: string): NamedState {
  const reader = new StateReader(text);
  const [turn] = reader.next(/^TURN (\d{1,6})$/, 'TURN and a number');
  const [count] = reader.next(/^PLAYER (\d+)$/, 'PLAYER and a number');
  const players = Array.from({ length: reader.within(count, MIN_PLAYERS, MAX_PLAYERS, 'PLAYER') }, (_, seat) => {
    const fields = reader.next(PLAYER_LINE, `the line of player ${seat}`);
    return Number(fields[0]) === seat ? fields : reader.refuse(`expected player ${seat}, found ${fields[0]}`);
  });
  const size = reader.next(/^BOARD (\d+) (\d+)$/, 'BOARD, its height and its width');
  const [height, width] = size.map((side) => reader.within(side, 1, MAX_SIDE, 'a side of the board'));

  const state = new GameState(width, height, players.length);
  state.turn = Number(turn);
  for (let y = 0; y < height; y++) readRow(reader, state, y);
  for (const [seat, [, , inHand, maxBombs, range, status, score]] of players.entries()) {
    state.bombsInHand[seat] = Number(inHand);
    state.maxBombs[seat] = Number(maxBombs);
    state.range[seat] = Number(range);
    state.status[seat] = status === 'Active' ? Status.Alive : STATUS_NAMES.indexOf(status as StatusName);
    state.score[seat] = Number(score);
    if (state.status[seat] === Status.Dead) state.position[seat] ||= state.cellAt(0, 0);
    else if (state.position[seat] === 0) reader.refuse(`player ${seat} is not on the board`);
  }
  return { state, names: players.map(([, name]) => name) };
}
