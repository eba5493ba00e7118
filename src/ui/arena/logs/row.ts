import { KIND_MARKS, type LogEntry } from '../../../engine/bomber/logs/entry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { PLAIN, type Span, type Style, styled, Theme } from '../../terminal/style.js';
import { fit, wrap } from '../../widgets/text.js';
import { inSeatColour, seatBadge } from '../seats.js';

const STYLES: Record<LogEntry['kind'], Style> = {
  stdout: PLAIN,
  stderr: Theme.bad,
  warning: Theme.warning,
  dropped: Theme.muted,
  drawing: Theme.muted,
  event: Theme.strong,
  fault: { ...Theme.bad, bold: true },
};
const MAX_NAME_WIDTH = 14;
/** In a narrower pane, a seat's digit stands for its name. */
const ROOM_FOR_NAMES = 56;

export interface RowLook {
  /** By seat: what says whose line it is. */
  readonly authors: readonly (readonly Span[])[];
  readonly width: number;
  /** The turn on screen, whose lines stand out. */
  readonly turn: number;
  readonly wraps: boolean;
  /** Characters scrolled out to the left. */
  readonly shift: number;
  readonly highlight?: RegExp;
  readonly hit?: LogEntry;
}

/** The log of one bot needs no names. */
export function authorsOf(names: readonly string[], width: number, isOneBot: boolean): Span[][] {
  const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max(...names.map(widthOf)));
  return names.map((name, seat) => {
    if (isOneBot) return [];
    return [
      styled(' ', PLAIN),
      ...(width < ROOM_FOR_NAMES ? [seatBadge(seat)] : fit(inSeatColour(seat, name), nameWidth)),
    ];
  });
}

function highlighted(text: string, style: Style, pattern: RegExp | undefined): Span[] {
  const found = pattern?.exec(text);
  if (!found) return [styled(text, style)];
  const after = text.slice(found.index + found[0].length);
  return [
    styled(text.slice(0, found.index), style),
    styled(found[0], { ...style, inverse: true }),
    styled(after, style),
  ];
}

export function rowsOf(entry: LogEntry, look: RowLook): Span[][] {
  const style = STYLES[entry.kind];
  const turn = String(entry.turn).padStart(Math.max(3, String(look.turn).length));
  const prefix = [
    styled(entry === look.hit ? '>' : ' ', Theme.title),
    styled(turn, entry.turn === look.turn ? Theme.strong : Theme.muted),
    ...look.authors[entry.seat],
    styled(` ${KIND_MARKS[entry.kind]} `, style),
  ];
  if (!look.wraps)
    return [
      [...prefix, ...highlighted(entry.text.slice(look.shift, look.shift + 4 * look.width), style, look.highlight)],
    ];
  const indent = widthOf(prefix);
  const lines = wrap(highlighted(entry.text, style, look.highlight), Math.max(1, look.width - indent));
  return lines.map((line, index) => [...(index === 0 ? prefix : fit('', indent)), ...line]);
}
