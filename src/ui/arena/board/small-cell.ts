import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { type Span, styled, Theme } from '../../terminal/style.js';
import { seatBadge } from '../seats.js';
import {
  badges,
  bombStyle,
  type CellView,
  dangerSpan,
  drawMark,
  flareSpan,
  HIDDEN_POWER_UP,
  powerUpStyle,
} from './cell.js';

const WIDTH = 3;

/** What the game has in the cell, in at most three characters. What can kill gets its share first. */
function contentOf({ cell, danger, drawn, isOffline }: CellView): Span[] {
  const { players, bomb, flare, powerUp, fallen, ground } = cell;
  const fire = flare === 0 ? [] : [flareSpan(flare)];
  if (bomb) {
    // Under the overlay, the number is when it burns: a chain can make that sooner than its count.
    const count = styled(`●${danger || bomb.count}`, danger > 0 ? dangerSpan(danger).style : bombStyle(bomb));
    if (players.length > 0 || flare > 0) return [...fire, ...badges(players, 1), count].slice(-2);
    return danger > 0 || drawn?.marks ? [count] : [styled(`(${bomb.count})`, bombStyle(bomb))];
  }
  const warning = danger > 0 && flare < 2 ? [dangerSpan(danger)] : [];
  const room = WIDTH - 2 * warning.length;
  if (isOffline && room > 1) return [seatBadge(players[0], `${players[0]}z`)];
  if (players.length > 0) return [...badges(players, room), ...warning];
  if (fallen.length > 0) return [...fire, styled('×', Theme.strong), ...badges(fallen, WIDTH - 1 - fire.length)];
  if (!powerUp) return warning;
  if (ground === 'breakable') return [styled(powerUp[0], HIDDEN_POWER_UP), ...warning];
  if (room === 1) return [styled(powerUp[0], powerUpStyle(powerUp)), ...warning];
  return [...fire, styled(`+${powerUp[0]}`, powerUpStyle(powerUp))];
}

/** A cell of three characters, over its ground. */
export function drawSmallCell(canvas: Canvas, box: Rect, view: CellView): void {
  const { cell, drawn } = view;
  const content = contentOf(view);
  const used = content.reduce((sum, { text }) => sum + text.length, 0);
  const mark = drawn?.marks?.at(-1);
  if (cell.players.length > 0 && !cell.bomb) canvas.fill(box, ' ', seatBadge(cell.players[0]).style);
  if (used > 0) canvas.write(box.x + Number(used < WIDTH), box.y, content);
  if (mark && used < WIDTH) drawMark(canvas, box.x, box.y, mark, used > 0 || cell.flare > 0 ? 1 : WIDTH);
}
