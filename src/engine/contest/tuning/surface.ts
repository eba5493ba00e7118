import { dot } from '../ratings/matrix.js';
import { type Parameter, type Setting, valuesOf } from './parameters.js';

const BUMPS = 12;
/** The weights of one parameter: a slope, a bend and the bumps. */
const OWN = 2 + BUMPS;
const SWEEPS = 4;
/** In log-odds. They are learnt from the games, so these first guesses matter little. */
const SPREADS = { quadratic: 0.5, bumps: 0.15, pairs: 0.1 };
const HILL = 0.15;

/** A group of weights that share their expected size. */
export interface Group {
  readonly from: number;
  readonly to: number;
  /** What is expected before any game, in log-odds. */
  readonly spread: number;
}

interface Axis {
  readonly values: readonly number[];
  /** By value: its place in the range, from -1 to 1. */
  readonly places: readonly number[];
  /** By value. */
  readonly features: readonly Float64Array[];
}

const placeOf = ({ low, high }: Parameter, value: number): number => (2 * (value - low)) / (high - low) - 1;

function ownFeatures(place: number): Float64Array {
  const features = new Float64Array(OWN);
  features.set([place, place * place]);
  for (let bump = 0; bump < BUMPS; bump++) {
    const distance = ((place + 1) / 2) * (BUMPS - 1) - bump;
    if (Math.abs(distance) < 2) features[2 + bump] = (1 - (distance / 2) ** 2) ** 3;
  }
  return features;
}

/**
 * The shapes that a bot's strength can have, as a weighted sum: a quadratic in all parameters, and along each one a row
 * of bumps, for the plateaus and cliffs that a quadratic cannot follow.
 */
export class Surface {
  readonly size: number;
  readonly groups: readonly Group[];
  /** Before any game: a gentle hill with its top at the start, which is its author's best guess. */
  readonly expected: Float64Array;
  readonly axes: readonly Axis[];

  constructor(readonly parameters: readonly Parameter[]) {
    const count = parameters.length;
    this.size = count * OWN + (count * (count - 1)) / 2;
    this.axes = parameters.map((parameter) => {
      const values = valuesOf(parameter);
      const places = values.map((value) => placeOf(parameter, value));
      return { values, places, features: places.map(ownFeatures) };
    });
    this.groups = [
      ...parameters.flatMap((_, at) => [
        { from: at * OWN, to: at * OWN + 2, spread: SPREADS.quadratic },
        { from: at * OWN + 2, to: (at + 1) * OWN, spread: SPREADS.bumps },
      ]),
      { from: count * OWN, to: this.size, spread: SPREADS.pairs },
    ];
    this.expected = new Float64Array(this.size);
    for (const [at, parameter] of parameters.entries())
      this.expected.set([2 * HILL * placeOf(parameter, parameter.start), -HILL], at * OWN);
  }

  /** Strength is the dot product of these and the weights. */
  featuresOf(setting: Setting): Float64Array {
    const features = new Float64Array(this.size);
    const places = this.parameters.map((parameter, at) => placeOf(parameter, setting[at]));
    let pair = places.length * OWN;
    for (const [at, place] of places.entries()) {
      features.set(ownFeatures(place), at * OWN);
      for (let other = 0; other < at; other++) features[pair++] = place * places[other];
    }
    return features;
  }

  /** The top of the surface, found one parameter at a time. */
  climb(weights: Float64Array, from: Setting, isAllowed: (parameter: number, value: number) => boolean): number[] {
    const { axes, parameters } = this;
    const setting = [...from];
    const places = parameters.map((parameter, at) => placeOf(parameter, from[at]));
    const curves = axes.map(({ features, values }, at) => {
      const own = weights.subarray(at * OWN, (at + 1) * OWN);
      return features.map((each, step) => (isAllowed(at, values[step]) ? dot(each, own) : -Infinity));
    });
    const pairWeight = (a: number, b: number): number =>
      a === b ? 0 : weights[axes.length * OWN + (Math.max(a, b) * (Math.max(a, b) - 1)) / 2 + Math.min(a, b)];
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const [at, axis] of axes.entries()) {
        const tilt = places.reduce((sum, place, other) => sum + place * pairWeight(at, other), 0);
        const heightAt = (step: number): number => curves[at][step] + tilt * axis.places[step];
        let best = axis.values.indexOf(setting[at]);
        for (let step = 0; step < axis.values.length; step++) if (heightAt(step) > heightAt(best)) best = step;
        [setting[at], places[at]] = [axis.values[best], axis.places[best]];
      }
    }
    return setting;
  }
}
