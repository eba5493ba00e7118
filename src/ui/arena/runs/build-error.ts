import type { Canvas } from '../../terminal/canvas.js';
import { inset, type Rect, splitRows } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import { drawPanel } from '../../widgets/panel.js';
import { wrapAll } from '../../widgets/text.js';

export const BUILD_FAILED = 'The build failed';

/** Draws why a build failed in at most `share` of `area`, from the top, and returns the rest. */
export function drawBuildError(canvas: Canvas, area: Rect, error: string, note: string, share: number): Rect {
  const lines = wrapAll(error.split('\n').slice(0, area.height), area.width - 4);
  const [box, rest] = splitRows(area, Math.min(lines.length + 2, Math.ceil(area.height * share)), 'rest');
  const title = styled(BUILD_FAILED, { ...Theme.bad, bold: true });
  canvas.writeLines(inset(drawPanel(canvas, box, { title, note: styled(note, Theme.muted), focused: true }), 1), lines);
  canvas.onMouse(box, { click: (_x, _y, press) => press('B') });
  return rest;
}
