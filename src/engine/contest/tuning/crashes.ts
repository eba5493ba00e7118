import type { Setting } from './parameters.js';

/** A game as one variant played it. */
export interface Outing {
  readonly setting: Setting;
  readonly hadFault: boolean;
}

/** A part of one parameter's range in which the bot mostly crashes or times out. */
export interface CrashZone {
  readonly parameter: number;
  /** The lowest and the highest value there that had a fault. */
  readonly from: number;
  readonly to: number;
  readonly faults: number;
  readonly games: number;
}

/** By how many its faults must outnumber its other games. */
const LEAST_SURPLUS = 4;
/** How many times as often as elsewhere. A bot that fails everywhere has no zone. */
const LEAST_RATIO = 4;

const surplusOf = ({ faults, games }: CrashZone): number => 2 * faults - games;

export function isWithin({ from, to }: CrashZone, value: number): boolean {
  return value >= from && value <= to;
}

/** The run of values with the largest surplus of faults. */
function worstRun(outings: readonly Outing[], parameter: number): CrashZone {
  const byValue = new Map<number, { faults: number; games: number }>();
  for (const { setting, hadFault } of outings) {
    const { faults, games } = byValue.get(setting[parameter]) ?? { faults: 0, games: 0 };
    byValue.set(setting[parameter], { faults: faults + Number(hadFault), games: games + 1 });
  }
  let run: CrashZone = { parameter, from: 0, to: 0, faults: 0, games: 0 };
  let worst = run;
  for (const [value, { faults, games }] of [...byValue].sort(([a], [b]) => a - b)) {
    if (surplusOf(run) <= 0) run = { parameter, from: value, to: value, faults, games };
    else run = { ...run, to: value, faults: run.faults + faults, games: run.games + games };
    if (surplusOf(run) > surplusOf(worst)) worst = run;
  }
  return worst;
}

/** The clearest first. Each is looked for among the games that the ones before it do not explain. */
export function crashZonesOf(outings: readonly Outing[]): CrashZone[] {
  const faults = outings.filter(({ hadFault }) => hadFault).length;
  if (faults < LEAST_SURPLUS) return [];
  const [zone] = outings[0].setting.map((_, at) => worstRun(outings, at)).sort((a, b) => surplusOf(b) - surplusOf(a));
  if (surplusOf(zone) < LEAST_SURPLUS) return [];
  const others = outings.filter(({ setting }) => !isWithin(zone, setting[zone.parameter]));
  const further = crashZonesOf(others);
  const unexplained = further.reduce(
    (left, each) => ({ faults: left.faults - each.faults, games: left.games - each.games }),
    { faults: faults - zone.faults, games: others.length },
  );
  const standsOut =
    unexplained.games >= LEAST_SURPLUS &&
    zone.faults / zone.games >= (LEAST_RATIO * unexplained.faults) / unexplained.games;
  return standsOut ? [zone, ...further] : [];
}
