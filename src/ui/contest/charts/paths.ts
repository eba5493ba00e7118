import type { Standing } from '../../../engine/contest/standings.js';
import { formatValue } from '../../../engine/contest/tuning/parameters.js';
import type { TuningRecord } from '../../../engine/contest/tuning/record.js';
import { EFFECT_WORDS } from '../../../engine/contest/tuning/wording.js';
import type { Path } from './paths-pane.js';

const POINTS = 80;

/** Each parameter's best value, by the games played. */
export function parameterPaths(record: TuningRecord, isOver: boolean): Path[] {
  const { path, parameters, best } = record;
  const last = path[path.length - 1].games;
  const moments = Array.from({ length: POINTS + 1 }, (_, point) => Math.round((point * last) / POINTS));
  const settings = moments.map((moment) => (path.findLast(({ games }) => games <= moment) ?? path[0]).setting);
  return parameters.map(({ name, start, low, high }, at) => ({
    title: `${name} ${formatValue(best[at])}`,
    note: (isOver && EFFECT_WORDS[record.effectOf(at)]) || `from ${formatValue(start)}`,
    values: settings.map((setting) => setting[at]),
    labels: moments.map(String),
    range: [low, high],
  }));
}

/** The rating by version of each bot that has several. */
export function versionPaths(standings: readonly Standing[]): Path[] {
  const rated = standings.filter(({ games }) => games > 0);
  const families = new Set(rated.flatMap(({ versionOf }) => versionOf ?? []));
  return [...families].flatMap((family) => {
    const versions = rated
      .filter(({ versionOf }) => versionOf === family)
      .sort((a, b) => Number(a.version) - Number(b.version));
    const best = versions.reduce((most, each) => (each.rating > most.rating ? each : most));
    if (versions.length < 2) return [];
    return {
      title: `${family}: rating by version`,
      note: `best: version ${best.version}`,
      values: versions.map(({ rating }) => Math.round(rating * 10) / 10),
      labels: versions.map(({ version }) => `${version}`),
    };
  });
}
