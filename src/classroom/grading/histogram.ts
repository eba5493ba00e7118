import { toHundredths } from '../../engine/contest/grades.js';
import type { Roster } from '../rosters/roster.js';
import type { Grade } from './grading.js';

export interface Bin {
  readonly label: string;
  readonly count: number;
}

const ROUND_STEPS = [0.01, 0.1, 1, 10, 100, 1000, 10_000, 100_000].flatMap((power) => [power, 2 * power, 5 * power]);

/** At most `rows` bins, from the highest grade down. Those who could not play have their own, as the last. */
export function histogramOf(grades: readonly Grade[], { words }: Pick<Roster, 'words'>, rows: number): Bin[] {
  const played = grades.flatMap(({ grade, rating }) => (rating === undefined ? [] : grade));
  const failed = played.length < grades.length ? [{ label: 'did not play', count: grades.length - played.length }] : [];
  if (played.length === 0) return failed;
  const [lowest, highest] = words ? [0, words.length - 1] : [Math.min(...played), Math.max(...played)];
  const room = Math.max(2, rows - failed.length);
  const binOf = (grade: number, step: number): number => Math.floor(grade / step + 1e-9);
  const fits = (step: number): boolean => binOf(highest, step) - binOf(lowest, step) < room;
  const step = words ? Math.ceil(words.length / room) : (ROUND_STEPS.find(fits) ?? highest);
  const labelOf = (bin: number): string => {
    const from = toHundredths(bin * step);
    const ends = words
      ? [words[from], words[Math.min(from + step - 1, highest)]]
      : [from, from === highest ? from : toHundredths(from + step)];
    return [...new Set<string | number>(ends)].join(' to ');
  };
  const bins: Bin[] = [];
  for (let bin = binOf(highest, step); bin >= binOf(lowest, step); bin--)
    bins.push({ label: labelOf(bin), count: played.filter((grade) => binOf(grade, step) === bin).length });
  return [...bins, ...failed];
}
