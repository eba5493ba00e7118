import type { Frame } from '../../../engine/bomber/display/frame.js';
import { latestHappenings } from '../../../engine/bomber/display/happenings.js';
import { bestFirst, type Match } from '../../../engine/bomber/match.js';
import type { Canvas } from '../../terminal/canvas.js';
import { centred, clamp, inset, type Rect, splitColumns, splitRows } from '../../terminal/geometry.js';
import { widthOf } from '../../terminal/glyphs.js';
import { PLAIN, type Span, styled, type Text, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { fit, separated, wrap } from '../../widgets/text.js';
import { cellSizeFor, drawBoard } from '../board/board.js';
import { drawBoardPanel } from '../board/panel.js';
import { inSeatColour, seatBadge } from '../seats.js';

const MIN_SIDE_WIDTH = 28;
const MAX_SIDE_WIDTH = 76;
const SCORES_A_LINE = 5;
const MAX_NEWS = 12;
/** So long, a line stands out as new. */
const FRESH_TURNS = 8;

/** Names are wrapped, never cut. */
function scoreRows(match: Match, { state }: Frame, width: number): Text[] {
  return bestFirst(match.playersIn(state)).flatMap(({ seat, bot, score, status }) => {
    const points = styled(String(score).padStart(5), Theme.strong);
    const room = width - 4 - widthOf(points);
    const name = [inSeatColour(seat, bot), styled(status === 'Alive' ? '' : ` (${status.toLowerCase()})`, Theme.muted)];
    return wrap(name, room).map(
      (line, index): Text =>
        index === 0 ? [seatBadge(seat, ` ${seat} `), ' ', ...fit(line, room), points] : ['    ', ...line],
    );
  });
}

/** The newest first. */
function newsRows(match: Match, turn: number, width: number): Span[][] {
  return latestHappenings(match, turn, MAX_NEWS).flatMap((news) => {
    const style = turn - news.turn > FRESH_TURNS ? Theme.muted : news.isMajor ? Theme.strong : PLAIN;
    const lines = wrap(
      [inSeatColour(news.seat, match.shownNames[news.seat]), styled(` ${news.text}`, style)],
      width - 1,
    );
    return lines.map((line, index) => (index === 0 ? line : [styled(' ', PLAIN), ...line]));
  });
}

/** For where there is no room beside the board: in columns, with the names cut. */
export function drawScoreGrid(canvas: Canvas, area: Rect, match: Match, { state }: Frame): void {
  const { width, height } = area;
  const players = bestFirst(match.playersIn(state));
  const columns = Math.ceil(players.length / height);
  const room = Math.min(MIN_SIDE_WIDTH, Math.floor(width / columns));
  const cells = players.map(({ seat, bot, score, status }) => [
    seatBadge(seat),
    ...fit([' ', status === 'Alive' ? inSeatColour(seat, bot) : styled(`×${bot}`, Theme.muted)], room - 8),
    styled(`${String(score).padStart(5)}  `, Theme.strong),
  ]);
  const rows = Array.from({ length: height }, (_, row) => cells.slice(row * columns, (row + 1) * columns).flat());
  canvas.writeLines(centred(area, columns * room, height), rows);
}

export interface StageLook {
  /** Shown after the turn. */
  readonly status?: Text;
  /** The seat to keep in view, if the board is too large. */
  readonly seat?: number;
}

/** The largest board and the scores. Returns the board's place, and the room that is left beside it, if any. */
export function drawStage(
  canvas: Canvas,
  area: Rect,
  match: Match,
  frame: Frame,
  { status = '', seat }: StageLook = {},
): { board: Rect; side: Rect } {
  const title = separated([`Turn ${frame.state.turn}`, status]);
  const cell = cellSizeFor(frame, { width: area.width - MIN_SIDE_WIDTH, height: area.height });
  const [width, height] = [frame.width * cell.width, frame.height * cell.height];
  const scoreLines = Math.ceil(frame.state.players / SCORES_A_LINE);
  if (width > area.width - MIN_SIDE_WIDTH && width + 2 <= area.width && height + 2 + scoreLines <= area.height) {
    const [board, below] = splitRows(area, height + 2, 'rest');
    drawBoardPanel(canvas, centred(board, width + 2, height + 2), frame, { title, seat });
    drawScoreGrid(canvas, below, match, frame);
    return { board, side: { ...below, height: 0 } };
  }
  const [board, side] = splitColumns(area, 'rest', clamp(area.width - width - 2, MIN_SIDE_WIDTH, MAX_SIDE_WIDTH));
  // The border, which shows where the floor ends, never costs the board any size.
  const spare = Math.min(board.width - width, board.height - height);
  if (spare === 0 || spare === 1) drawBoard(canvas, board, frame);
  else drawBoardPanel(canvas, spare < 0 ? board : centred(board, width + 2, height + 2), frame, { seat });
  const scores = scoreRows(match, frame, side.width - 4);
  const [top, rest] = splitRows(side, scores.length + 2, 'rest');
  canvas.writeLines(inset(drawPanel(canvas, top, { title }), 1), scores);
  return { board, side: rest };
}

export function drawNews(canvas: Canvas, area: Rect, match: Match, turn: number): void {
  const news = inset(drawPanel(canvas, area, { title: 'Just now' }), 1);
  canvas.writeLines(news, newsRows(match, turn, news.width));
}

/** For a projector: the largest board, the scores and what just happened. Nothing here tells of a later turn. */
export function drawShow(canvas: Canvas, area: Rect, match: Match, frame: Frame, look: StageLook): void {
  drawNews(canvas, drawStage(canvas, area, match, frame, look).side, match, frame.state.turn);
}
