import type { Random } from '../../random.js';
import { finish } from '../../steps.js';
import { addScaled, dot, invert, type Matrix, zeros } from '../ratings/matrix.js';
import type { Surface } from './surface.js';

/** The comparisons of two variants. */
export interface Evidence {
  /** The first one's features less the second's. */
  readonly difference: Float64Array;
  readonly count: number;
  /** The first one's, from 0 to `count`. */
  readonly score: number;
}

/** Newton's step can overshoot where one variant always wins, so no comparison counts as surer than this. */
const LEAST_VARIANCE = 0.04;
/** A group's first expected size counts as much as this many settled weights. */
const TRUST = 2;

/** The lower triangle whose product with its transpose is `matrix`. */
function choleskyOf(matrix: Matrix): Matrix {
  const root = zeros(matrix.length);
  for (const [row, cells] of root.entries()) {
    for (let column = 0; column <= row; column++) {
      const rest = matrix[row][column] - dot(cells.subarray(0, column), root[column]);
      cells[column] = column < row ? rest / root[column][column] : Math.sqrt(rest);
    }
  }
  return root;
}

/**
 * What is known of a surface's weights: Bayesian logistic regression, with the posterior taken as a bell curve. Each
 * group's expected size is learnt too, so a parameter that does nothing soon stops adding noise.
 */
export class Belief {
  readonly mean: Float64Array;
  private readonly variances: number[];
  private covariance: Matrix = [];
  private root: Matrix = [];

  constructor(private readonly surface: Surface) {
    this.mean = surface.expected.slice();
    this.variances = surface.groups.map(({ spread }) => spread ** 2);
    this.update([]);
  }

  /** One step of Newton's method over all the evidence. A round adds little, so one step keeps up. */
  update(evidence: readonly Evidence[]): void {
    const { mean, surface, variances } = this;
    const [curvature, slope] = [zeros(surface.size), new Float64Array(surface.size)];
    for (const { difference, count, score } of evidence) {
      const chance = 1 / (1 + Math.exp(-dot(difference, mean)));
      const weight = count * Math.max(LEAST_VARIANCE, chance * (1 - chance));
      addScaled(slope, difference, score - count * chance);
      for (let row = 0; row < difference.length; row++) {
        const [cells, factor] = [curvature[row], weight * difference[row]];
        if (factor !== 0) for (let column = 0; column <= row; column++) cells[column] += factor * difference[column];
      }
    }
    for (const [row, cells] of curvature.entries())
      for (let column = 0; column < row; column++) curvature[column][row] = cells[column];
    for (const [group, { from, to }] of surface.groups.entries()) {
      for (let at = from; at < to; at++) {
        curvature[at][at] += 1 / variances[group];
        slope[at] -= (mean[at] - surface.expected[at]) / variances[group];
      }
    }
    finish(invert(curvature));
    this.covariance = curvature;
    this.root = choleskyOf(curvature);
    for (const [at, row] of curvature.entries()) mean[at] += dot(row, slope);
    this.resizeGroups();
  }

  /** A random error of the weights, of the size that is still likely. */
  drawError(random: Random): Float64Array {
    const noise = this.mean.map(() => random.bellCurve());
    return noise.map((_, row) => dot(this.root[row], noise));
  }

  /** How many standard errors a difference of features puts the first variant ahead. */
  certaintyOf(difference: Float64Array): number {
    const variance = dot(
      difference.map((_, row) => dot(this.covariance[row], difference)),
      difference,
    );
    return variance > 0 ? dot(difference, this.mean) / Math.sqrt(variance) : 0;
  }

  /** MacKay's rule: the weights' squares over the number of them that the games have settled. */
  private resizeGroups(): void {
    const { mean, surface, variances, covariance } = this;
    for (const [group, { from, to, spread }] of surface.groups.entries()) {
      let [squares, settled] = [TRUST * spread ** 2, TRUST];
      for (let at = from; at < to; at++) {
        squares += (mean[at] - surface.expected[at]) ** 2;
        settled += 1 - covariance[at][at] / variances[group];
      }
      variances[group] = squares / settled;
    }
  }
}
