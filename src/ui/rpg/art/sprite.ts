import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import type { Style } from '../../terminal/style.js';

export const SPRITE_WIDTH = 20;
/** In rows of text, each two pixels high. */
export const SPRITE_HEIGHT = 8;

/** Pixels are letters: `a` to `e` are the sprite's own colours (body, shade, belly, two trims), `k` black, `w` white. */
export interface Sprite {
  readonly colours: readonly number[];
  readonly pixels: readonly string[];
}

export interface Pose {
  /** Cells to the right. */
  readonly shift?: number;
  /** One colour for the whole body, for a flash or a shadow. */
  readonly tint?: number;
  /** How much of it has sunk out of sight, from 0 to 1. */
  readonly sunk?: number;
}

const ASCII_PIXELS: Record<string, string> = { a: '#', b: '%', c: ':', d: '*', e: '+', w: 'O' };

/** Rows of half the width are the left half of a symmetric picture. */
export function sprite(colours: readonly number[], drawing: string): Sprite {
  const mirrored = (row: string): string => (row.length < SPRITE_WIDTH ? row + [...row].reverse().join('') : row);
  return { colours, pixels: drawing.trim().split(/\s+/).map(mirrored) };
}

function colourOf({ colours }: Sprite, pixel: string, tint: number | undefined): number | undefined {
  if (pixel === '.') return undefined;
  if (pixel === 'k') return 16;
  return tint ?? (pixel === 'w' ? 231 : colours['abcde'.indexOf(pixel)]);
}

function colourCell(top: number | undefined, bottom: number | undefined): [string, Style] {
  if (top === undefined) return bottom === undefined ? [' ', {}] : ['▄', { fg: bottom }];
  // A background fills the cell where a font's blocks leave gaps.
  return bottom === undefined ? ['▀', { fg: top }] : ['▀', { fg: top, bg: bottom }];
}

/** Black is a hole, which keeps the eyes and the mouth. */
function plainCell(top: string, bottom: string, unicode: boolean): string {
  const [hasTop, hasBottom] = [top in ASCII_PIXELS, bottom in ASCII_PIXELS];
  if (hasTop && hasBottom) return unicode ? (top === 'c' && bottom === 'c' ? '▒' : '█') : ASCII_PIXELS[top];
  if (hasTop) return unicode ? '▀' : '"';
  if (hasBottom) return unicode ? '▄' : ',';
  return ' ';
}

/** How many times a sprite fits in `area`, in both directions at once. */
export function scaleFor(area: Pick<Rect, 'width' | 'height'>): number {
  return Math.min(3, Math.floor(area.width / SPRITE_WIDTH), Math.floor(area.height / SPRITE_HEIGHT));
}

/** As large as fits, standing in the middle of the bottom of `area`. */
export function drawSprite(canvas: Canvas, area: Rect, picture: Sprite, pose: Pose = {}): void {
  const scale = scaleFor(area);
  const [width, height] = [SPRITE_WIDTH * scale, SPRITE_HEIGHT * scale];
  const left = area.x + ((area.width - width) >> 1) + (pose.shift ?? 0);
  const drop = Math.round((pose.sunk ?? 0) * height * 2);
  const { colour, unicode } = canvas.abilities;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [top, bottom] = [0, 1].map(
        (half) => picture.pixels[Math.floor((row * 2 + half - drop) / scale)]?.[Math.floor(column / scale)] ?? '.',
      );
      const cell = { x: left + column, y: area.y + area.height - height + row, width: 1, height: 1 };
      if ((top === '.' && bottom === '.') || cell.x < area.x || cell.x >= area.x + area.width) continue;
      const [upper, lower] = [colourOf(picture, top, pose.tint), colourOf(picture, bottom, pose.tint)];
      if (colour && unicode) canvas.fill(cell, ...colourCell(upper, lower));
      else canvas.fill(cell, plainCell(top, bottom, unicode), { fg: top in ASCII_PIXELS ? upper : lower });
    }
  }
}
