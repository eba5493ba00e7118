// The library for bot authors. Its types show only what docs/library.md promises, so the engine's layout stays free.
import { playGames } from '../bots/loop.js';
import { type Drawing, type DrawingColour, formatDrawing, type Point } from './engine/bomber/drawing.js';
import * as blasts from './engine/bomber/forecast.js';
import type { Move } from './engine/bomber/move.js';
import { parseState as parseEngineState } from './engine/bomber/parse-state.js';
import { type GameState as EngineState, Cell as FLAGS } from './engine/bomber/state.js';
import { step as stepEngine } from './engine/bomber/turn.js';

export { Move, WALKS } from './engine/bomber/move.js';
export { Status } from './engine/bomber/state.js';

type Column = ArrayLike<number> & Iterable<number>;

/** A position. It comes from `runBot`, `parseState` or `clone`, and only `step` and `copyFrom` change it. */
export interface GameState {
  /** The turn about to be played. */
  readonly turn: number;
  readonly width: number;
  readonly height: number;
  readonly players: number;
  /** By cell: test it with the flags of `Cell`. */
  readonly cells: Column;

  /** By seat: its cell. */
  readonly position: Column;
  /** By seat: a `Status`. */
  readonly status: Column;
  readonly score: Column;
  readonly bombsInHand: Column;
  readonly maxBombs: Column;
  readonly range: Column;

  /** The lists by bomb hold only up to here. */
  readonly bombCount: number;
  readonly bombCell: Column;
  /** By bomb: its count is `bombDue - turn`. */
  readonly bombDue: Column;
  readonly bombRange: Column;
  /** By bomb: a bit for each owning seat; 0 when the owners are not known. */
  readonly bombOwners: Column;

  cellAt(x: number, y: number): number;
  xOf(cell: number): number;
  yOf(cell: number): number;
  /** Where a move from `cell` ends, as the board stands. */
  destination(cell: number, move: Move): number;
  /** 2, 1, or 0 for none. */
  flareAt(cell: number): number;
  isAlive(seat: number): boolean;
  /** At most one player is alive. */
  isOver(): boolean;
  clone(): GameState;
  /** The fast copy, into a clone that a search keeps. `source` must be of the same match. */
  copyFrom(source: GameState): GameState;
}

/** What the bombs on the board will do if nobody drops another. */
export interface Forecast {
  /** By cell: a bit for each turn at whose end a player there dies. Bit 1 is the turn about to be played. */
  readonly burning: Column;
}

/** The flags of a cell. A power-up flag beside `Breakable` is what the wall hides. */
export const Cell: Readonly<Record<'Solid' | 'Breakable' | 'Bomb' | 'BombUp' | 'PowerUp', number>> = FLAGS;

/** Plays over standard input and output until the input ends. `name` finds the seat when no referee set it. */
export function runBot(strategy: (state: GameState, seat: number) => Move, name?: string): Promise<void> {
  return playGames(() => (state, seat) => ({ move: strategy(state, seat) }), name);
}

/** Reads what a bot is sent, with or without `END`. The text does not tell who owns a bomb, so none has an owner. */
export function parseState(text: string): { readonly state: GameState; readonly names: readonly string[] } {
  return parseEngineState(text);
}

/** Plays one turn in place. `moves` is by seat; those of players who are out are ignored. */
export function step(state: GameState, moves: ArrayLike<number>): void {
  for (let seat = 0; seat < state.players; seat++) {
    if ((state as EngineState).offsets[moves[seat]] === undefined) {
      throw new RangeError(`step needs a Move for each of ${state.players} seats, and seat ${seat} has ${moves[seat]}`);
    }
  }
  stepEngine(state as EngineState, moves);
}

export function forecastBlasts(state: GameState): Forecast {
  return blasts.forecastBlasts(state as EngineState);
}

/** In how many turns a cell first burns, from 1; 0 when it will not. */
export function turnsUntilFire(forecast: Forecast, cell: number): number {
  return blasts.turnsUntilFire(forecast as blasts.Forecast, cell);
}

/** Whether a player who ends the coming turn on `cell` has a way to outlive every forecast blast. */
export function isSurvivable(forecast: Forecast, cell: number): boolean {
  return blasts.isSurvivable(forecast as blasts.Forecast, cell);
}

export type Colour = DrawingColour;

function draw(drawing: Drawing): void {
  console.log(formatDrawing(drawing));
}

function pointOf(state: GameState, cell: number): Point {
  return { x: state.xOf(cell), y: state.yOf(cell) };
}

/** Marks a cell on the dashboard's board, for this turn. */
export function drawMark(state: GameState, cell: number, colour?: Colour, text?: string): void {
  draw({ type: 'mark', at: pointOf(state, cell), colour, text });
}

/** Draws a walk through `cells`, for this turn. */
export function drawPath(state: GameState, cells: Iterable<number>, colour?: Colour): void {
  draw({ type: 'path', cells: Array.from(cells, (cell) => pointOf(state, cell)), colour });
}

/** Shades the board by a number for each cell, for this turn. A cell with no finite number is left as it is. */
export function drawHeat(state: GameState, valueAt: (cell: number) => number | undefined): void {
  for (let y = 0; y < state.height; y++) {
    const values = Array.from({ length: state.width }, (_, x) => valueAt(state.cellAt(x, y)) ?? null);
    if (values.some(Number.isFinite)) draw({ type: 'heat', y, values });
  }
}

/** Adds this turn's value to the chart called `name`. */
export function drawPlot(name: string, value: number): void {
  draw({ type: 'plot', name, value });
}
