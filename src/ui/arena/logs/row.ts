import { KIND_MARKS, type LogEntry } from '../../../engine/bomber/logs/entry.js';
import type { Pattern, Range } from '../../../engine/bomber/logs/pattern.js';
import { type Piece, piecesOf } from '../../../engine/bomber/logs/pieces.js';
import { firstWord } from '../../../engine/bomber/logs/shape.js';
import type { ShownLine } from '../../../engine/bomber/logs/view.js';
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
  /** The turn on screen, whose lines stand out. A turn view has no column for turns. */
  readonly turn?: number;
  readonly wraps: boolean;
  /** Characters scrolled out to the left. */
  readonly shift: number;
  readonly sought: readonly Pattern[];
  changesIn?(entry: LogEntry): Range[];
}

/** The log of one bot needs no names. */
export function authorsOf(names: readonly string[], width: number, isOneBot: boolean): Span[][] {
  const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max(...names.map(widthOf)));
  return names.map((name, seat) => {
    if (isOneBot) return [];
    return [
      ...(width < ROOM_FOR_NAMES ? [seatBadge(seat)] : fit(inSeatColour(seat, name), nameWidth)),
      styled(' ', PLAIN),
    ];
  });
}

function styleOf({ ink, isFound, isChanged }: Piece, base: Style, change: Style): Style {
  return {
    ...base,
    ...ink,
    ...(isChanged && change),
    ...(isFound && { inverse: true }),
  };
}

/** A line in its colours, or the `part` of it. */
export function spansOfEntry(entry: LogEntry, found: Range[] = [], changed: Range[] = [], part?: Range): Span[] {
  // A bot that colours its standard error does not mean the rest of it to be red.
  const base = entry.colours ? PLAIN : STYLES[entry.kind];
  if (!entry.colours && found.length + changed.length === 0) return [styled(entry.text.slice(...(part ?? [0])), base)];
  // One changed dot in a grid has to be seen, while a line of changed numbers must not glare.
  const change = firstWord(entry.text) === '' ? { inverse: true } : { bold: true, underline: true };
  return piecesOf(entry, found, changed, part).map((piece) => styled(piece.text, styleOf(piece, base, change)));
}

export function rowsOf({ entry, count, turn }: ShownLine, look: RowLook, isChosen: boolean): Span[][] {
  const { width, wraps, shift } = look;
  const turnText =
    look.turn === undefined ? '' : `${String(entry.turn).padStart(Math.max(3, String(look.turn).length))} `;
  const prefix = [
    styled(isChosen ? '>' : ' ', Theme.title),
    styled(turnText, turn === look.turn && entry.turn === turn ? Theme.strong : Theme.muted),
    ...look.authors[entry.seat],
    styled(`${KIND_MARKS[entry.kind]} `, STYLES[entry.kind]),
  ];
  const found = look.sought.flatMap((pattern) => pattern.rangesIn(entry.text));
  const text = spansOfEntry(entry, found, look.changesIn?.(entry), wraps ? undefined : [shift, shift + 4 * width]);
  const times = count > 1 ? [styled(` ×${count}`, Theme.title)] : [];
  const room = (): number => Math.max(1, width - widthOf(prefix));
  const rows = wraps
    ? wrap([...text, ...times], room()).map((line, index) => [
        ...(index === 0 ? prefix : fit('', width - room())),
        ...line,
      ])
    : [[...prefix, ...(count > 1 ? fit(text, Math.min(widthOf(text), room() - widthOf(times))) : text), ...times]];
  if (!isChosen) return rows;
  return rows.map((row) =>
    fit(row, width).map(({ text: part, style }) => styled(part, { ...style, ...Theme.selected })),
  );
}
