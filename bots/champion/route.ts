import { Points } from '../../src/engine/bomber/events.js';
import { Cell, type GameState } from '../../src/engine/bomber/state.js';
import { gap, lowestBit } from './board.js';
import type { Scenario } from './scenarios.js';
import type { Stop } from './stops.js';
import { RaceWeights } from './weights.js';

/** So that a set of turns is one small integer. */
export const RACE_TURNS = 29;
const WITHIN_RACE = 2 ** (RACE_TURNS + 1) - 1;
const DISCOUNT = Array.from({ length: RACE_TURNS + 1 }, (_, ahead) => RaceWeights.patience ** ahead);

/** One player's way to farm, alone: a list of drops and pickups, each as soon as it can be made. */
export class Route {
  /** The route without its last stop. The empty route has neither. */
  readonly before: Route | undefined;
  readonly stop: Stop | undefined;
  readonly firstStop: Stop | undefined;
  /** The turns from now to its last stop, and the position and forecast then. */
  readonly ahead: number;
  readonly state: GameState;
  readonly scenario: Scenario;
  /** By turns from now: the player's points. */
  readonly scores: number[];
  /** A bit for each turn from now on which the player can end the match, by dying in its own fire. */
  readonly exits: number;
  /** What its stops are worth in the long run, in points of now. */
  readonly worth: number;

  constructor(seat: number, state: GameState, scenario: Scenario, before?: Route, stop?: Stop) {
    const ahead = (before?.ahead ?? 0) + (stop?.turns ?? 0);
    const scores = before ? before.scores.slice() : Array.from(DISCOUNT, () => 0);
    for (let turn = ahead; turn <= RACE_TURNS; turn++) scores[turn] = state.score[seat];
    let exits = (before?.exits ?? 0) & ((2 << ahead) - 1);
    if (stop?.kind === 'grab') exits |= 1 << ahead;
    const { fires, fireCount, burning, struck } = scenario;
    const start = scenario.turn - (state.turn - ahead);
    for (let fire = 0; fire < fireCount; fire++) {
      const cell = fires[fire];
      const blasts = (struck[cell] << start) & WITHIN_RACE;
      if (blasts === 0) continue;
      if (!(state.cells[cell] & Cell.Breakable)) {
        const arrival = ahead + Math.max(1, gap(state, state.position[seat], cell));
        if (arrival <= RACE_TURNS) exits |= (blasts | (blasts << 1)) & WITHIN_RACE & -(1 << arrival);
      } else if (lowestBit(struck[cell]) === lowestBit(burning[cell])) {
        for (let turn = lowestBit(blasts); turn <= RACE_TURNS; turn++) scores[turn] += Points.Wall;
      }
    }
    this.before = before;
    this.stop = stop;
    this.firstStop = before?.firstStop ?? stop;
    this.ahead = ahead;
    this.state = state;
    this.scenario = scenario;
    this.scores = scores;
    this.exits = exits;
    this.worth = (before?.worth ?? 0) + (stop?.worth ?? 0) * DISCOUNT[ahead];
  }

  stops(): Stop[] {
    return this.before && this.stop ? [...this.before.stops(), this.stop] : [];
  }
}
