import type { Frame } from '../../../engine/bomber/display/frame.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { styled, type Text, Theme } from '../../terminal/style.js';
import { drawNote, drawPanel } from '../../widgets/panel.js';
import { drawBoard } from './board.js';

/** A board in a border, which says so if part of it is out of view. It then follows `seat`, or a living player. */
export function drawBoardPanel(
  canvas: Canvas,
  area: Rect,
  frame: Frame,
  { title, seat }: { title?: Text; seat?: number } = {},
): void {
  const { state } = frame;
  const followed = seat ?? [...state.status.keys()].find((one) => state.isAlive(one)) ?? 0;
  const { cropped } = drawBoard(canvas, drawPanel(canvas, area, { title }), frame, {
    followed: frame.placeOf(followed),
  });
  if (cropped) drawNote(canvas, area, styled(cropped, Theme.warning));
}
