import { Move } from '../../src/engine/bomber/move.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import { Pool } from './pool.js';
import type { Scenario } from './scenarios.js';
import { Weights } from './weights.js';

const NEGLIGIBLE = 0.002;

/**
 * Where the opponents may be, as the expected number of them on each cell. They are taken to wander at random among
 * the moves that they can survive, knowing the bombs on the board but not those to come.
 */
export class Crowd {
  private readonly pool: Pool<Float32Array>;
  private readonly stride: number;

  constructor(like: GameState) {
    this.pool = new Pool(() => new Float32Array(like.cells.length));
    this.stride = like.offsets[Move.Down];
  }

  start(root: Scenario, state: GameState, seat: number): void {
    this.pool.reset();
    const crowd = this.pool.take().fill(0);
    for (const [other, cell] of state.position.entries()) if (other !== seat && state.isAlive(other)) crowd[cell]++;
    root.crowds.push(crowd);
  }

  at(scenario: Scenario, turn: number): Float32Array {
    const { crowds } = scenario;
    while (scenario.turn + crowds.length <= turn) {
      crowds.push(this.spread(crowds[crowds.length - 1], scenario, scenario.bit(scenario.turn + crowds.length)));
    }
    return crowds[turn - scenario.turn];
  }

  private spread(before: Float32Array, { survivable, blocked, burning }: Scenario, bit: number): Float32Array {
    const { stride } = this;
    const { inertia } = Weights;
    const after = this.pool.take().fill(0);
    for (let cell = stride; cell < before.length; cell++) {
      const count = before[cell];
      if (count < NEGLIGIBLE) continue;
      const stay = survivable[cell] & bit ? inertia : 0;
      const left = survivable[cell - 1] & ~blocked[cell - 1] & bit ? 1 : 0;
      const right = survivable[cell + 1] & ~blocked[cell + 1] & bit ? 1 : 0;
      const up = survivable[cell - stride] & ~blocked[cell - stride] & bit ? 1 : 0;
      const down = survivable[cell + stride] & ~blocked[cell + stride] & bit ? 1 : 0;
      const ways = stay + left + right + up + down;
      if (ways === 0) {
        if (!(burning[cell] & bit)) after[cell] += count;
        continue;
      }
      const share = count / ways;
      after[cell] += share * stay;
      after[cell - 1] += share * left;
      after[cell + 1] += share * right;
      after[cell - stride] += share * up;
      after[cell + stride] += share * down;
    }
    return after;
  }
}
