import type { Steps } from '../../steps.js';
import { addScaled, dot, solve } from './matrix.js';
import type { Pairs } from './pairs.js';

/** Of a strength before any game. It is weak, and only keeps a bot that never lost finite. */
export const PRIOR_VARIANCE = 16;
const CONVERGED = 1e-14;
const SHORTEST_STEP = 2 ** -20;

/** Bradley-Terry strengths, and how the likelihood of the games curves there. */
export interface Fit {
  /** By bot. A lead of 1 multiplies the odds of ending ahead by e. */
  readonly strengths: Float64Array;
  /** By pair of `Pairs`: how much its meetings tell. */
  readonly information: Float64Array;
  /** By bot: the same, summed, with the prior's. */
  readonly diagonal: Float64Array;
  /** By bot: its score less what the strengths expect. The best fit leaves none. */
  readonly slope: Float64Array;
}

export function chanceAhead(lead: number): number {
  return 1 / (1 + Math.exp(-lead));
}

function fitAt(strengths: Float64Array, { first, second, meetings, scores }: Pairs): Fit {
  const slope = scores.map((score, bot) => score - strengths[bot] / PRIOR_VARIANCE);
  const diagonal = strengths.map(() => 1 / PRIOR_VARIANCE);
  const information = new Float64Array(meetings.length);
  for (let pair = 0; pair < meetings.length; pair++) {
    const chance = chanceAhead(strengths[first[pair]] - strengths[second[pair]]);
    slope[first[pair]] -= meetings[pair] * chance;
    slope[second[pair]] -= meetings[pair] * (1 - chance);
    information[pair] = meetings[pair] * chance * (1 - chance);
    diagonal[first[pair]] += information[pair];
    diagonal[second[pair]] += information[pair];
  }
  return { strengths, information, diagonal, slope };
}

function timesCurvature({ information, diagonal }: Fit, { first, second }: Pairs, vector: Float64Array): Float64Array {
  const product = vector.map((value, bot) => value * diagonal[bot]);
  for (let pair = 0; pair < information.length; pair++) {
    product[first[pair]] -= information[pair] * vector[second[pair]];
    product[second[pair]] -= information[pair] * vector[first[pair]];
  }
  return product;
}

/** The likeliest strengths, by Newton's method. A step that overshoots is halved. */
export function* fitStrengths(pairs: Pairs): Steps<Fit> {
  const misfit = ({ slope }: Fit): number => dot(slope, slope);
  let fit = fitAt(new Float64Array(pairs.scores.length), pairs);
  while (misfit(fit) > CONVERGED) {
    const from = fit;
    const step = yield* solve((vector) => timesCurvature(from, pairs, vector), from.diagonal, from.slope);
    for (let length = 1; fit === from; length /= 2) {
      // Only rounding errors are left.
      if (length < SHORTEST_STEP) return fit;
      const strengths = from.strengths.slice();
      addScaled(strengths, step, length);
      const next = fitAt(strengths, pairs);
      if (misfit(next) < misfit(from)) fit = next;
      yield;
    }
  }
  return fit;
}
