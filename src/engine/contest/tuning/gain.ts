import { type EloEstimate, eloOf, type PairCounts } from '../sprt.js';

/** Of a two-sided 95% interval. */
const Z = 1.96;
/** Agresti and Coull's two wins and two losses, without which a few games that all agree would seem certain. */
const ADDED = [2, 0, 0, 0, 2];

/** The tuned values' lead. The test's length is fixed beforehand, so its interval is narrower than a duel's. */
export function estimateGain(pairs: PairCounts): EloEstimate {
  const counts = pairs.map((count, halves) => count + ADDED[halves]);
  const total = counts.reduce((sum, count) => sum + count);
  const average = (value: (score: number) => number): number =>
    counts.reduce((sum, count, halves) => sum + count * value(halves / 4), 0) / total;
  const mean = average((score) => score);
  const error = Z * Math.sqrt(average((score) => (score - mean) ** 2) / total);
  return { elo: eloOf(mean), low: eloOf(Math.max(0, mean - error)), high: eloOf(Math.min(1, mean + error)) };
}
