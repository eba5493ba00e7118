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
import { inSeatColour, seatBadge } from '../seats.js';

const MIN_SIDE_WIDTH = 28;
const MAX_SIDE_WIDTH = 64;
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

/** For a projector: the largest board, the scores and what just happened. Nothing here tells of a later turn. */
export function drawShow(
  canvas: Canvas,
  area: Rect,
  match: Match,
  frame: Frame,
  status: Text,
  followedSeat: number,
): void {
  const { turn } = frame.state;
  const cell = cellSizeFor(frame, { width: area.width - MIN_SIDE_WIDTH, height: area.height });
  const sideWidth = clamp(area.width - frame.width * cell.width - 2, MIN_SIDE_WIDTH, MAX_SIDE_WIDTH);
  const [board, side] = splitColumns(area, 'rest', sideWidth);
  // The border, which shows where the floor ends, never costs the board any size.
  const framed = centred(board, frame.width * cell.width + 2, frame.height * cell.height + 2);
  const hasBorder = framed.width === frame.width * cell.width + 2 && framed.height === frame.height * cell.height + 2;
  drawBoard(canvas, hasBorder ? drawPanel(canvas, framed) : board, frame, { followed: frame.placeOf(followedSeat) });
  const scores = scoreRows(match, frame, side.width - 4);
  const [top, bottom] = splitRows(side, scores.length + 2, 'rest');
  canvas.writeLines(inset(drawPanel(canvas, top, { title: separated([`Turn ${turn}`, status]) }), 1), scores);
  const news = inset(drawPanel(canvas, bottom, { title: 'Just now' }), 1);
  canvas.writeLines(news, newsRows(match, turn, news.width));
}
