import type { Steps } from '../../steps.js';
import type { GameResult } from '../result.js';
import { covarianceOf } from './covariance.js';
import { fitStrengths, PRIOR_VARIANCE } from './fit.js';
import { countPairs } from './pairs.js';

export const AVERAGE_RATING = 25;
/** The lead in rating that multiplies the odds of ending ahead by e. */
export const RATING_SCALE = 6;
/** Standard errors to each side of a 95% interval. */
export const INTERVAL_ERRORS = 1.96;
/** Standard errors between two bots that are told apart. Equal bots get so far apart once in a hundred times. */
const APART_ERRORS = 2.576;
/** The same for their own meetings. A rout, such as 10 to 0, leaves the size of a lead open, yet proves that there is one. */
const ROUT_ERRORS = 3;

export interface Rating {
  /** From 1. Equal ratings share it, and bots that have not played come last. */
  readonly rank: number;
  readonly rating: number;
  /** One standard error. */
  readonly uncertainty: number;
  /** Holds the true rating 95% of the time. */
  readonly interval: readonly [low: number, high: number];
  /** The ranks that the games allow. */
  readonly ranks: readonly [best: number, worst: number];
}

function rounded(value: number): number {
  // The first rounding keeps two equal ratings together when they fall on the edge of the second.
  return Math.round(Math.round(value * 1e5) / 1e3) / 100;
}

function estimate(lead: number, variance: number): Omit<Rating, 'rank' | 'ranks'> {
  const rating = AVERAGE_RATING + RATING_SCALE * lead;
  const error = RATING_SCALE * Math.sqrt(Math.min(variance, PRIOR_VARIANCE));
  return {
    rating: rounded(rating),
    uncertainty: rounded(error),
    interval: [rounded(rating - INTERVAL_ERRORS * error), rounded(rating + INTERVAL_ERRORS * error)],
  };
}

/** A rating for each bot of `ranked`, in that order. The games of the other bots count too, as evidence about these. */
export function* rate(botCount: number, ranked: readonly number[], results: readonly GameResult[]): Steps<Rating[]> {
  const pairs = yield* countPairs(botCount, results);
  const played = ranked.filter((bot) => pairs.games[bot] > 0);
  const fit = yield* fitStrengths(pairs);
  const covariance = yield* covarianceOf(results, pairs, fit, played);
  const mean = played.reduce((sum, bot) => sum + fit.strengths[bot], 0) / played.length;
  const estimates = covariance.map((row, bot) => estimate(fit.strengths[bot] - mean, row[bot]));

  const isSurelyAbove = (bot: number, other: number): boolean => {
    const lead = (estimates[bot].rating - estimates[other].rating) / RATING_SCALE;
    if (lead <= 0) return false;
    const variance = covariance[bot][bot] + covariance[other][other] - 2 * covariance[bot][other];
    const [won, lost] = [pairs.ahead[bot][other], pairs.ahead[other][bot]];
    return lead > APART_ERRORS * Math.sqrt(variance) || won - lost > ROUT_ERRORS * Math.sqrt(won + lost);
  };
  const ratingOf = (bot: number): Rating => {
    let [higher, surelyHigher, surelyLower] = [0, 0, 0];
    for (const other of played) {
      higher += Number(estimates[other].rating > estimates[bot].rating);
      surelyHigher += Number(isSurelyAbove(other, bot));
      surelyLower += Number(isSurelyAbove(bot, other));
    }
    return { ...estimates[bot], rank: 1 + higher, ranks: [1 + surelyHigher, ranked.length - surelyLower] };
  };
  const unplayed: Rating = { ...estimate(0, PRIOR_VARIANCE), rank: played.length + 1, ranks: [1, ranked.length] };
  const ratings: Rating[] = [];
  for (const bot of ranked) {
    ratings.push(pairs.games[bot] > 0 ? ratingOf(bot) : unplayed);
    yield;
  }
  return ratings;
}
