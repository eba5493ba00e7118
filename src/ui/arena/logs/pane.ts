import { describeMove } from '../../../engine/bomber/display/describe.js';
import { changesOn } from '../../../engine/bomber/logs/turn-view.js';
import type { ShownLine } from '../../../engine/bomber/logs/view.js';
import type { Canvas } from '../../terminal/canvas.js';
import { clamp, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { WHEEL_ROWS } from '../../terminal/mouse.js';
import { type Span, styled, type Text, Theme } from '../../terminal/style.js';
import { drawNote, drawPanel } from '../../widgets/panel.js';
import { fit, separated } from '../../widgets/text.js';
import { inSeatColour } from '../seats.js';
import { drawFilterBar } from './filter-bar.js';
import { authorsOf, type RowLook, rowsOf } from './row.js';
import type { Scroller } from './scroller.js';
import type { LogState } from './state.js';
import type { TurnLog } from './turn-log.js';

const MIN_PANE = { width: 40, height: 5 };

/** One bot's log is headed by its move. The name gives way first in a narrow pane. */
function titleOf(log: LogState, seat: number | undefined, width: number): Text {
  const turn = log.answeredTurn;
  if (seat === undefined) return log.mode === 'running' ? 'Logs: all bots' : `Turn ${turn}: all bots`;
  const { match } = log.host.showing;
  const move = describeMove(match, turn, seat);
  const name = inSeatColour(seat, match.shownNames[seat]);
  const long = move ? `, turn ${turn}: ${move}` : `, turn ${turn}`;
  if (widthOf([name, long]) <= width) return [name, long];
  const short = move ? `: ${move}` : '';
  return [...fit(name, Math.min(widthOf(name), width - short.length)), short];
}

function noteOf(
  { filter, wraps, shift, source, turn, host }: LogState,
  seat: number | undefined,
  position: string,
): Text {
  const { dropped } = host.showing.logs;
  const lost = seat === undefined ? dropped.reduce((sum, count) => sum + count, 0) : dropped[seat];
  const facts = [
    source.entriesOn(turn) ? position : 'reading...',
    wraps ? 'wrapped' : shift > 0 && `from column ${shift + 1}`,
    filter.drawings && 'drawn lines',
  ];
  const loss = lost > 0 ? `${lost.toLocaleString('en')} lines dropped` : '';
  return separated([styled(loss, Theme.warning), styled(facts.filter(Boolean).join(', '), Theme.muted)], ', ');
}

/** Gives the lines that it showed. */
function drawLines(
  canvas: Canvas,
  area: Rect,
  log: LogState,
  pane: Scroller & { readonly seat?: number },
  marks: Pick<RowLook, 'turn' | 'changesIn'>,
): readonly ShownLine[] {
  const { chosen, seat = log.seat } = pane;
  const { wraps, shift, view, host } = log;
  const focused = log.turnPanes.length > 1 && pane === log.pane;
  const body = drawPanel(canvas, area, { title: titleOf(log, seat, area.width - 4), focused });
  const authors = authorsOf(host.showing.match.shownNames, body.width, seat !== undefined);
  const look: RowLook = { ...marks, authors, width: body.width, wraps, shift, sought: view.test.sought };
  const isChosen = ({ turn, row }: ShownLine): boolean => turn === chosen?.turn && row === chosen.row;
  const made = new Map<ShownLine['entry'], Span[][]>();
  const rowsFor = (line: ShownLine): Span[][] => {
    if (!made.has(line.entry)) made.set(line.entry, rowsOf(line, look, isChosen(line)));
    return made.get(line.entry) as Span[][];
  };
  const lines = pane.visible(body.height, (line) => (wraps ? rowsFor(line).length : 1));
  const lineOnRow = lines.flatMap((line) => rowsFor(line).map(() => line));
  canvas.writeLines(body, lines.flatMap(rowsFor));
  if (lines.length === 0 && view.filter.terms.length > 0)
    canvas.writeLines(body, [styled(' No line passes here.', Theme.muted)]);
  canvas.onMouse(body, {
    wheel: (direction) => pane.scroll(WHEEL_ROWS * direction),
    click(_x, y, press): void {
      log.activate(pane.seat);
      if (lineOnRow[y] && isChosen(lineOnRow[y])) press('enter');
      else if (lineOnRow[y]) pane.choose(lineOnRow[y]);
    },
  });
  return lines;
}

/** Side by side where they are wide enough, else stacked. There may be room for fewer than `count`. */
function layOutPanes(area: Rect, count: number): Rect[] {
  const most = clamp(Math.floor(area.width / MIN_PANE.width), 1, count);
  const rows = clamp(Math.floor(area.height / MIN_PANE.height), 1, Math.ceil(count / most));
  const columns = Math.min(most, Math.ceil(count / rows));
  return splitRows(area, ...Array<'rest'>(rows).fill('rest')).flatMap((row, index) =>
    splitColumns(row, ...Array<'rest'>(clamp(count - index * columns, 1, columns)).fill('rest')),
  );
}

function drawRunningLog(canvas: Canvas, area: Rect, log: LogState): void {
  const { running, turn } = log;
  const first = drawLines(canvas, area, log, running, { turn }).at(0);
  const isCutOff = first?.turn === turn && first.row > 0;
  const position = !running.isFollowing ? 'scrolled' : isCutOff ? `following; T: ${first.row} more above` : 'following';
  drawNote(canvas, area, noteOf(log, log.seat, position));
}

export function drawLogs(canvas: Canvas, whole: Rect, log: LogState): void {
  const area = drawFilterBar(canvas, whole, log);
  const panes = log.turnPanes;
  if (panes.length === 0) return drawRunningLog(canvas, area, log);
  const changesIn = changesOn(log.source, log.answeredTurn);
  const boxes = layOutPanes(area, panes.length);
  const first = Math.max(0, panes.indexOf(log.pane as TurnLog) + 1 - boxes.length);
  for (const [index, pane] of panes.slice(first, first + boxes.length).entries()) {
    drawLines(canvas, boxes[index], log, pane, { changesIn });
    const others =
      index === boxes.length - 1 && panes.length > boxes.length ? `tab: ${panes.length - boxes.length} more` : '';
    const note = noteOf(log, pane.seat, [pane.position, others].filter(Boolean).join(', '));
    if (widthOf(note) > 0) drawNote(canvas, boxes[index], note);
  }
}
