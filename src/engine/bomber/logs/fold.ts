import type { LogEntry } from './entry.js';
import { firstWord } from './shape.js';

/** How many entries from `start` on are shown as one. Equal rows of a grid are not, or it would lose its shape. */
export function runLength(entries: readonly LogEntry[], start: number): number {
  const { seat, kind, text } = entries[start];
  const isEqual = (other: LogEntry | undefined): boolean =>
    other?.text === text && other.seat === seat && other.kind === kind;
  let [first, end] = [start, start + 1];
  while (isEqual(entries[end])) end++;
  if (end === start + 1) return 1;
  while (isEqual(entries[first - 1])) first--;
  const isRowBeside = (other: LogEntry | undefined): boolean =>
    other?.seat === seat && other.text.length === text.length;
  const isInGrid = (isRowBeside(entries[first - 1]) || isRowBeside(entries[end])) && firstWord(text) === '';
  return isInGrid ? 1 : end - start;
}
