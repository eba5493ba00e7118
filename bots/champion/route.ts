import { FORECAST_TURNS } from '../../src/engine/bomber/forecast.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import type { Exits } from './reach.js';
import type { Scenario } from './scenarios.js';
import type { Stop } from './stops.js';
import { RaceWeights } from './weights.js';

/** The turn of a stop that is never made. */
export const NEVER = 99;
const SETTLED = FORECAST_TURNS;
const DISCOUNT = Float64Array.from({ length: NEVER + 1 }, (_, ahead) => RaceWeights.patience ** ahead);

/** Where a route has led: the position after its last stop. Its scores and exits count turns from there. */
export interface Junction {
  readonly turn: number;
  readonly state: GameState;
  readonly scenario: Scenario;
  /** By turn: the player's points, if it does nothing more. */
  readonly scores: Int32Array;
  readonly exits: Exits;
  /** The routes that are one stop longer, the most promising first. */
  readonly onward: Route[];
}

/** One player's way to farm: drops and pickups, each as soon as it can be made. Turns count from the start of the race. */
export class Route {
  /** The route without its last stop; nothing if that is its first. */
  readonly before: Route | undefined;
  /** Nothing for a route that ends by waiting. */
  readonly stop: Stop | undefined;
  readonly stopCount: number;
  /** Where the player sets out from for the last stop. */
  readonly from: Junction;
  /** The exits that it can turn to, until it has made that stop. */
  readonly fires: number;
  readonly grabs: number;
  /** The turn of that stop, the turn that pays it, and its points. */
  readonly turn: number;
  readonly due: number;
  readonly points: number;
  /** What all its stops are worth in the long run, in points of now. */
  readonly worth: number;
  /** The board's cell of the power-up that its last stop takes, or 0. */
  readonly prize: number;
  /** Worked out only if the search gets that far. Null when the player would not survive. */
  junction: Junction | null | undefined = undefined;

  constructor(before: Route | undefined, from: Junction, stop: Stop | undefined, prize: number, exits: Exits) {
    const start = from.turn;
    this.before = before;
    this.stop = stop;
    this.stopCount = (before?.stopCount ?? 0) + 1;
    this.from = from;
    this.fires = exits.fires;
    this.grabs = exits.grabs;
    this.turn = stop ? start + stop.turns : NEVER;
    this.due = stop ? start + stop.due : NEVER;
    this.points = stop?.points ?? 0;
    this.worth = (before?.worth ?? from.scores[SETTLED]) + (stop?.worth ?? 0) * DISCOUNT[this.turn];
    this.prize = prize;
  }

  /** The player's points on a turn, if it gives up the last stop. */
  scoreWithoutStop(turn: number): number {
    return this.from.scores[Math.min(turn - this.from.turn, SETTLED)];
  }

  scoreOn(turn: number): number {
    return this.scoreWithoutStop(turn) + (turn >= this.due ? this.points : 0);
  }

  /** Whether it takes the power-up that `other` is going for, and sooner. */
  forestalls(other: Route): boolean {
    return (this.prize === other.prize && this.turn < other.turn) || (this.before?.forestalls(other) ?? false);
  }
}
