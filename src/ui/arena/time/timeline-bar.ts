import { SEAT_COLOURS } from '../../../engine/bomber/display/colours.js';
import { INCIDENT_LOOKS, type Incident } from '../../../engine/bomber/display/incidents.js';
import type { Canvas } from '../../terminal/canvas.js';
import { clamp, inset, type Rect, splitColumns } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { type Style, type Text, Theme } from '../../terminal/style.js';

const MIN_BAR_WIDTH = 24;

export interface TimelineLook {
  readonly turn: number;
  /** The turns that can be gone to. */
  readonly played: number;
  /** The turn at the right end. */
  readonly length: number;
  readonly incidents: readonly Incident[];
  /** The turns in which the log's filter or search finds something. */
  readonly hits: readonly number[];
  /** The first turn whose moves differ from the last run's. */
  readonly differsAt?: number;
  /** Shown beside the bar. */
  readonly note: Text;
  jumpTo(turn: number): void;
}

/** Where the turn on screen is in the match, with the deaths and faults. The mouse picks a turn. */
export function drawTimeline(canvas: Canvas, area: Rect, look: TimelineLook): void {
  const { turn, played, length, incidents, hits, differsAt, note, jumpTo } = look;
  const line = inset(area, 1);
  const noteWidth = Math.min(widthOf(note), line.width - MIN_BAR_WIDTH);
  const [bar, , side] = splitColumns(line, 'rest', noteWidth > 0 ? 2 : 0, noteWidth);
  const columnOf = (at: number): number => Math.round((at * (bar.width - 1)) / Math.max(1, length));
  const put = (at: number, glyph: string, style: Style): void =>
    canvas.writeCut(bar.x + columnOf(at), bar.y, glyph, 1, style);
  canvas.fill(bar, '·', Theme.muted);
  canvas.fill({ ...bar, width: columnOf(played) + 1 }, '─', Theme.muted);
  canvas.fill({ ...bar, width: columnOf(turn) }, '━', Theme.accent);
  const hitColumns = new Map(hits.map((at) => [columnOf(at), at]));
  for (const [column, at] of hitColumns) put(at, column < columnOf(turn) ? '┿' : '┼', Theme.warning);
  const marks = incidents.map(({ kind, seat, shownFrom }) => ({
    at: shownFrom,
    glyph: INCIDENT_LOOKS[kind].mark,
    style: { fg: SEAT_COLOURS[seat], bold: true } as Style,
  }));
  if (differsAt !== undefined) marks.push({ at: differsAt, glyph: 'D', style: { ...Theme.warning, bold: true } });
  for (const { at, glyph, style } of marks) put(at, glyph, style);
  const markIn = (column: number): (typeof marks)[number] | undefined =>
    marks.findLast(({ at }) => columnOf(at) === column);
  const covered = markIn(columnOf(turn));
  put(turn, covered?.glyph ?? '●', covered ? { ...covered.style, inverse: true } : Theme.title);
  canvas.writeLines(side, [note]);
  const turnIn = (column: number): number => Math.round((clamp(column, 0, bar.width - 1) * length) / (bar.width - 1));
  canvas.onMouse(bar, {
    click: (x) => jumpTo(markIn(x)?.at ?? hitColumns.get(x) ?? turnIn(x)),
    drag: (x) => jumpTo(turnIn(x)),
  });
}
