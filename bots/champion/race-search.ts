import { Points } from '../../src/engine/bomber/events.js';
import { FUSE_TURNS } from '../../src/engine/bomber/state.js';
import { lowestBit } from './board.js';
import type { Budget } from './budget.js';
import { NEVER, type Route } from './route.js';
import type { RouteTree } from './route-tree.js';
import { RaceWeights } from './weights.js';

/** The last two players, each of whom can end the match by dying, and will once it leads. */
export interface Race {
  readonly ours: RouteTree;
  readonly theirs: RouteTree;
  /** The points of the two now. */
  readonly ourScore: number;
  readonly theirScore: number;
  /** The most points of a player who is out. Ending the match at or below them wins nothing. */
  readonly scoreToBeat: number;
  /** Until the turn limit, and until the match stalls if nobody scores. */
  readonly turnsLeft: number;
  readonly quietTurnsLeft: number;
}

const GRAB = Points.PowerUp;
/** So that a set of turns is one small integer. */
const WIDEST = 29;
/** By turns from now: how far a win or a loss then is believed. */
const CERTAINTY = Float64Array.from(
  { length: NEVER + 1 },
  (_, turn) => RaceWeights.certainty * RaceWeights.trust ** turn,
);

function bitFor(turns: number): number {
  return turns > 0 && turns <= WIDEST ? 1 << turns : 0;
}

/** A route's exits, counted from `now`. The blast of its last stop is one too. */
function firesAfter({ fires, from, prize, due }: Route, now: number): number {
  return (fires >> Math.min(now - from.turn, WIDEST)) | (prize === 0 ? bitFor(due - now) : 0);
}

/** Each tree counts on every power-up, but only the first to come gets it: what a route's last stop misses by `turn`. */
function missedBy(route: Route, other: Route, turn: number): number {
  return route.prize !== 0 && turn >= route.turn && other.forestalls(route) ? GRAB : 0;
}

/** The points that a player would end the match with, by an exit on that turn. */
function exitScore(route: Route, turn: number): number {
  const score = turn > route.turn ? route.scoreOn(turn) : route.scoreWithoutStop(turn);
  return route.grabs & bitFor(turn - route.from.turn) ? score + GRAB : score;
}

/**
 * Minimax over both players' routes. A move is a whole stop, and whoever completes one first chooses next. Values run
 * from -1, a sure loss for us, to 1.
 */
export class RaceSearch {
  private readonly race: Race;
  private readonly budget: Budget;
  private horizon = 0;
  /** What `firstEnding` found: 1 for our win, -1 for our loss. */
  private result = 0;

  constructor(race: Race, budget: Budget) {
    this.race = race;
    this.budget = budget;
  }

  /** When the two set out on these routes. Stops up to the turn `horizon` are followed by others. */
  valueOf(ours: Route, theirs: Route, horizon: number): number {
    this.horizon = horizon;
    return this.search(ours, theirs, 0, 0, -1, 1);
  }

  /**
   * Each is on its way to its route's last stop, and the match has lasted to `now`. `shift` corrects our lead for the
   * power-ups that earlier stops missed. Only values between `floor` and `ceiling` need be exact (alpha-beta).
   */
  private search(ours: Route, theirs: Route, now: number, shift: number, floor: number, ceiling: number): number {
    this.budget.spend();
    const next = Math.min(ours.turn, theirs.turn);
    const end = this.firstEnding(ours, theirs, now, next, shift);
    if (end > 0) return this.weigh(CERTAINTY[end], ours, theirs, shift);
    if (next > this.horizon) return this.estimate(ours, theirs, next, shift);

    const isOurs = ours.turn === next;
    const nextShift = shift + (isOurs ? -missedBy(ours, theirs, next) : missedBy(theirs, ours, next));
    const tree = isOurs ? this.race.ours : this.race.theirs;
    const onward = (isOurs ? ours : theirs).junction?.onward ?? [];
    let best = isOurs ? -1 : 1;
    let bestIndex = 0;
    for (let index = 0; index < onward.length && floor < ceiling; index++) {
      const route = onward[index];
      if (route.junction === null || (route.turn <= this.horizon && !tree.isPlayable(route))) continue;
      const value = isOurs
        ? this.search(route, theirs, next, nextShift, floor, ceiling)
        : this.search(ours, route, next, nextShift, floor, ceiling);
      if (isOurs ? value <= best : value >= best) continue;
      best = value;
      bestIndex = index;
      if (isOurs) floor = Math.max(floor, value);
      else ceiling = Math.min(ceiling, value);
      if (this.budget.isSpent()) break;
    }
    // What was best against one route is likely to be best against the next.
    const first = onward[bestIndex];
    for (let index = bestIndex; index > 0; index--) onward[index] = onward[index - 1];
    onward[0] = first;
    return best;
  }

  /** The turn after `now`, and no later than `last`, on which the match ends, or 0. It leaves the `result`. */
  private firstEnding(ours: Route, theirs: Route, now: number, last: number, shift: number): number {
    const { race } = this;
    const ourFires = firesAfter(ours, now);
    const theirFires = firesAfter(theirs, now);
    const limits = bitFor(race.turnsLeft - now) | bitFor(race.quietTurnsLeft - now);
    const turns = (2 << Math.min(last - now, WIDEST)) - 2;
    for (let rest = (ourFires | theirFires | limits) & turns; rest !== 0; rest &= rest - 1) {
      const bit = rest & -rest;
      const turn = now + lowestBit(bit);
      const ourScore = ours.scoreOn(turn) - missedBy(ours, theirs, turn) + shift;
      const theirScore = theirs.scoreOn(turn) - missedBy(theirs, ours, turn);
      const ourExit = ourFires & bit ? exitScore(ours, turn) + shift : -1;
      const theirExit = theirFires & bit ? exitScore(theirs, turn) : -1;
      const isQuiet = ourScore === race.ourScore && theirScore === race.theirScore;
      const weThreaten = ourExit > theirScore && ourExit > race.scoreToBeat;
      const theyThreaten = theirExit > ourScore && theirExit > race.scoreToBeat;
      // When both must take a power-up out of a fire to stay level, it is a draw unless one of them fails to.
      if (weThreaten && ourExit >= theirExit) this.result = ourExit > theirExit ? 1 : RaceWeights.standoff;
      else if (theyThreaten && theirExit > ourExit) this.result = -1;
      else if (turn === race.turnsLeft || (turn === race.quietTurnsLeft && isQuiet)) {
        this.result = Math.sign(ourScore - Math.max(theirScore, race.scoreToBeat));
      } else continue;
      return turn;
    }
    return 0;
  }

  /** Beyond the horizon: the bombs that are down say who will be in front first, unless a later stop changes it. */
  private estimate(ours: Route, theirs: Route, now: number, shift: number): number {
    const end = this.firstEnding(ours, theirs, now, Math.min(NEVER, now + FUSE_TURNS), shift);
    return this.weigh(end > 0 ? RaceWeights.guess * CERTAINTY[end] : 0, ours, theirs, shift);
  }

  /** The `result`, as far as it is certain. For the rest, the better farmer is favoured. */
  private weigh(certainty: number, ours: Route, theirs: Route, shift: number): number {
    const edge = ours.worth - missedBy(ours, theirs, NEVER) - theirs.worth + missedBy(theirs, ours, NEVER) + shift;
    const longRun = (RaceWeights.longRun * edge) / (Math.abs(edge) + RaceWeights.clearEdge);
    return certainty * this.result + (1 - certainty) * longRun;
  }
}
