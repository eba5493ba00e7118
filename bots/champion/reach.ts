import { Move, WALKS } from '../../src/engine/bomber/move.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import type { Scenario } from './scenarios.js';

/** Long enough to wait for a bomb and its flare, and then to step in. */
export const WALK_TURNS = 12;
const WITHIN_WALK = (2 << WALK_TURNS) - 1;
const { Left, Down } = Move;

/** A forecast's bits, counted from `passed` turns later. Its last bit holds for ever. */
function later(bits: number, passed: number): number {
  return ((bits << 16) >> 16) >> passed;
}

/** Where a player can be on each of the next turns, and still survive. */
export class Reach {
  /** The cells that it gets to at some time, the nearer ones first. */
  readonly cells: number[] = [];
  /** By cell: a bit for each turn from now at whose end it can be there. Bit 0 is now. */
  readonly turns: Uint16Array;
  private readonly queue: number[] = [];
  private readonly offsets: Int32Array;

  constructor(like: GameState) {
    this.turns = new Uint16Array(like.cells.length);
    this.offsets = like.offsets;
  }

  /** The player is on `start` in `wait` turns from the turn `now`. All turns spread at once, as bits. */
  explore(scenario: Scenario, start: number, now: number, wait = 0): this {
    const { cells, turns, queue, offsets } = this;
    const { survivable, blocked } = scenario;
    const passed = Math.min(now - scenario.turn, 15);
    for (let index = 0; index < cells.length; index++) turns[cells[index]] = 0;
    cells.length = 0;
    let queued = 0;
    const arrive = (cell: number, arrivals: number): void => {
      const safe = later(survivable[cell], passed) & WITHIN_WALK;
      const fresh = arrivals & safe & ~turns[cell];
      if (fresh === 0) return;
      if (turns[cell] === 0) cells.push(cell);
      // It can stay while the cell is safe: the carry of the sum runs through just those bits.
      turns[cell] |= fresh | (safe & ((safe + fresh) ^ safe));
      queue[queued++] = cell;
    };
    arrive(start, 1 << wait);
    for (let done = 0; done < queued; done++) {
      const from = queue[done];
      for (let direction: number = Left; direction <= Down; direction++) {
        const to = from + offsets[direction];
        if (blocked[to] !== 0xffff) arrive(to, (turns[from] << 1) & ~later(blocked[to], passed));
      }
    }
    return this;
  }

  /** The cells of a walk that is on `cell` in `ahead` turns, without the one that it starts from. */
  walkTo(cell: number, ahead: number): number[] {
    if (ahead === 0) return [];
    const from = WALKS.map((walk) => cell - this.offsets[walk]).find((from) => (this.turns[from] >> (ahead - 1)) & 1);
    return [...this.walkTo(from ?? cell, ahead - 1), cell];
  }

  /** A bit for each turn on which the player can step into a fire and pay nobody. `scenario` must start now. */
  exits({ burning, blocked, struck }: Scenario): number {
    let exits = 0;
    for (const from of this.cells) {
      for (const walk of WALKS) {
        const to = from + this.offsets[walk];
        const isFree = struck[to] | (burning[to] << 1);
        exits |= burning[to] & isFree & (to === from ? -1 : ~blocked[to]) & (this.turns[from] << 1);
      }
    }
    return exits;
  }
}
