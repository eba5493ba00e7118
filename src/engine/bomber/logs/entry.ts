import type { LogLine } from '../match.js';
import { countUpTo } from './plots.js';

/** A line of the merged log: what a bot wrote or drew, or what happened to it. */
export interface LogEntry {
  readonly turn: number;
  readonly seat: number;
  readonly kind: LogLine['kind'] | 'drawing' | 'event' | 'fault';
  readonly text: string;
  /** The first turn whose board it belongs beside: what a turn's moves caused shows with the next one. */
  readonly shownFrom: number;
}

/** What tells the kinds apart without colour. */
export const KIND_MARKS: Readonly<Record<LogEntry['kind'], string>> = {
  stdout: ' ',
  stderr: 'E',
  warning: 'W',
  dropped: ' ',
  drawing: ' ',
  event: '*',
  fault: '!',
};

/** How many entries belong beside the boards up to `turn`. */
export function countThrough(entries: readonly LogEntry[], turn: number): number {
  return countUpTo(entries, ({ shownFrom }) => shownFrom, turn);
}

/** Where an entry stands, or would if it had not been dropped or filtered out. */
export function placeOf(entries: readonly LogEntry[], entry: LogEntry): number {
  const firstOfTurn = countThrough(entries, entry.shownFrom - 1);
  return Math.max(firstOfTurn, entries.indexOf(entry, firstOfTurn));
}
