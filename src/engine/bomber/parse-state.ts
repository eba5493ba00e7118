import { InputError } from '../errors.js';
import { quoted } from '../text.js';
import { MAX_PLAYERS, MAX_SIDE, MIN_PLAYERS } from './map.js';
import { TERRAIN_WORDS } from './protocol.js';
import { addBomb, Cell, FLARE_SHIFT, GameState, STATUS_NAMES, Status, type StatusName } from './state.js';

export interface NamedState {
  readonly state: GameState;
  readonly names: readonly string[];
}

const TERRAIN_OF = new Map(Object.entries(TERRAIN_WORDS).map(([flags, word]) => [word, Number(flags)]));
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
  const withSameCount = state.bombDue.subarray(0, state.bombCount).filter((due) => due === state.turn + count).length;
  if (state.bombCount === state.bombCell.length || (count > 1 && withSameCount === state.players)) {
    reader.refuse('more bombs than the players can have dropped');
  }
  if (state.cells[cell] & Cell.Bomb) reader.refuse('two bombs in one cell');
  addBomb(state, cell, count, Number(word.slice(1, -1)), 0);
}

function placeThings(reader: StateReader, state: GameState, cell: number, content: string): void {
  for (const [order, word] of content.split(';').entries()) {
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
  for (let y = 0; y < height; y++) {
    const contents = reader.next(/^\[(.*)\]$/, 'a row of cells')[0].split('][');
    if (contents.length !== width) reader.refuse(`the row has ${contents.length} cells, not ${width}`);
    for (const [x, padded] of contents.entries()) {
      const content = padded.trim();
      if (content !== '') placeThings(reader, state, state.cellAt(x, y), content);
    }
  }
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
