import type { Rect } from './geometry.js';
import { asciiFor, glyphsOf, glyphWidth, widthOf } from './glyphs.js';
import { PLAIN, type Style, spansOf, type Text, Theme } from './style.js';

/** blessed's own buffer. Writing to it is some twenty times as quick as going through its widgets and tags. */
export type ScreenLines = ([attributes: number, glyph: string][] & { dirty: boolean })[];

export interface Abilities {
  readonly colour: boolean;
  readonly unicode: boolean;
}

const DEFAULT_COLOUR = 0x1ff;

/** What views draw on. It clips, sanitises, and falls back to ASCII and to no colour. */
export class Canvas {
  readonly area: Rect;
  readonly abilities: Abilities;
  hasWideGlyphs = false;
  private readonly lines: ScreenLines;

  constructor(lines: ScreenLines, abilities: Abilities) {
    this.lines = lines;
    this.abilities = abilities;
    this.area = { x: 0, y: 0, width: lines[0]?.length ?? 0, height: lines.length };
  }

  /** One line from `x`, cut with an ellipsis at `width`. `base` lies under the spans' styles. Returns where it ended. */
  write(x: number, y: number, text: Text, width: number = this.area.width - x, base: Style = PLAIN): number {
    const end = x + width;
    let at = x;
    for (const span of spansOf(text)) {
      const attributes = this.attributesOf(base === PLAIN ? span.style : { ...base, ...span.style });
      const glyphs = glyphsOf(span.text);
      for (let index = 0; index < glyphs.length; index++) {
        const cells = glyphWidth(glyphs[index]);
        if (at + cells > end) {
          if (width > 0) this.put(end - 1, y, '…', attributes);
          return end;
        }
        if (cells === 2) {
          this.hasWideGlyphs = true;
          this.put(at + 1, y, ' ', attributes);
        }
        this.put(at, y, glyphs[index], attributes);
        at += cells;
      }
    }
    return at;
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
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) this.put(column, row, glyph, attributes);
    }
  }

  private put(x: number, y: number, glyph: string, attributes: number): void {
    if (x < 0 || y < 0 || x >= this.area.width || y >= this.area.height) return;
    const line = this.lines[y];
    // Half of a wide glyph cannot be shown.
    if (this.hasWideGlyphs && x > 0 && glyphWidth(line[x - 1][1]) === 2) line[x - 1][1] = ' ';
    line[x][0] = attributes;
    line[x][1] = this.abilities.unicode ? glyph : asciiFor(glyph);
    line.dirty = true;
  }

  private attributesOf({ fg = DEFAULT_COLOUR, bg = DEFAULT_COLOUR, bold, underline, inverse }: Style): number {
    const { colour } = this.abilities;
    // Without colour, a selection still has to show.
    const flags = (bold ? 1 : 0) | (underline ? 2 : 0) | (inverse || (!colour && bg === Theme.selected.bg) ? 8 : 0);
    return (flags << 18) | ((colour ? fg : DEFAULT_COLOUR) << 9) | (colour ? bg : DEFAULT_COLOUR);
  }
}
