import blessed from 'blessed';
import { printable } from '../../engine/text.js';
import { spansOf, type Text } from './style.js';

const { charWidth } = (blessed as unknown as { unicode: { charWidth(text: string): number } }).unicode;

// ASCII, arrows, borders, blocks and braille: nearly all that is drawn, safe, and a cell each.
const NARROW = /^[ -~\u00b7\u2190-\u2193\u2500-\u25cf\u2800-\u28ff]*$/;
const INVISIBLE = /[\p{Cf}\p{Variation_Selector}]/gu;
// Terminals and blessed disagree on how wide these are, which would shift every border after them.
const UNSURE_WIDTH = /[\p{Emoji_Presentation}\p{Cn}\u{1100}-\u{11ff}\u{10000}-\u{1ffff}]/gu;
const GLYPH = /\P{Mn}\p{Mn}{0,3}/gu;

const STAND_INS: Record<string, string> = {
  '-': '─━═–—',
  '|': '│┃║',
  '+': '┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝┏┓┗┛',
  '#': '█▀▄▌▐■▓▉▊▋▍▎▏',
  '%': '▒',
  '.': '░·',
  '~': '…≈',
  '<': '←◀◂‹',
  '>': '→▶▸›',
  '^': '↑▲',
  v: '↓▼',
  '*': '•●★✦◆',
  o: '○◇☆',
  x: '×✗',
  y: '✓',
  "'": '‘’',
  '"': '“”',
};
const ASCII_FOR = new Map(
  Object.entries(STAND_INS).flatMap(([plain, fancy]) => [...fancy].map((glyph) => [glyph, plain])),
);

/** Text as what each cell will show. */
export function glyphsOf(text: string): ArrayLike<string> & Iterable<string> {
  if (NARROW.test(text)) return text;
  const safe = printable(text).normalize().replace(INVISIBLE, '').replace(UNSURE_WIDTH, '?');
  return (safe.match(GLYPH) ?? []).map((glyph) => (charWidth(glyph) === 0 ? '?' : glyph));
}

export function glyphWidth(glyph: string): number {
  return glyph.charCodeAt(0) < 0x2e80 && glyph.charCodeAt(0) >> 8 !== 0x23 ? 1 : charWidth(glyph);
}

/** What stands for a glyph where the locale is not UTF-8. */
export function asciiFor(glyph: string): string {
  if (glyph.length === 1 && glyph <= '~') return glyph;
  const isBraille = glyph >= '\u2800' && glyph <= '\u28ff';
  const [unaccented] = glyph.normalize('NFD');
  return ASCII_FOR.get(glyph) ?? (isBraille ? '.' : unaccented <= '~' ? unaccented : '?');
}

/** How many cells text takes. */
export function widthOf(text: Text): number {
  let width = 0;
  for (const span of spansOf(text)) {
    const glyphs = glyphsOf(span.text);
    if (typeof glyphs === 'string') width += glyphs.length;
    else for (const glyph of glyphs) width += glyphWidth(glyph);
  }
  return width;
}
