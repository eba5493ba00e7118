import { PEN_COLOURS } from '../../../engine/bomber/display/colours.js';
import { frameAt } from '../../../engine/bomber/display/frame.js';
import { type Explanation, INCIDENT_LOOKS, LINE_LEGEND, lessonsOf } from '../../../engine/bomber/display/incidents.js';
import { Sketch } from '../../../engine/bomber/display/sketch.js';
import type { Match } from '../../../engine/bomber/match.js';
import type { App } from '../../app.js';
import type { Canvas } from '../../terminal/canvas.js';
import { type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { styled } from '../../terminal/style.js';
import type { View } from '../../view.js';
import { List } from '../../widgets/list.js';
import { drawBox } from '../../widgets/panel.js';
import { separated, wrapAll } from '../../widgets/text.js';
import { drawBoard } from '../board/board.js';
import { inSeatColour } from '../seats.js';

const TEXT_WIDTH = 30;

/** The sentences, and beside them the board with the two lines of a turning point. */
function drawExplanation(canvas: Canvas, area: Rect, match: Match, shown: Explanation & { seat: number }): void {
  const { lines, drawings, decisiveTurn, seat } = shown;
  if (!drawings) return canvas.writeLines(area, wrapAll(lines, area.width));
  const [text, , picture] = splitColumns(area, Math.max(TEXT_WIDTH, Math.round(area.width / 3)), 1, 'rest');
  const [board, legend] = splitRows(picture, 'rest', 1);
  const frame = frameAt(match.timeline, decisiveTurn);
  const keys = LINE_LEGEND.map(({ colour, words }) => styled(`━ ${words}`, { fg: PEN_COLOURS[colour], bold: true }));
  canvas.writeLines(text, wrapAll(lines, text.width));
  drawBoard(canvas, board, frame, { followed: frame.placeOf(seat), sketch: new Sketch(drawings, frame.width) });
  canvas.writeLines(legend, [separated([...keys, 'B new bomb'])], 'centre');
}

/** Lists the incidents with their explanations, starting at the last mistake that the board of `turn` shows. */
export function showIncidents(app: App, match: Match, turn: number, jumpTo: (turn: number) => void): void {
  const incidents = lessonsOf(match).map((incident) => ({ ...incident, ...incident.explain() }));
  const list = new List(incidents, {
    row: ({ seat, kind, turn: when }) => [
      `turn ${String(when).padEnd(5)}`,
      inSeatColour(seat, match.shownNames[seat]),
      ` ${INCIDENT_LOOKS[kind].words}`,
    ],
    whenEmpty: 'Nobody has died or gone offline.',
  });
  const latest = incidents.findLast(({ kind, shownFrom }) => shownFrom <= turn && kind !== 'winningDeath');
  list.select((incident) => incident === latest);
  const jump = (): void => {
    app.pop(view);
    if (list.selected) jumpTo(list.selected.decisiveTurn);
  };
  const view: View = {
    isOverlay: true,
    draw(canvas, area): void {
      const rows = Math.max(1, Math.min(incidents.length, 8, area.height - 18));
      const hasBoard = incidents.some(({ drawings }) => drawings);
      const inside = drawBox(canvas, area, {
        title: 'Why?',
        width: hasBoard ? 106 : 74,
        height: rows + (hasBoard ? 25 : 11),
      });
      const [top, , detail] = splitRows(inside, rows, 1, 'rest');
      list.draw(canvas, top);
      if (list.selected) drawExplanation(canvas, detail, match, list.selected);
    },
    bindings: () =>
      list.bindings([
        { keys: ['enter'], hint: 'go to the decisive turn', run: jump },
        { keys: ['escape', 'x'], hint: 'close', run: () => app.pop(view) },
      ]),
  };
  app.push(view);
}
