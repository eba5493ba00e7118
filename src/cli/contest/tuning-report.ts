import type { Tuning } from '../../engine/contest/formats/tuning.js';
import { formatValue } from '../../engine/contest/tuning/parameters.js';
import { EFFECT_WORDS, warningsOn } from '../../engine/contest/tuning/wording.js';
import { plural } from '../../engine/text.js';
import { platform } from '../../referee/platform/index.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { printLines } from '../output/output.js';
import { printTable } from '../output/table.js';

export function tuningJson(
  { played, manifest }: TournamentFolder,
  { record, isOver }: Tuning,
): Record<string, unknown> & { warnings: string[] } {
  const { parameters, best, gain, faults, tuner } = record;
  // JSON has no infinity: what the games set no bound to is null.
  const rounded = (elo: number): number => Math.round(elo * 10) / 10;
  const byName = <Value>(value: (at: number) => Value): Record<string, Value> =>
    Object.fromEntries(parameters.map(({ name }, at) => [name, value(at)]));
  return {
    games: played,
    best: byName((at) => best[at]),
    bot: record.bot,
    improved: isOver && record.isImproved,
    elo: gain ? rounded(gain.elo) : null,
    eloInterval: gain ? [rounded(gain.low), rounded(gain.high)] : null,
    effects: byName((at) => record.effectOf(at)),
    crashes: tuner.crashZones.map(({ parameter, ...zone }) => ({ parameter: parameters[parameter].name, ...zone })),
    faults: faults.count,
    seed: manifest.settings.seed,
    warnings: warningsOn(record),
  };
}

/** In double quotes where no shell reads anything into them. */
function asArgument(bot: string): string {
  return /["$`\\!%]/.test(bot) ? platform.quote(bot) : `"${bot}"`;
}

export function printTuning(folder: TournamentFolder, { record }: Tuning): void {
  printLines([`Tuning: ${plural(folder.played, 'game')}, seed ${folder.manifest.settings.seed}`]);
  printTable([
    ['Parameter', 'Range', 'Start', 'Tuned', ''],
    ...record.parameters.map(({ name, start, low, high }, at) => [
      name,
      `${formatValue(low)}..${formatValue(high)}`,
      formatValue(start),
      formatValue(record.best[at]),
      EFFECT_WORDS[record.effectOf(at)],
    ]),
  ]);
  printLines([...folder.verdictLines(), ...(record.alwaysFails ? [] : [asArgument(record.bot)])]);
}
