import { plural } from '../../text.js';
import { formatElo } from '../duel-wording.js';
import { formatValue } from './parameters.js';
import type { Effect, TuningRecord } from './record.js';

export const EFFECT_WORDS: Readonly<Record<Effect, string>> = {
  clear: '',
  unclear: 'no clear effect',
  ignored: 'the bot seems to ignore it',
};

/** What its author should mend in the bot. */
export function warningsOn(record: TuningRecord): string[] {
  const { parameters, faults, tuner } = record;
  const ignored = parameters.filter((_, at) => record.effectOf(at) === 'ignored' && !record.alwaysFails);
  const zones = tuner.crashZones.map(({ parameter, from, to, faults: count, games }) => {
    const range = from === to ? `at ${formatValue(from)}` : `from ${formatValue(from)} to ${formatValue(to)}`;
    return `The bot crashed or timed out in ${count} of ${plural(games, 'game')} with ${parameters[parameter].name} ${range}, so that was tried no more.`;
  });
  return [
    ...(ignored.length > 0
      ? [
          `The bot seems to ignore ${ignored.map(({ name }) => name).join(', ')}: it played the same moves at both ends of the range. Does it read its environment?`,
        ]
      : []),
    ...zones,
    ...(faults.count > 0 ? [`It had ${plural(faults.count, 'fault')} in all; the first on ${faults.first}`] : []),
  ];
}

function conclusionOf(record: TuningRecord): string {
  if (record.alwaysFails) return 'The bot crashed or timed out in every game. "blastdeck check BOT" says more.';
  if (record.isImproved) return 'The tuned values are stronger.';
  if (record.isUnchanged) return 'No gain was shown: no values did clearly better than the starting ones.';
  return (record.gain?.high ?? 0) < 0
    ? 'No gain was shown: the tuned values are weaker. Keep the starting ones.'
    : 'No gain was shown. More --games might show one.';
}

/** The warnings, the test and, last, the verdict. `names` start with those that the two variants play under. */
export function describeTuning(record: TuningRecord, names: readonly string[], isOver: boolean): string[] {
  const { test = [], gain } = record;
  const games = 2 * test.reduce((sum, count) => sum + count, 0);
  const tested =
    gain &&
    `Test of the tuned values (${names[0]}) against the starting ones (${names[1]}), ${plural(games, 'game')}: ${formatElo(gain)}`;
  return [
    ...warningsOn(record),
    ...(tested && games > 0 ? [tested] : []),
    isOver ? conclusionOf(record) : 'The tuning is not finished.',
  ];
}
