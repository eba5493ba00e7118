import { ReusableForecast } from '../../src/engine/bomber/forecast.js';
import { FUSE_TURNS, type GameState } from '../../src/engine/bomber/state.js';
import { Pool } from './pool.js';

const LAST_BIT = 15;

/** The forecast after one sequence of drops. Walking changes no blast, so many positions share it. */
export class Scenario extends ReusableForecast {
  id = 0;
  /** The turn that the forecast's bits count from. */
  turn = 0;
  /** Tells it from its siblings. */
  drops = 0;
  firstChild: Scenario | undefined = undefined;
  sibling: Scenario | undefined = undefined;
  /** Where the opponents may be, by turns after `turn`, as far as `Crowd` has worked it out. */
  readonly crowds: Float32Array[] = [];

  /** The forecast's bit for the position whose turn is `turn`. */
  bit(turn: number): number {
    return 1 << Math.min(turn - this.turn, LAST_BIT);
  }

  /** Whether the next fire on a cell, from the position whose turn is `turn`, is a blast of the watched seat. */
  isOurs(cell: number, turn: number): boolean {
    const coming = this.burning[cell] & -this.bit(turn + 1);
    return (this.struck[cell] & coming & -coming) !== 0;
  }

  survives(cell: number, turn: number): boolean {
    return (this.survivable[cell] & this.bit(turn)) !== 0;
  }
}

/** A forecast's bits, counted from `passed` turns later. Its last bit holds for ever. */
export function later(bits: number, passed: number): number {
  return ((bits << 16) >> 16) >> Math.min(passed, LAST_BIT);
}

export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e37_79b1);
  return mixed ^ (mixed >>> 15);
}

/** The tree of the scenarios that one search has met. */
export class Scenarios {
  private readonly pool: Pool<Scenario>;
  private readonly future: GameState;
  private watchedSeats = 0;
  private count = 0;

  constructor(like: GameState) {
    this.pool = new Pool(() => new Scenario(like.cells.length));
    this.future = like.clone();
  }

  /** Forgets the tree and starts another, which watches the blasts of `seat`. */
  root(state: GameState, seat: number): Scenario {
    this.pool.reset();
    this.count = 0;
    this.watchedSeats = 1 << seat;
    return this.create(state, 0);
  }

  /** The scenario of `state`, which is one step after a position of `parent`. */
  after(parent: Scenario, state: GameState): Scenario {
    const { bombDue, bombCell, bombRange, turn } = state;
    let drops = 0;
    for (let bomb = state.bombCount - 1; bomb >= 0 && bombDue[bomb] === turn + FUSE_TURNS; bomb--) {
      drops = (mix(mix(mix(drops, turn), bombCell[bomb]), bombRange[bomb]) >> 2) | 1;
    }
    if (drops === 0) return parent;
    for (let child = parent.firstChild; child; child = child.sibling) if (child.drops === drops) return child;
    const child = this.create(state, drops);
    child.sibling = parent.firstChild;
    parent.firstChild = child;
    return child;
  }

  private create(state: GameState, drops: number): Scenario {
    const scenario = this.pool.take().playOut(this.future.copyFrom(state), this.watchedSeats);
    scenario.id = this.count++;
    scenario.turn = state.turn;
    scenario.drops = drops;
    scenario.firstChild = undefined;
    if (scenario.crowds.length > 0) scenario.crowds.length = 0;
    return scenario;
  }
}
