import type { Random } from '../../random.js';
import { addScaled } from '../ratings/matrix.js';
import { Belief, type Evidence } from './belief.js';
import { type CrashZone, crashZonesOf, isWithin, type Outing } from './crashes.js';
import type { Parameter, Setting } from './parameters.js';
import { Surface } from './surface.js';

export type Rivals = readonly [Setting, Setting];

const SMALLEST_ROUND = 8;
/** A larger round repeats them, which keeps the arithmetic small. */
const RIVALS_A_ROUND = 16;
/** A round's size, as a share of those before it. */
const GROWTH = 1 / 8;
/** In standard errors: a parameter has an effect when its worst value is this clearly behind its best. */
const CLEAR_EFFECT = 3;
/** In standard errors: a value that seems to gain less than this stays at its start. */
const REASON_TO_CHANGE = 0.5;
/** In standard errors: how far from the likeliest surface rivals are looked for. */
const BOLDNESS = 1.5;

/** Finds a bot's best setting from comparisons of two variants. It knows nothing of maps, seats or games. */
export class Tuner {
  readonly start: Setting;
  /** As of the last `rethink`. */
  best: Setting;
  crashZones: readonly CrashZone[] = [];
  private proposed = 0;
  private top: Setting;
  private readonly surface: Surface;
  private readonly belief: Belief;
  private readonly evidence = new Map<string, Evidence & { readonly rivals: Rivals }>();
  private readonly outings: Outing[] = [];

  constructor(readonly parameters: readonly Parameter[]) {
    this.surface = new Surface(parameters);
    this.belief = new Belief(this.surface);
    this.start = this.best = this.top = parameters.map(({ start }) => start);
  }

  /** The rivals to compare before the next `rethink`. A round grows with what is known, which it then changes little. */
  nextRound(random: Random): Rivals[] {
    const size = Math.max(SMALLEST_ROUND, Math.round(GROWTH * this.proposed));
    const round = Array.from({ length: Math.min(size, RIVALS_A_ROUND) }, () => this.propose(random));
    const repeats = Math.round(size / round.length);
    this.proposed += repeats * round.length;
    return Array.from({ length: repeats }, () => round).flat();
  }

  /** `score` is the first one's, from 0 to 1. */
  learn(first: Outing, second: Outing, score: number): void {
    this.outings.push(first, second);
    const rivals: Rivals = [first.setting, second.setting];
    const key = rivals.join(' ');
    const known = this.evidence.get(key) ?? { rivals, difference: this.differenceOf(...rivals), count: 0, score: 0 };
    this.evidence.set(key, { ...known, count: known.count + 1, score: known.score + score });
  }

  /** Takes in what was learnt since the last time. */
  rethink(): void {
    const { belief, start } = this;
    this.crashZones = crashZonesOf(this.outings);
    // A crash zone is a cliff that would bend the whole surface, so its games are excluded.
    const isSafe = (setting: Setting): boolean => setting.every((value, at) => this.isAllowed(at, value));
    belief.update([...this.evidence.values()].filter(({ rivals }) => rivals.every(isSafe)));
    this.top = this.climb(belief.mean);
    this.best = start.reduce((best: Setting, value, at) => {
      const kept = best.with(at, value);
      return this.isAllowed(at, value) && belief.certaintyOf(this.differenceOf(best, kept)) < REASON_TO_CHANGE
        ? kept
        : best;
    }, this.top);
  }

  /** Whether the results show that this parameter matters. */
  hasEffect(at: number): boolean {
    const { top } = this;
    const isClearlyWorse = (value: number): boolean =>
      this.belief.certaintyOf(this.differenceOf(top, top.with(at, value))) >= CLEAR_EFFECT;
    return (
      this.crashZones.some(({ parameter }) => parameter === at) || this.surface.axes[at].values.some(isClearlyWorse)
    );
  }

  /** The tops of two surfaces that are wrong in opposite ways, so that their games settle what matters most. */
  private propose(random: Random): Rivals {
    const error = this.belief.drawError(random);
    const topWith = (factor: number): Setting =>
      this.climb(this.belief.mean.map((weight, at) => weight + factor * error[at]));
    return [topWith(BOLDNESS), topWith(-BOLDNESS)];
  }

  private isAllowed(at: number, value: number): boolean {
    return !this.crashZones.some((zone) => zone.parameter === at && isWithin(zone, value));
  }

  private climb(weights: Float64Array): Setting {
    return this.surface.climb(weights, this.top, (at, value) => this.isAllowed(at, value));
  }

  private differenceOf(first: Setting, second: Setting): Float64Array {
    const difference = this.surface.featuresOf(first);
    addScaled(difference, this.surface.featuresOf(second), -1);
    return difference;
  }
}
