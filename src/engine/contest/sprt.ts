/** How many pairs of games gave the first bot 0, ½, 1, 1½ and 2 points. */
export type PairCounts = readonly number[];

export const ERROR_RATE = 0.05;
/** The alternatives, from a slight edge to a rout. Each tilts the odds of a pair's score in proportion to that score. */
const TILTS = [0.05, 0.1, 0.2, 0.35, 0.55, 0.85];
const HALVINGS = 30;

/**
 * Wald's likelihood ratio, averaged over the alternatives on both sides, against "the first bot's mean score is `mean`".
 * When that holds, the ratio is a martingale whatever the share of draws, so by Ville's inequality it reaches
 * 1 / ERROR_RATE with at most that chance, however often it is looked at.
 */
function likelihoodRatio(pairs: PairCounts, mean: number): number {
  const ratio = (tilt: number, surprise: (score: number) => number): number =>
    Math.exp(pairs.reduce((sum, count, halves) => sum + count * Math.log(1 - tilt + tilt * surprise(halves / 4)), 0));
  const bothSides = (tilt: number): number =>
    ratio(tilt, (score) => score / mean) + ratio(tilt, (score) => (1 - score) / (1 - mean));
  return TILTS.reduce((sum, tilt) => sum + bothSides(tilt), 0) / (2 * TILTS.length);
}

function isRefuted(pairs: PairCounts, mean: number): boolean {
  return likelihoodRatio(pairs, mean) >= 1 / ERROR_RATE;
}

function meanScore(pairs: PairCounts): number {
  const total = pairs.reduce((sum, count) => sum + count, 0);
  return total === 0 ? 0.5 : pairs.reduce((sum, count, halves) => sum + (count * halves) / 4, 0) / total;
}

export function eloOf(score: number): number {
  return 400 * Math.log10(score / (1 - score));
}

export function scoreOf(elo: number): number {
  return 1 / (1 + 10 ** (-elo / 400));
}

/** `even`: any difference is under `marginElo`. Undefined while the pairs do not tell. */
export function verdictOf(pairs: PairCounts, marginElo: number): 'first' | 'second' | 'even' | undefined {
  const mean = meanScore(pairs);
  if (isRefuted(pairs, 0.5)) return mean > 0.5 ? 'first' : 'second';
  const [low, high] = [scoreOf(-marginElo), scoreOf(marginElo)];
  return mean > low && mean < high && isRefuted(pairs, low) && isRefuted(pairs, high) ? 'even' : undefined;
}

/** The first bot's lead. Any of the three is infinite when the games set it no bound. */
export interface EloEstimate {
  readonly elo: number;
  readonly low: number;
  readonly high: number;
}

/** The interval is every lead that the test does not refute, so it stays valid although the test chose when to stop. */
export function estimateElo(pairs: PairCounts): EloEstimate {
  const mean = meanScore(pairs);
  const boundTowards = (end: number): number => {
    let [kept, refuted] = [mean, end];
    for (let halving = 0; halving < HALVINGS && kept !== refuted; halving++) {
      const middle = (kept + refuted) / 2;
      if (isRefuted(pairs, middle)) refuted = middle;
      else kept = middle;
    }
    return eloOf(refuted);
  };
  return { elo: eloOf(mean), low: boundTowards(0), high: boundTowards(1) };
}
