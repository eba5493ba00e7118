import { type BomberMap, requireSeats } from './map.js';
import type { Move } from './move.js';

/** The flags of a cell. A power-up flag beside `Breakable` is what the wall hides. */
export const Cell = {
  BombUp: 1,
  PowerUp: 2,
  Breakable: 4,
  Solid: 8,
  Bomb: 16,
  /** The flare came before the power-up, which is the order that the protocol lists them in. */
  FlareFirst: 32,
} as const;

/** Above its flags, a cell holds the turn on which its flare is gone, so flares age at no cost. */
export const FLARE_SHIFT = 8;
export const FLARE_TURNS = 2;
export const FUSE_TURNS = 8;

export const Status = { Alive: 0, Offline: 1, Dead: 2 } as const;
export const STATUS_NAMES = ['Alive', 'Offline', 'Dead'] as const;
export type StatusName = (typeof STATUS_NAMES)[number];

const BLOCKING = Cell.Breakable | Cell.Solid | Cell.Bomb;
const PLAYER_FIELDS = 7;
const BOMB_FIELDS = 4;

/**
 * A position. Every array is a view of one buffer, so `copyFrom` is one block copy. A cell is an index into `cells`,
 * which has a solid border, so no move or blast needs a bounds check.
 */
export class GameState {
  /** The turn about to be played. */
  turn = 0;
  bombCount = 0;
  readonly width: number;
  readonly height: number;
  readonly players: number;
  readonly cells: Int32Array;
  /** By `Move`: what it adds to a cell. */
  readonly offsets: Int32Array;

  // By seat.
  readonly position: Int32Array;
  readonly status: Int32Array;
  readonly score: Int32Array;
  readonly bombsInHand: Int32Array;
  readonly maxBombs: Int32Array;
  readonly range: Int32Array;
  /** Orders the players of one cell; with equal values, the lower seat came first. */
  readonly arrival: Int32Array;

  // By bomb, up to `bombCount`.
  readonly bombCell: Int32Array;
  /** Its count is `bombDue - turn`. */
  readonly bombDue: Int32Array;
  readonly bombRange: Int32Array;
  /** A bit for each owning seat; 0 when the owners are not known. */
  readonly bombOwners: Int32Array;

  private readonly data: Int32Array;

  /** An empty floor, with the players not yet placed. */
  constructor(width: number, height: number, players: number) {
    this.width = width;
    this.height = height;
    this.players = players;
    const stride = width + 1;
    const cellCount = stride * (height + 2);
    // Each player drops at most one bomb a turn.
    const bombLimit = players * FUSE_TURNS;
    const data = new Int32Array(cellCount + players * PLAYER_FIELDS + bombLimit * BOMB_FIELDS);
    const { buffer } = data;
    let used = 0;
    const next = (length: number): Int32Array => {
      used += length;
      return new Int32Array(buffer, (used - length) * Int32Array.BYTES_PER_ELEMENT, length);
    };
    this.data = data;
    this.offsets = Int32Array.of(0, -1, 1, -stride, stride, 0, 0);
    this.cells = next(cellCount).fill(Cell.Solid);
    for (let y = 0; y < height; y++) this.cells.fill(0, this.cellAt(0, y), this.cellAt(width, y));
    this.position = next(players);
    this.status = next(players);
    this.score = next(players);
    this.bombsInHand = next(players).fill(1);
    this.maxBombs = next(players).fill(1);
    this.range = next(players).fill(1);
    this.arrival = next(players);
    this.bombCell = next(bombLimit);
    this.bombDue = next(bombLimit);
    this.bombRange = next(bombLimit);
    this.bombOwners = next(bombLimit);
  }

  /** The fast copy, for a search that keeps a pool of clones. `source` must be of the same match. */
  copyFrom(source: GameState): this {
    this.data.set(source.data);
    this.turn = source.turn;
    this.bombCount = source.bombCount;
    return this;
  }

