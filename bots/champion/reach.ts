import { Move, WALKS } from '../../src/engine/bomber/move.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import { POWER_UPS } from './board.js';
import { later, type Scenario } from './scenarios.js';

/** The turns on which a player can end the match by a death that pays nobody, as bits. Bit 1 is the coming turn. */
export interface Exits {
  readonly fires: number;
  /** Those of them on which the fire holds a power-up, whose points still count. */
  readonly grabs: number;
}

/** Long enough to wait for a bomb and its flare, and then to step in. */
export const WALK_TURNS = 12;
const WITHIN_WALK = (2 << WALK_TURNS) - 1;
const { Left, Down } = Move;

/** Where a player can be on each of the next turns, alive. It may be a place with no way out, which serves to end the match. */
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
    const { burning, blocked } = scenario;
    const passed = now - scenario.turn;
    for (let index = 0; index < cells.length; index++) turns[cells[index]] = 0;
    cells.length = 0;
    let queued = 0;
    const arrive = (cell: number, arrivals: number): void => {
      const safe = ~later(burning[cell], passed) & WITHIN_WALK;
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

  /** The turns on which the player can step into a fire and pay nobody. */
  exits(scenario: Scenario, state: GameState): Exits {
    const { burning, blocked, struck } = scenario;
    const { turns } = this;
    const stride = this.offsets[Down];
    const passed = state.turn - scenario.turn;
    let fires = 0;
    let grabs = 0;
    for (let fire = 0; fire < scenario.fireCount; fire++) {
      const cell = scenario.fires[fire];
      const beside = turns[cell - 1] | turns[cell + 1] | turns[cell - stride] | turns[cell + stride];
      const arrivals = (turns[cell] << 1) | ((beside << 1) & ~later(blocked[cell], passed));
      // Its own blast, or what is left of any other.
      const isFree = later(struck[cell] | (burning[cell] << 1), passed) | (state.flareAt(cell) > 0 ? 1 << 1 : 0);
      const deaths = later(burning[cell], passed) & isFree & arrivals;
      fires |= deaths;
      if (state.cells[cell] & POWER_UPS) grabs |= deaths;
    }
    return { fires, grabs };
  }
}
