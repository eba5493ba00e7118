import {
  BOARD_COLOURS,
  dangerColours,
  HEAT_COLOURS,
  heatColours,
  PEN_COLOURS,
} from '../../../engine/bomber/display/colours.js';
import { shortNumber } from '../../../engine/bomber/display/numbers.js';
import { type PathStep, Side } from '../../../engine/bomber/display/sketch.js';
import type { Abilities, Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { type Span, type Style, styled } from '../../terminal/style.js';
import { levelGlyph } from '../../widgets/sparkline.js';
import { type CellView, FLOOR } from './cell.js';

/** By the `Side`s that meet. */
const JOINTS = '◇◇◇━◇┛┗┻◇┓┏┳┃┫┣╋';
/** By the `Side` that the path came from. */
const ARROWS: Readonly<Record<number, string>> = {
  [Side.Left]: '▶',
  [Side.Right]: '◀',
  [Side.Up]: '▼',
  [Side.Down]: '▲',
};

const WALL_COLOURS = { floor: undefined, solid: BOARD_COLOURS.solid, breakable: BOARD_COLOURS.breakable.bg };

/** The bar tells the level without colour. With colour it stays faint, so that the players stand out. */
export function heatBar(level: number, abilities: Abilities): Span {
  return styled(levelGlyph(level, abilities), { fg: HEAT_COLOURS[level + 1] ?? 231, bg: HEAT_COLOURS[level] });
}

function drawPath(canvas: Canvas, { x, y, width, height }: Rect, steps: readonly PathStep[], bg?: number): void {
  const { colour, index, last } = steps[steps.length - 1];
  const sides = steps.reduce((all, step) => all | step.sides, 0);
  const style: Style = { fg: PEN_COLOURS[colour], bg, bold: true };
  const [left, above] = [(width - 1) >> 1, (height - 1) >> 1];
  const [column, row] = [x + left, y + above];
  if (sides & Side.Left) canvas.fill({ x, y: row, width: left, height: 1 }, '━', style);
  if (sides & Side.Right) canvas.fill({ x: column + 1, y: row, width: width - left - 1, height: 1 }, '━', style);
  if (sides & Side.Up) canvas.fill({ x: column, y, width: 1, height: above }, '┃', style);
  if (sides & Side.Down) canvas.fill({ x: column, y: row + 1, width: 1, height: height - above - 1 }, '┃', style);
  canvas.writeCut(column, row, (index === last && ARROWS[sides]) || JOINTS[sides], 1, style);
}

/** What lies on the ground and under everything else: a path, else the heat, else the dot that lets cells be counted. */
export function drawFloorLayer(canvas: Canvas, box: Rect, { cell, danger, drawn }: CellView, isBare: boolean): void {
  if (cell.flare !== 0) return;
  const heat = drawn?.heat;
  const isTinted = isBare && danger > 0;
  const under = isTinted ? dangerColours(danger) : heat && heatColours(heat.level);
  const middle = (text: string, style: Style): void =>
    canvas.writeCut(box.x + ((box.width - text.length) >> 1), box.y + ((box.height - 1) >> 1), text, box.width, style);
  if (drawn?.paths) drawPath(canvas, box, drawn.paths, isBare ? under?.bg : WALL_COLOURS[cell.ground]);
  else if (heat && under && (isBare || cell.ground !== 'floor')) {
    // In the smallest cells a number would pass for a player.
    const number = box.height > 1 ? shortNumber(heat.value, Math.min(5, box.width - 1)) : '';
    const bar = heatBar(heat.level, canvas.abilities);
    if (number) middle(number, under);
    else if (!isTinted) middle(bar.text, bar.style);
  } else if (isBare && !isTinted) middle('·', FLOOR);
}
