import { Points } from '../../src/engine/bomber/events.js';
import { Cell, FLARE_SHIFT, type GameState, Status } from '../../src/engine/bomber/state.js';
import { distancesFrom, opponentsOf, POWER_UPS } from './board.js';
import type { Scenario } from './scenarios.js';
import { Weights } from './weights.js';

/** What the blasts of a scenario are expected to bring, in points of now. */
export class Haul {
  walls = 0;
  kills = 0;
  pressure = 0;

  total(): number {
    return this.walls + this.kills + this.pressure;
  }
}

/** What things are worth to one seat on one turn. */
export class Appraisal {
  /** By turns from now: what a point is worth then. */
  readonly discount: Float64Array = Float64Array.from({ length: 64 }, (_, ahead) => Weights.patience ** ahead);
  private readonly seat: number;
  private readonly now: number;
  private readonly opponentSteps: Uint16Array;
  /** Offline players, who cannot run. */
  private readonly sitters: number[];
  private readonly unpaidDeath: number;

  constructor(state: GameState, seat: number, root: Scenario, unpaidDeath: number) {
    this.seat = seat;
    this.now = state.turn;
    this.unpaidDeath = unpaidDeath;
    this.opponentSteps = distancesFrom(
      state,
      opponentsOf(state, seat).map((other) => state.position[other]),
      (cell) => (state.cells[cell] & Cell.Breakable) !== 0 && root.burning[cell] === 0,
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
    const chance = late <= 0 ? 1 : Math.max(Weights.lateFloor, Weights.lateness ** late);
    return (Points.PowerUp + use) * chance * this.discount[state.turn - now];
  }

  /** The blasts that are still to come in `state`. */
  haul(state: GameState, scenario: Scenario, crowd: Float32Array, haul: Haul): Haul {
    const { fires, fireCount, burning, struck, survivable } = scenario;
    const { cells } = state;
    const { discount } = this;
    const present = scenario.bit(state.turn);
    const offset = scenario.turn - this.now;
    let walls = 0;
    let kills = 0;
    let pressure = 0;
    for (let fire = 0; fire < fireCount; fire++) {
      const cell = fires[fire];
      const coming = burning[cell] & -(present << 1);
      const first = coming & -coming;
      if (first === 0) continue;
      const isOurs = (struck[cell] & first) !== 0;
      if (cells[cell] & Cell.Breakable) {
        const worth = Points.Wall + (cells[cell] & POWER_UPS ? Weights.reveal : 0);
        if (isOurs) walls += worth * discount[offset + 31 - Math.clz32(first)];
      } else if (!(survivable[cell] & present)) kills += crowd[cell] * (isOurs ? Weights.kill : this.unpaidDeath);
      else if (isOurs) pressure += crowd[cell];
    }
    const soon = discount[state.turn - this.now];
    kills *= soon;
    for (const cell of this.sitters) {
      const first = burning[cell] & -burning[cell];
      const isStanding = cells[cell] >> FLARE_SHIFT <= this.now;
      if (isStanding && struck[cell] & first) kills += Points.Kill * discount[offset + 31 - Math.clz32(first)];
    }
    haul.walls = walls;
    haul.kills = kills;
    haul.pressure = pressure * Weights.pressure * soon;
    return haul;
  }
}
