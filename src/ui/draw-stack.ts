import type { Canvas } from './terminal/canvas.js';
import { centred, splitRows } from './terminal/geometry.js';
import { styled, Theme } from './terminal/style.js';
import type { View, ViewKeys } from './view.js';
import { drawFooter } from './widgets/key-help.js';

const MIN_COLUMNS = 80;
const MIN_ROWS = 24;

/** The views that can be seen, above a footer that has a message or the top view's keys. */
export function drawStack(canvas: Canvas, views: readonly View[], footer: string | ViewKeys | undefined): void {
  const { width, height } = canvas.area;
  if (width < MIN_COLUMNS || height < MIN_ROWS) {
    const lines = ['Too small:', `needs ${MIN_COLUMNS}x${MIN_ROWS},`, `has ${width}x${height}.`];
    return canvas.writeLines(centred(canvas.area, width, lines.length), lines, 'centre');
  }
  const [body, lastLine] = splitRows(canvas.area, 'rest', 1);
  const lowestVisible = Math.max(
    0,
    views.findLastIndex((view) => !view.isOverlay),
  );
  for (const view of views.slice(lowestVisible)) {
    // Only the top view answers to the mouse.
    canvas.mouseTargets.clear();
    view.draw(canvas, body);
  }
  if (typeof footer === 'string') canvas.writeLines(lastLine, [styled(` ${footer}`, Theme.warning)]);
  else if (footer) drawFooter(canvas, lastLine, footer);
}
