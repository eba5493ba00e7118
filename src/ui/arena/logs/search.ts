import { drawingTypeOf } from '../../../engine/bomber/drawing.js';
import type { LogEntry } from '../../../engine/bomber/logs/entry.js';
import { type LogSelection, passes, patternFor } from '../../../engine/bomber/logs/selection.js';
import type { LogLine } from '../../../engine/bomber/match.js';
import type { LogWindow } from './window.js';

export interface Search {
  readonly text: string;
  readonly direction: 1 | -1;
  /** The turn on screen. */
  readonly turn: number;
  readonly lastHit: LogEntry | undefined;
}

/** Whether `hit` was reached without going round, and with no unread turn in between. */
export function isNextInWindow(
  hit: LogEntry | undefined,
  { direction, turn, lastHit }: Search,
  selection: LogSelection,
  window: LogWindow,
): boolean {
  if (!hit || !window.holds(hit.shownFrom) || !window.holds(turn)) return false;
  const { entries } = selection;
  const ahead =
    lastHit?.shownFrom === turn ? entries.indexOf(hit) - entries.indexOf(lastHit) : hit.shownFrom - turn || direction;
  return direction * ahead > 0;
}

/** The next hit in a log that is too long to hold whole. It moves the window there. */
export async function findInFile(
  search: Search,
  selection: LogSelection,
  window: LogWindow,
): Promise<LogEntry | undefined> {
  const { text, direction, turn } = search;
  const pattern = patternFor(text);
  const isShown = passes(selection.filter);
  const isWanted = (line: LogLine): boolean =>
    pattern.test(line.text) && isShown(drawingTypeOf(line.text) ? { ...line, kind: 'drawing' } : line);
  // The events of every turn are held, and are not in the file.
  const held = selection.entries.filter((entry) => pattern.test(entry.text)).map(({ shownFrom }) => shownFrom);
  const turns = [...new Set([...(await window.turnsWith(isWanted)), ...held])].sort((a, b) => direction * (a - b));
  const next = turns.find((other) => direction * (other - turn) > 0) ?? turns[0];
  if (next === undefined) return undefined;
  window.moveTo(next);
  return selection.find(text, direction, direction > 0 ? next : next + 1);
}
