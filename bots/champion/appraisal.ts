import { Points } from '../../src/engine/bomber/events.js';
import { FORECAST_TURNS } from '../../src/engine/bomber/forecast.js';
import { Cell, FLARE_SHIFT, type GameState, Status } from '../../src/engine/bomber/state.js';
import { distancesFrom, opponentsOf, POWER_UPS } from './board.js';
import type { Scenario } from './scenarios.js';
import { leadOf, type Stakes } from './stakes.js';
import { Effort, Weights } from './weights.js';

/** The first thing that a plan gains. */
export interface Aim {
  readonly kind: 'Bomb+' | 'Power+' | 'walls' | 'trap' | 'pressure' | 'fire';
  /** The walls, or the opponents that the trap is expected to catch. */
  readonly amount: number;
  readonly cell: number;
  /** The turn of the move that gains it. */
  readonly turn: number;
}

// V8 folds a module's own constants into the code, but reads an imported one at every use.
const { Breakable } = Cell;
const HIDDEN = POWER_UPS;
/** Below this chance of a catch, a drop is not reported as a trap. */
const SMALLEST_TRAP = 0.1;
/** An opponent this many turns behind us halves the gain of denying it a power-up. */
const DENIAL_TURNS = 4;
const DISCOUNT = Float64Array.from(
  { length: Effort.beamDepth + FORECAST_TURNS },
  (_, ahead) => Weights.patience ** ahead,
);

/** What things are worth to one seat, in points of now. */
export class Appraisal {
  /** By turns from now: what a point is worth then. */
  readonly discount: Float64Array;
  private readonly seat: number;
  private readonly now: number;
  private readonly stakes: Stakes;
  private readonly taste: Float32Array;
  private readonly opponentSteps: Uint16Array;
  /** The cells of offline players, who cannot run. */
  private readonly sitters: number[];
  // What the latest `drop` added.
  private walls = 0;
  private caught = 0;
  private deaths = 0;

  constructor(state: GameState, seat: number, root: Scenario, stakes: Stakes, taste: Float32Array) {
    // A stalled match ends as it stands, so without the lead the next points must come in time.
    const stall = leadOf(state, seat) > 0 ? Number.POSITIVE_INFINITY : stakes.quietTurnsLeft;
    this.discount = DISCOUNT.map((share, ahead) => (ahead > stall ? Weights.afterStall * share : share));
    this.discount.fill(0, stakes.turnsLeft + 1);
    this.taste = taste;
    this.seat = seat;
    this.now = state.turn;
    this.stakes = stakes;
    this.opponentSteps = distancesFrom(
      state,
      opponentsOf(state, seat).map((other) => state.position[other]),
      (cell) => (state.cells[cell] & Breakable) !== 0 && root.burning[cell] === 0,
    );
    this.sitters = [...state.position].filter((_, other) => state.status[other] === Status.Offline);
  }

  /** Stepping from `state` onto the power-up on `cell`. */
  pickup(state: GameState, cell: number): number {
    const { seat, now } = this;
    const content = state.cells[cell];
    const use =
      content & Cell.BombUp ? Weights.extraBomb / state.maxBombs[seat] : Weights.extraRange / state.range[seat];
    const late = state.turn + 1 - Math.max(now + this.opponentSteps[cell], content >> FLARE_SHIFT);
    const share =
      late > 0 ? Math.max(Weights.lateFloor, Weights.lateness ** late) : 1 + Weights.denial / (1 - late / DENIAL_TURNS);
    return (Points.PowerUp + use) * share * this.discount[state.turn - now];
  }

  /** The drop that has just led to `state`, and from one scenario to the other. */
  drop(state: GameState, before: Scenario, after: Scenario, crowd: Float32Array): number {
    this.walls = 0;
    this.caught = 0;
    this.deaths = 0;
    const { now, discount } = this;
    const gain = this.blasts(state, after, crowd, 1) - this.blasts(state, before, crowd, -1);
    // A wary opponent walks out of most traps that a wanderer would be caught in, but not out of a sure one.
    const { credulity } = this.stakes;
    const sureness = Math.min(1, Math.max(0, this.caught)) * Weights.foresight ** (state.turn - now - 1);
    const deaths = this.deaths * (credulity + (1 - credulity) * sureness);
    return gain + (deaths - Weights.dropCost) * discount[state.turn - now];
  }

  /** What the latest `drop` was for. */
  aimOfDrop(cell: number, turn: number): Aim {
    const { walls, caught } = this;
    if (caught > SMALLEST_TRAP * Math.max(1, walls)) return { kind: 'trap', amount: caught, cell, turn };
    return { kind: walls > 0 ? 'walls' : 'pressure', amount: walls, cell, turn };
  }

  /** The blasts still to come in `state`. What they break and catch is tallied with `sign`. */
  private blasts(state: GameState, scenario: Scenario, crowd: Float32Array, sign: number): number {
    const { fires, fireCount, burning, struck, survivable } = scenario;
    const { cells } = state;
    const { discount, stakes, taste, opponentSteps } = this;
    const present = scenario.bit(state.turn);
    const offset = scenario.turn - this.now;
    const soon = discount[state.turn - this.now];
    let worth = 0;
    for (let fire = 0; fire < fireCount; fire++) {
      const cell = fires[fire];
      const coming = burning[cell] & -(present << 1);
      const first = coming & -coming;
      if (first === 0) continue;
      const isOurs = (struck[cell] & first) !== 0;
      if (cells[cell] & Breakable) {
        if (!isOurs) continue;
        const ahead = offset + 31 - Math.clz32(first);
        const reveal = opponentSteps[cell] <= ahead ? Weights.contestedReveal : Weights.reveal;
        worth += (Weights.wall + (cells[cell] & HIDDEN ? reveal : 0)) * taste[cell] * discount[ahead];
        this.walls += sign;
      } else if (!(survivable[cell] & present)) {
        this.deaths += sign * crowd[cell] * (isOurs ? stakes.kill : stakes.removal);
        this.caught += sign * crowd[cell];
      } else if (isOurs) worth += crowd[cell] * Weights.pressure * soon;
    }
    for (const cell of this.sitters) {
      const first = burning[cell] & -burning[cell];
      const hasBurned = cells[cell] >> FLARE_SHIFT > this.now;
      if (hasBurned || !(struck[cell] & first)) continue;
      worth += Points.Kill * discount[offset + 31 - Math.clz32(first)];
      this.caught += sign;
    }
    return worth;
  }
}
