import { progressOf } from '../../src/engine/bomber/match.js';
import type { GameState } from '../../src/engine/bomber/state.js';

/** Counts down to the end of a match in which nobody scores or goes out, as the referee does. */
export class StallClock {
  private readonly stall: number;
  private progress = -1;
  private quietSince = 0;

  constructor(stall: number) {
    this.stall = stall;
  }

  /** It must see every turn's position. */
  turnsLeftIn(state: GameState): number {
    const quietTurns = state.turn - this.quietSince;
    // A position that no such match can be in starts the count again.
    if (progressOf(state) !== this.progress || quietTurns < 0 || quietTurns >= this.stall) this.quietSince = state.turn;
    this.progress = progressOf(state);
    return this.quietSince + this.stall - state.turn;
  }
}
