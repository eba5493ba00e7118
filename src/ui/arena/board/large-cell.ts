import type { FrameBomb } from '../../../engine/bomber/display/frame.js';
import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect } from '../../terminal/geometry.js';
import { type Span, type Style, styled, Theme } from '../../terminal/style.js';
import { seatBadge } from '../seats.js';
import {
  badges,
  bombStyle,
  type CellView,
  dangerSpan,
  drawMark,
  HIDDEN_POWER_UP,
  ownerStyle,
  powerUpStyle,
} from './cell.js';

function label(canvas: Canvas, box: Rect, spans: readonly Span[], row: number = (box.height - 1) >> 1): void {
  const width = spans.reduce((sum, { text }) => sum + text.length, 0);
  canvas.write(box.x + ((box.width - width) >> 1), box.y + row, spans);
}

/** A block of colour with `text` in it, which leaves a margin where the cell is large enough. */
function drawToken(canvas: Canvas, box: Rect, text: readonly Span[], style: Style): void {
  const body = box.height > 2 ? inset(box, 1, 1) : box;
  if (box.height > 2 && (canvas.abilities.colour || style.standsOut)) {
    canvas.fill({ ...body, y: box.y, height: 1 }, '▄', { fg: style.bg });
    canvas.fill({ ...body, y: box.y + box.height - 1, height: 1 }, '▀', { fg: style.bg });
  }
  canvas.fill(body, ' ', style);
  label(canvas, box, text);
}

function drawBomb(canvas: Canvas, box: Rect, bomb: FrameBomb, isInFlare: boolean): void {
  const outline = ownerStyle(bomb);
  if (box.height === 2) {
    if (!isInFlare) label(canvas, box, [styled(' ╭* ', outline)], 0);
    return label(canvas, box, [styled(`(●${bomb.count})`, bombStyle(bomb))], 1);
  }
  const span = box.width - 4;
  label(canvas, box, [styled(`╭${'─'.repeat(span)}*`, outline)], 0);
  for (let row = 1; row < box.height - 1; row++) label(canvas, box, [styled(`│${' '.repeat(span)}│`, outline)], row);
  label(canvas, box, [styled(`╰${'─'.repeat(span)}╯`, outline)], box.height - 1);
  label(canvas, box, [styled(`●${bomb.count}`, bombStyle(bomb))]);
}

function drawPlayers(canvas: Canvas, box: Rect, { cell: { players, bomb }, danger, isOffline }: CellView): void {
  const alone = seatBadge(players[0], `${isOffline ? 'z' : 'P'}${players[0]}`);
  // Two rows cannot give players, a bomb and the danger one each.
  const warning = box.height === 2 && bomb && danger > 0 ? [dangerSpan(danger)] : [];
  const names = players.length === 1 ? [alone] : badges(players, box.width - 2 * warning.length);
  drawToken(canvas, box, [...names, ...warning], alone.style);
  if (bomb) label(canvas, box, [styled(`(●${bomb.count})`, bombStyle(bomb))], box.height - 1);
}

/** A cell of two rows or more, over its ground. The danger and a bot's mark go in the row that is left free. */
export function drawLargeCell(canvas: Canvas, box: Rect, view: CellView): void {
  const { cell, danger, drawn } = view;
  const { players, bomb, flare, powerUp, fallen, ground } = cell;
  if (players.length > 0) drawPlayers(canvas, box, view);
  else if (bomb) drawBomb(canvas, box, bomb, flare > 0);
  else if (fallen.length > 0) label(canvas, box, [styled('×', Theme.strong), ...badges(fallen, box.width - 1)]);
  else if (powerUp && ground === 'breakable') label(canvas, box, [styled(`${powerUp[0]}+`, HIDDEN_POWER_UP)]);
  else if (powerUp) {
    const text = [styled(`+${powerUp[0]}`, powerUpStyle(powerUp))];
    // A token would cover the flare.
    if (flare > 0) label(canvas, box, text);
    else drawToken(canvas, box, text, powerUpStyle(powerUp));
  }
  if (box.height === 2 && bomb && players.length > 0) return;
  const y = box.y + Number(box.height === 2 && !bomb);
  const warns = danger > 0 && flare < 2;
  const mark = drawn?.marks?.at(-1);
  if (warns) canvas.write(box.x + box.width - 2, y, dangerSpan(danger));
  if (mark) drawMark(canvas, box.x, y, mark, flare > 0 ? 1 : box.width - 2 * Number(warns));
}
