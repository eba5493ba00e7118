import { eastAsianWidth } from 'get-east-asian-width';
import { printable } from '../../engine/text.js';
import { spansOf, type Text } from './style.js';

// ASCII, arrows, borders, blocks and braille: nearly all that is drawn, safe, and a cell each.
const NARROW = /^[ -~\u00b7\u00d7\u2026\u2190-\u2193\u2500-\u25cf\u2800-\u28ff]*$/;
// Terminals disagree on joined emoji and skin tones by up to six cells, so the emoji are shown one by one.
const DROPPED = /[\p{Cf}\p{Emoji_Modifier}]/gu;
const GLYPH = /\p{Regional_Indicator}{2}|[^\p{Mn}\p{Me}][\p{Mn}\p{Me}]{0,3}/gu;
const FLAG_OR_EMOJI_FORM = /^\p{Regional_Indicator}{2}|^\p{Emoji}\ufe0f/u;

const STAND_INS: Record<string, string> = {
  '-': '─━═–—',
  '|': '│┃║',
  '+': '┌┐└┘├┤┬┴┼┿╭╮╰╯╔╗╚╝┏┓┗┛',
  '#': '█▀▄▌▐■▓▉▊▋▍▎▏',
  '%': '▒',
  '.': '░·',
  '~': '…≈',
  '<': '←◀◂‹',
  '>': '→▶▸›',
  '^': '↑▲',
  v: '↓▼',
  '*': '•★✦◆',
  '@': '●',
  o: '○◇☆◎',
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
  return printable(text).normalize().replace(DROPPED, '').match(GLYPH) ?? [];
}

export function glyphWidth(glyph: string): number {
  if (glyph.length === 1 && glyph < '\u1100') return 1;
  return FLAG_OR_EMOJI_FORM.test(glyph) ? 2 : eastAsianWidth(glyph.codePointAt(0) ?? 0);
}

/** Whether every terminal gives it exactly one cell. */
export function isSurelyNarrow(glyph: string): boolean {
  return NARROW.test(glyph);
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
