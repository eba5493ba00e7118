import { Random } from '../../random.js';
import { type GameResult, placesOf } from '../result.js';
import { pairScore } from './pairs.js';

const SHUFFLES = 999;
const LEVEL = 0.05;
/** Standard errors that no shuffle would reach. */
const BEYOND_DOUBT = 7;

/** Scores that equal bots could as well have had in any other order. */
interface Pool {
  readonly members: number[];
  readonly scores: number[];
}

/** The members in one game are a pool. One who met only outsiders is pooled with all who met the same ones. */
function poolsOf(memberOf: ReadonlyMap<number, number>, results: readonly GameResult[]): Pool[] {
  const pools = new Map<string, Pool>();
  for (const [index, result] of results.toSorted((a, b) => a.game - b.game).entries()) {
    const places = placesOf(result);
    const outsiders = result.bots.filter((bot) => !memberOf.has(bot));
    const key = outsiders.length === result.bots.length - 1 ? `against ${outsiders.sort()}` : `${index}`;
    const pool = pools.get(key) ?? { members: [], scores: [] };
    for (const [seat, bot] of result.bots.entries()) {
      if (!memberOf.has(bot)) continue;
      pool.members.push(memberOf.get(bot) as number);
      pool.scores.push(places.reduce((sum, other) => sum + pairScore(places[seat], other), 0));
    }
    pools.set(key, pool);
  }
  return [...pools.values()].map(({ members, scores }) => {
    const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
    return { members, scores: scores.map((score) => score - mean) };
  });
}

function variancesOf(pools: readonly Pool[], count: number): Float64Array {
  const variances = new Float64Array(count);
  for (const { members, scores } of pools) {
    const size = scores.length;
    const squares = scores.reduce((sum, score) => sum + score ** 2, 0);
    const draws = new Map<number, number>();
    for (const member of members) draws.set(member, (draws.get(member) ?? 0) + 1);
    for (const [member, drawn] of draws)
      if (size > 1) variances[member] += (squares * drawn * (size - drawn)) / (size * (size - 1));
  }
  return variances;
}

/** How far the members' totals lie from what equal bots expect, in squared standard errors: in sum, and at most. */
function spreadOf(pools: readonly Pool[], variances: Float64Array, order: (scores: number[]) => number[]): number[] {
  const totals = new Float64Array(variances.length);
  for (const { members, scores } of pools) {
    const ordered = order(scores);
    for (let seat = 0; seat < members.length; seat++) totals[members[seat]] += ordered[seat];
  }
  const squares = totals.map((total, member) => (variances[member] > 0 ? total ** 2 / variances[member] : 0));
  return [
    squares.reduce((sum, square) => sum + square, 0),
    squares.reduce((most, square) => Math.max(most, square), 0),
  ];
}

/**
 * Whether the members of a class differ by more than equal bots do in 95% of tournaments. A member is a list of bots
 * that are known to be the same. It is one permutation test, which sees both many small gaps and a single large one.
 */
export function differBeyondLuck(members: readonly (readonly number[])[], results: readonly GameResult[]): boolean {
  const memberOf = new Map(members.flatMap((bots, member) => bots.map((bot) => [bot, member])));
  const pools = poolsOf(memberOf, results);
  const variances = variancesOf(pools, members.length);
  const actual = spreadOf(pools, variances, (scores) => scores);
  if (actual[1] > BEYOND_DOUBT ** 2) return true;
  const random = new Random(1);
  const shuffled = (): number[] => spreadOf(pools, variances, (scores) => random.shuffled(scores));
  const spreads = [actual, ...Array.from({ length: SHUFFLES }, shuffled)];
  const ranks = spreads.map((spread) =>
    Math.min(...spread.map((size, measure) => spreads.filter((other) => other[measure] > size - 1e-9).length)),
  );
  return ranks.filter((rank) => rank <= ranks[0]).length <= LEVEL * spreads.length;
}
