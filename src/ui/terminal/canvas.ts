import type { Rect } from './geometry.js';
import { asciiFor, glyphsOf, glyphWidth, isSurelyNarrow, widthOf } from './glyphs.js';
import type { MouseHandlers, MouseTargets } from './mouse.js';
import { PLAIN, type Style, spansOf, type Text } from './style.js';

/** blessed's own buffer. Writing to it is some twenty times as quick as going through its widgets and tags. */
export type ScreenLines = ([attributes: number, glyph: string][] & { dirty: boolean })[];

export interface Abilities {
  readonly colour: boolean;
  readonly unicode: boolean;
}

const DEFAULT_COLOUR = 0x1ff;
/** What stands in the cell that the right half of a wide glyph covers: a step over it. */
const RIGHT_HALF = '\x1b[C';

/**
 * blessed takes each cell's text to move the cursor by one, and a terminal may give an emoji another width than the
 * standard does. So the cells are cleared first and the cursor is placed afterwards, and no border after it shifts.
 */
function pinned(glyph: string, x: number, cells: number): string {
  return `${' '.repeat(cells)}\x1b[${x + 1}G${glyph}\x1b[${x + 2}G`;
}

/** What views draw on. It clips, sanitises, and falls back to ASCII and to no colour. */
export class Canvas {
  readonly area: Rect;
  private hasWideGlyphs = false;

  constructor(
    private readonly lines: ScreenLines,
    readonly abilities: Abilities,
    readonly mouseTargets: MouseTargets,
  ) {
    this.area = { x: 0, y: 0, width: lines[0]?.length ?? 0, height: lines.length };
  }

  /** One line from `x`, cut with an ellipsis at `width`. `base` lies under the spans' styles. Returns where it ended. */
  write(x: number, y: number, text: Text, width: number = this.area.width - x, base: Style = PLAIN): number {
    const end = x + width;
    let at = x;
    for (const span of spansOf(text)) {
      const attributes = this.attributesOf(base === PLAIN ? span.style : { ...base, ...span.style });
      const glyphs = glyphsOf(span.text);
      const isNarrow = typeof glyphs === 'string';
      for (let index = 0; index < glyphs.length; index++) {
        const cells = isNarrow ? 1 : glyphWidth(glyphs[index]);
        if (at + cells > end) {
          if (width > 0) this.put(end - 1, y, '…', attributes);
          return end;
        }
        if (isNarrow) this.put(at, y, glyphs[index], attributes);
        else this.putGlyph(at, y, glyphs[index], attributes);
        at += cells;
      }
    }
    return at;
  }

  /** As much of the text as fits in `width`, with no ellipsis: for a cell of the board, which has none to spare. */
  writeCut(x: number, y: number, text: string, width: number, style: Style): void {
    const attributes = this.attributesOf(style);
    let at = x;
    for (const glyph of glyphsOf(text)) {
      if (at + glyphWidth(glyph) > x + width) return;
      at += this.putGlyph(at, y, glyph, attributes);
    }
  }

  /** Gives what is already drawn in `area` another style. */
  restyle({ x, y, width, height }: Rect, style: Style): void {
    for (const line of this.lines.slice(y, y + height)) {
      for (const cell of line.slice(x, x + width)) {
        cell[0] = this.attributesOf(style);
        // A full block would hide the new background.
        if (cell[1] === '█') cell[1] = '▓';
      }
    }
  }

  /** As many of the lines as fit in `area`. */
  writeLines(area: Rect, lines: readonly Text[], align: 'left' | 'centre' | 'right' = 'left'): void {
    for (let row = 0; row < Math.min(lines.length, area.height); row++) {
      const spare = align === 'left' ? 0 : Math.max(0, area.width - widthOf(lines[row]));
      const indent = align === 'centre' ? spare >> 1 : spare;
      this.write(area.x + indent, area.y + row, lines[row], area.width - indent);
    }
  }

  /** `glyph` is one of the program's own, one cell wide. */
  fill({ x, y, width, height }: Rect, glyph: string = ' ', style: Style = PLAIN): void {
    const attributes = this.attributesOf(style);
    const shown = this.abilities.unicode ? glyph : asciiFor(glyph);
    const [left, right] = [Math.max(0, x), Math.min(x + width, this.area.width)];
    for (let row = Math.max(0, y); row < Math.min(y + height, this.area.height) && left < right; row++) {
      const line = this.lines[row];
      // Only at its ends can it cut a wide glyph in two.
      this.put(left, row, glyph, attributes);
      this.put(right - 1, row, glyph, attributes);
      for (let column = left + 1; column < right - 1; column++) {
        const cell = line[column];
        // Most of a panel is blank already, and reading is quicker than writing.
        if (cell[0] === attributes && cell[1] === shown) continue;
        cell[0] = attributes;
        cell[1] = shown;
      }
    }
  }

  /** Makes `area` answer to the mouse until the next frame, for as long as the view is the top one. */
  onMouse(area: Rect, handlers: MouseHandlers): void {
    this.mouseTargets.add(area, handlers);
  }

  /** Any glyph. Returns its width. */
  private putGlyph(x: number, y: number, glyph: string, attributes: number): number {
    const cells = glyphWidth(glyph);
    const line = this.lines[y];
    if (cells === 2) this.put(x + 1, y, ' ', attributes);
    this.put(x, y, glyph, attributes);
    if (!this.abilities.unicode || !line?.[x] || isSurelyNarrow(glyph)) return cells;
    line[x][1] = x + cells > line.length ? ' ' : pinned(glyph, x, cells);
    if (cells === 2 && x + 1 < line.length) {
      line[x + 1][1] = RIGHT_HALF;
      this.hasWideGlyphs = true;
    }
    return cells;
  }

  private put(x: number, y: number, glyph: string, attributes: number): void {
    if (x < 0 || y < 0 || x >= this.area.width || y >= this.area.height) return;
    const line = this.lines[y];
    // Half of a wide glyph cannot be shown.
    if (this.hasWideGlyphs) {
      if (line[x][1] === RIGHT_HALF) line[x - 1][1] = ' ';
      else if (line[x + 1]?.[1] === RIGHT_HALF) line[x + 1][1] = ' ';
    }
    line[x][0] = attributes;
    line[x][1] = this.abilities.unicode ? glyph : asciiFor(glyph);
    line.dirty = true;
  }

  private attributesOf({
    fg = DEFAULT_COLOUR,
    bg = DEFAULT_COLOUR,
    bold,
    underline,
    inverse,
    standsOut,
  }: Style): number {
    const { colour } = this.abilities;
    const flags = (bold ? 1 : 0) | (underline ? 2 : 0) | (Boolean(inverse) !== Boolean(standsOut && !colour) ? 8 : 0);
    return (flags << 18) | ((colour ? fg : DEFAULT_COLOUR) << 9) | (colour ? bg : DEFAULT_COLOUR);
  }
}
