import type { Point } from '../../src/engine/bomber/drawing.js';
import { addBomb, GameState, Status } from '../../src/engine/bomber/state.js';

/** Wide enough that no escape from a bomb, which has eight turns, reaches the edge. */
const SIDE = 25;

/** The part of the board around a seat, so that a search costs the same on any map. Usually that is the whole board. */
export class Window {
  /** The players outside it count as dead. */
  readonly state: GameState;
  readonly board: GameState;
  private readonly left: number;
  private readonly top: number;

  constructor(board: GameState, seat: number) {
    const state = new GameState(Math.min(board.width, SIDE), Math.min(board.height, SIDE), board.players);
    const startOf = (centre: number, spare: number): number => Math.max(0, Math.min(centre - (SIDE >> 1), spare));
    this.state = state;
    this.board = board;
    this.left = startOf(board.xOf(board.position[seat]), board.width - state.width);
    this.top = startOf(board.yOf(board.position[seat]), board.height - state.height);
    state.turn = board.turn;
    this.crop(board.cells, state.cells);
    for (const field of ['status', 'score', 'bombsInHand', 'maxBombs', 'range'] as const)
      state[field].set(board[field]);
    for (const [player, position] of board.position.entries()) {
      const cell = this.inner(position);
      state.position[player] = cell ?? state.cellAt(0, 0);
      if (cell === undefined) state.status[player] = Status.Dead;
    }
    for (let bomb = 0; bomb < board.bombCount; bomb++) {
      const cell = this.inner(board.bombCell[bomb]);
      if (cell) addBomb(state, cell, board.bombDue[bomb] - board.turn, board.bombRange[bomb], board.bombOwners[bomb]);
    }
  }

  /** Copies the window's share of an array by cell. */
  crop<T extends Int32Array | Float32Array>(whole: T, part: T): T {
    const { state, board } = this;
    for (let y = 0; y < state.height; y++) {
      const start = board.cellAt(this.left, this.top + y);
      part.set(whole.subarray(start, start + state.width), state.cellAt(0, y));
    }
    return part;
  }

  /** A cell of the window, as the board's column and row. */
  pointOf(cell: number): Point {
    return { x: this.left + this.state.xOf(cell), y: this.top + this.state.yOf(cell) };
  }

  /** A cell of the window, as the board's. */
  outer(cell: number): number {
    return this.board.cellAt(this.left + this.state.xOf(cell), this.top + this.state.yOf(cell));
  }

  private inner(cell: number): number | undefined {
    const { state, board } = this;
    const [x, y] = [board.xOf(cell) - this.left, board.yOf(cell) - this.top];
    return x >= 0 && x < state.width && y >= 0 && y < state.height ? state.cellAt(x, y) : undefined;
  }
}
