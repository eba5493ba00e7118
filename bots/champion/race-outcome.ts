import { lowestBit } from './board.js';
import { RACE_TURNS, type Route } from './route.js';
import { Effort, RaceWeights } from './weights.js';

/** The last two players, each of whom can end the match by dying, and will once it leads. */
export interface Race {
  readonly ours: readonly Route[];
  readonly theirs: readonly Route[];
  /** The most points of a player who is out. Ending the match at or below them wins nothing. */
  readonly scoreToBeat: number;
  readonly turnsLeft: number;
}

/** By turns from now: how far a win or a loss then is believed. */
const CERTAINTY = Array.from(
  { length: RACE_TURNS + 1 },
  (_, ahead) => RaceWeights.certainty * RaceWeights.trust ** ahead,
);

/**
 * How the match ends for us when each keeps to a route, from -1 for a sure loss to 1 for a sure win. If neither gets
 * to end it, the better farmer is favoured.
 */
export function outcomeOf({ scoreToBeat, turnsLeft }: Race, ours: Route, ourExits: number, theirs: Route): number {
  const last = Math.min(turnsLeft, RACE_TURNS);
  let value = 0;
  let undecided = 1;
  let latest = 0;
  for (let turns = (ourExits | theirs.exits) & ((2 << last) - 1); turns !== 0; turns &= turns - 1) {
    const turn = lowestBit(turns);
    const lead = ours.scores[turn] - theirs.scores[turn];
    const isWin = lead > 0 && (ourExits >> turn) & 1 && ours.scores[turn] > scoreToBeat;
    const result = isWin ? 1 : lead < 0 && (theirs.exits >> turn) & 1 ? -1 : 0;
    // What spoils one chance is likely to spoil the next, so a second in a row adds nothing.
    if (result === 0 || result === latest) continue;
    latest = result;
    value += result * undecided * CERTAINTY[turn];
    undecided *= 1 - CERTAINTY[turn];
  }
  if (turnsLeft <= RACE_TURNS) {
    const lead = ours.scores[last] - Math.max(theirs.scores[last], scoreToBeat);
    return value + (undecided * lead) / (Math.abs(lead) + 1);
  }
  const edge = ours.scores[0] + ours.worth - theirs.scores[0] - theirs.worth;
  return value + (undecided * RaceWeights.longRun * edge) / (Math.abs(edge) + RaceWeights.clearEdge);
}

function indexOfHighest(values: Float64Array): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) if (values[index] > values[best]) best = index;
  return best;
}

/**
 * The routes to expect of the opponent, with their shares: those that farm best, and those that answer our best routes.
 * The two sides take turns to answer all that the other has chosen so far, which tends to a mix that is hard to exploit.
 */
export function likelyRoutes(race: Race): Map<Route, number> {
  const { ours, theirs } = race;
  const ourTotals = new Float64Array(ours.length);
  const theirTotals = new Float64Array(theirs.length);
  const farming = theirs.toSorted((a, b) => b.worth - a.worth).slice(0, Effort.farmingRoutes);
  const rounds = farming.length + Effort.answerRounds;
  const shares = new Map<Route, number>();
  for (let round = 0; round < rounds; round++) {
    const expected = farming[round] ?? theirs[indexOfHighest(theirTotals)];
    shares.set(expected, (shares.get(expected) ?? 0) + 1 / rounds);
    if (round === rounds - 1) break;
    for (let index = 0; index < ours.length; index++) {
      ourTotals[index] += outcomeOf(race, ours[index], ours[index].exits, expected);
    }
    if (round < farming.length - 1) continue;
    const answer = ours[indexOfHighest(ourTotals)];
    for (let index = 0; index < theirs.length; index++) {
      theirTotals[index] -= outcomeOf(race, answer, answer.exits, theirs[index]);
    }
  }
  return shares;
}
