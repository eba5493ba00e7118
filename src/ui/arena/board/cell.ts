import {
  BOARD_COLOURS,
  dangerColours,
  heatColours,
  PEN_COLOURS,
  SEAT_COLOURS,
} from '../../../engine/bomber/display/colours.js';
import type { FrameBomb, FrameCell } from '../../../engine/bomber/display/frame.js';
import type { CellMark, SketchCell } from '../../../engine/bomber/display/sketch.js';
import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import { type Span, type Style, styled } from '../../terminal/style.js';
import { seatBadge } from '../seats.js';

// What cells of every size share.

export interface CellView {
  readonly cell: FrameCell;
  /** In how many turns it burns; 0 for never, or when that is not shown. */
  readonly danger: number;
  readonly drawn: Readonly<SketchCell> | undefined;
  /** It holds one player, who is offline. */
  readonly isOffline: boolean;
}

export const FLOOR: Style = { fg: BOARD_COLOURS.floor };
export const HIDDEN_POWER_UP: Style = { fg: 230, bg: BOARD_COLOURS.breakable.bg };
const SOLID: Style = { fg: BOARD_COLOURS.solid };
// Neighbours differ a little, so that a run of walls can be counted.
const BREAKABLE: readonly Style[] = [BOARD_COLOURS.breakable, { ...BOARD_COLOURS.breakable, fg: 101 }];

export function powerUpStyle(powerUp: NonNullable<FrameCell['powerUp']>): Style {
  return { ...BOARD_COLOURS.powerUp[powerUp], bold: true };
}

export function flareSpan(flare: 1 | 2): Span {
  return styled(flare === 2 ? '*' : ':', BOARD_COLOURS.flare[flare]);
}

export function dangerSpan(turns: number): Span {
  return styled(`!${turns}`, dangerColours(turns));
}

export function ownerStyle({ owners }: FrameBomb): Style {
  return { fg: owners.length === 1 ? SEAT_COLOURS[owners[0]] : undefined, bold: true };
}

export function bombStyle(bomb: FrameBomb): Style {
  return bomb.count <= 2 ? { ...dangerColours(bomb.count), bold: true } : ownerStyle(bomb);
}

/** At most `room` cells: a digit each, or `&` for those that do not fit. */
export function badges(seats: readonly number[], room: number): Span[] {
  const named = seats.slice(0, seats.length > room ? room - 1 : room).map((seat) => seatBadge(seat));
  return seats.length > room ? [...named, styled('&', { inverse: true })] : named;
}

/** Its sign, and as much of its text as fits in `room` cells. */
export function drawMark(canvas: Canvas, x: number, y: number, { colour, text }: CellMark, room: number): void {
  canvas.writeCut(x, y, `◎${text}`, room, { fg: 16, bg: PEN_COLOURS[colour] });
}

/** Tells whether it is empty floor. */
export function drawGround(canvas: Canvas, box: Rect, { cell, danger, drawn }: CellView): boolean {
  // Without colour a full block is the brightest thing on screen, which the players should be.
  const [solid, breakable] = canvas.abilities.unicode && !canvas.abilities.colour ? '▒░' : '█▒';
  if (cell.ground === 'solid') canvas.fill(box, solid, SOLID);
  else if (cell.ground === 'breakable') canvas.fill(box, breakable, BREAKABLE[(cell.x + cell.y) % 2]);
  else if (cell.flare !== 0) canvas.fill(box, flareSpan(cell.flare).text, flareSpan(cell.flare).style);
  // A token stands out best on bare floor.
  else if (cell.bomb || cell.powerUp || cell.players.length > 0) return false;
  else if (danger > 0) canvas.fill(box, ' ', dangerColours(danger));
  else if (drawn?.heat) canvas.fill(box, ' ', heatColours(drawn.heat.level));
  return cell.ground === 'floor' && cell.flare === 0;
}