  clone(): GameState {
    return new GameState(this.width, this.height, this.players).copyFrom(this);
  }

  /** A copy, made in `spare` when that has the same board size and seats. */
  copyInto(spare: GameState | undefined): GameState {
    const fits = spare?.width === this.width && spare.height === this.height && spare.players === this.players;
    return fits ? spare.copyFrom(this) : this.clone();
  }

  cellAt(x: number, y: number): number {
    return (y + 1) * (this.width + 1) + x;
  }

  xOf(cell: number): number {
    return cell % (this.width + 1);
  }

  yOf(cell: number): number {
    return Math.floor(cell / (this.width + 1)) - 1;
  }

  /** Where a move from `cell` ends, as the board stands. */
  destination(cell: number, move: Move): number {
    const target = cell + this.offsets[move];
    return this.cells[target] & BLOCKING ? cell : target;
  }

  /** 2, 1, or 0 for none. */
  flareAt(cell: number): number {
    return Math.max(0, (this.cells[cell] >> FLARE_SHIFT) - this.turn);
  }

  /** The index of the bomb on a cell, or -1. */
  bombAt(cell: number): number {
    for (let bomb = 0; bomb < this.bombCount; bomb++) if (this.bombCell[bomb] === cell) return bomb;
    return -1;
  }

  /** The seats on a cell, in the order they arrived. */
  playersAt(cell: number): number[] {
    const seats: number[] = [];
    for (let seat = 0; seat < this.players; seat++) {
      if (this.position[seat] === cell && this.status[seat] !== Status.Dead) seats.push(seat);
    }
    return seats.length > 1 ? seats.sort((a, b) => this.arrival[a] - this.arrival[b]) : seats;
  }

  isAlive(seat: number): boolean {
    return this.status[seat] === Status.Alive;
  }

  /** At most one player is `Alive`. The turn limit is the referee's to apply. */
  isOver(): boolean {
    let alive = 0;
    for (let seat = 0; seat < this.players; seat++) if (this.isAlive(seat)) alive++;
    return alive <= 1;
  }
}

export function addBomb(state: GameState, cell: number, count: number, range: number, owners: number): void {
  const bomb = state.bombCount++;
  state.bombCell[bomb] = cell;
  state.bombDue[bomb] = state.turn + count;
  state.bombRange[bomb] = range;
  state.bombOwners[bomb] = owners;
  state.cells[cell] |= Cell.Bomb;
}

/** The seats in a mask of owners. */
export function seatsIn(mask: number): number[] {
  const seats: number[] = [];
  for (let seat = 0; mask >> seat > 0; seat++) if ((mask >> seat) & 1) seats.push(seat);
  return seats;
}

const MAP_CELLS: Record<string, number> = {
  '#': Cell.Solid,
  X: Cell.Breakable,
  B: Cell.Breakable | Cell.BombUp,
  P: Cell.Breakable | Cell.PowerUp,
};

export function startState(map: BomberMap, players: number): GameState {
  requireSeats(map, players);
  const state = new GameState(map.rows[0].length, map.rows.length, players);
  for (const [y, row] of map.rows.entries()) {
    for (const [x, character] of [...row].entries()) {
      state.cells[state.cellAt(x, y)] = MAP_CELLS[character] ?? 0;
      if (Number(character) < players) state.position[Number(character)] = state.cellAt(x, y);
    }
  }
  return state;
}

/** The walls and players of a position, as a map. */
export function mapOf(state: GameState, name: string): BomberMap {
  const characterAt = (cell: number): string =>
    String(
      state.playersAt(cell)[0] ?? Object.keys(MAP_CELLS).find((key) => MAP_CELLS[key] === state.cells[cell]) ?? '.',
    );
  const rowAt = (y: number): string =>
    Array.from({ length: state.width }, (_, x) => characterAt(state.cellAt(x, y))).join('');
  return { name, rows: Array.from({ length: state.height }, (_, y) => rowAt(y)) };
}
