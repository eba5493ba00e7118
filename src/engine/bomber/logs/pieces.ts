import type { Ink } from './colours.js';
import type { LogEntry } from './entry.js';
import type { Range } from './pattern.js';

/** A stretch of a line that looks alike throughout. */
export interface Piece {
  readonly text: string;
  readonly ink: Ink;
  /** A filter or a search matched it. */
  readonly isFound: boolean;
  readonly isChanged: boolean;
}

/** A line, or the `part` of it that is on screen, cut wherever its colour or its marks change. */
export function piecesOf(
  { text, colours = [] }: Pick<LogEntry, 'text' | 'colours'>,
  found: readonly Range[] = [],
  changed: readonly Range[] = [],
  [start, end]: Range = [0, text.length],
): Piece[] {
  const last = Math.min(end, text.length);
  const inner = [...colours.map(({ at }) => at), ...found.flat(), ...changed.flat()];
  const cuts = [...new Set([start, ...inner.filter((at) => at > start && at < last)])].sort((a, b) => a - b);
  return cuts.map((at, index) => {
    const covers = (range: Range): boolean => at >= range[0] && at < range[1];
    const { at: _, ...ink } = colours.findLast((change) => change.at <= at) ?? { at };
    return {
      text: text.slice(at, cuts[index + 1] ?? last),
      ink,
      isFound: found.some(covers),
      isChanged: changed.some(covers),
    };
  });
}
