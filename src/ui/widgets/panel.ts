import type { Canvas } from '../terminal/canvas.js';
import { centred, inset, type Rect } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { spansOf, type Text, Theme } from '../terminal/style.js';

export interface PanelLook {
  readonly title?: Text;
  /** Shown in the bottom border, on the right. */
  readonly note?: Text;
  readonly focused?: boolean;
}

/** Clears `area`, draws a border round it, and returns the inside. Focus shows in the border's shape, not colour alone. */
export function drawPanel(canvas: Canvas, area: Rect, { title, note, focused }: PanelLook = {}): Rect {
  const { x, y, width, height } = area;
  const inside = inset(area, 1, 1);
  if (width < 2 || height < 2) return inside;
  const style = focused ? Theme.accent : Theme.muted;
  const [across, down, ...corners] = focused ? '━┃┏┓┗┛' : '─│┌┐└┘';
  const [right, bottom] = [x + width - 1, y + height - 1];
  canvas.fill(inside);
  for (const row of [y, bottom])
    canvas.fill({ x, y: row, width, height: 1 }, focused && !canvas.abilities.unicode ? '=' : across, style);
  for (const column of [x, right]) canvas.fill({ x: column, y, width: 1, height }, down, style);
  for (const [index, corner] of corners.entries()) {
    canvas.fill({ x: index % 2 ? right : x, y: index < 2 ? y : bottom, width: 1, height: 1 }, corner, style);
  }
  if (title) canvas.write(x + 1, y, [' ', ...spansOf(title), ' '], width - 2, focused ? Theme.title : Theme.strong);
  if (note) drawNote(canvas, area, note);
  return inside;
}

/** The inside of an ordinary dialog. */
export const DIALOG_WIDTH = 62;

/** A dialog's box in the middle of `area`. Returns its inside, which is `width` by `height` if there is room. */
export function drawBox(
  canvas: Canvas,
  area: Rect,
  { width, height, ...look }: Omit<PanelLook, 'focused'> & Pick<Rect, 'width' | 'height'>,
): Rect {
  const box = centred(area, width + 4, height + 2);
  // What lies under it must not answer.
  canvas.onMouse(box, { click: () => {} });
  return inset(drawPanel(canvas, box, { ...look, focused: true }), 1);
}

/** A panel's note, for when it is known only once the inside is drawn. */
export function drawNote(canvas: Canvas, { x, y, width, height }: Rect, note: Text): void {
  const noteWidth = Math.min(widthOf(note) + 2, width - 3);
  canvas.write(x + width - 2 - noteWidth, y + height - 1, [' ', ...spansOf(note), ' '], noteWidth);
}

/** The top line of a screen. The right side is kept whole, and the left is cut to fit. */
export function drawHeader(canvas: Canvas, area: Rect, left: Text, right: Text = ''): void {
  const line = inset(area, 1);
  canvas.writeLines(line, [right], 'right');
  canvas.write(line.x, line.y, left, line.width - widthOf(right) - 2);
}
