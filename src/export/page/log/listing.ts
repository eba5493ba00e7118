import type { Range } from '../../../engine/bomber/logs/pattern.js';
import type { LogView, ShownLine } from '../../../engine/bomber/logs/view.js';

/** A line, or the part of it that fits a row. */
export interface LogRow {
  readonly line: ShownLine;
  readonly part?: Range;
}

/** Lines are wrapped here, and not by the browser, so that all rows are of one height. */
export function rowsOf(line: ShownLine, columns: number): LogRow[] {
  const { text } = line.entry;
  if (text.length <= columns) return [{ line }];
  const rows: LogRow[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + columns;
    // Not between the halves of an emoji.
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    rows.push({ line, part: [start, end] });
  }
  return rows;
}

/** The rows of a filtered log from its start, worked out as far as they are asked for. */
export class Listing {
  readonly rows: LogRow[] = [];
  /** By turn. */
  private readonly ends: number[] = [];

  constructor(
    readonly log: LogView,
    readonly columns: number,
  ) {}

  countThrough(turn: number): number {
    const { rows, ends, log, columns } = this;
    while (ends.length <= turn) {
      for (const line of log.linesOn(ends.length) ?? []) rows.push(...rowsOf(line, columns));
      ends.push(rows.length);
    }
    return ends[turn];
  }
}
