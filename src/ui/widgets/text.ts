import { glyphsOf, glyphWidth, widthOf } from '../terminal/glyphs.js';
import { type Span, type Style, spansOf, styled, type Text, Theme } from '../terminal/style.js';

interface StyledGlyph {
  readonly glyph: string;
  readonly style: Style;
}

function styledGlyphs(text: Text): StyledGlyph[] {
  return spansOf(text).flatMap(({ text: part, style }) => Array.from(glyphsOf(part), (glyph) => ({ glyph, style })));
}

function joined(glyphs: readonly StyledGlyph[]): Span[] {
  const spans: Span[] = [];
  for (const { glyph, style } of glyphs) {
    const last = spans.at(-1);
    if (last?.style === style) spans[spans.length - 1] = styled(last.text + glyph, style);
    else spans.push(styled(glyph, style));
  }
  return spans;
}

/** Where the glyphs from `start` stop fitting in `width`. */
function fitting(glyphs: readonly StyledGlyph[], start: number, width: number): number {
  let end = start;
  for (let used = 0; end < glyphs.length; end++) {
    used += glyphWidth(glyphs[end].glyph);
    if (used > width) break;
  }
  return end;
}

/** Breaks at spaces where it can. Always gives at least one line. */
export function wrap(text: Text, width: number): Span[][] {
  if (widthOf(text) <= width) return [spansOf(text)];
  const glyphs = styledGlyphs(text);
  const lines: Span[][] = [];
  for (let start = 0; start < glyphs.length; ) {
    const limit = Math.max(start + 1, fitting(glyphs, start, width));
    let end = limit;
    while (end > start && end < glyphs.length && glyphs[end].glyph !== ' ') end--;
    if (end === start) end = limit;
    lines.push(joined(glyphs.slice(start, end)));
    start = glyphs[end]?.glyph === ' ' ? end + 1 : end;
  }
  return lines;
}

export function wrapAll(paragraphs: readonly Text[], width: number): Span[][] {
  return paragraphs.flatMap((paragraph) => wrap(paragraph, width));
}

/** Exactly `width` cells: padded, or cut with an ellipsis. */
export function fit(text: Text, width: number, align: 'left' | 'right' = 'left'): Span[] {
  const spare = width - widthOf(text);
  if (spare >= 0)
    return spansOf(align === 'left' ? [...spansOf(text), ' '.repeat(spare)] : [' '.repeat(spare), ...spansOf(text)]);
  if (width < 1) return [];
  const glyphs = styledGlyphs(text);
  const end = fitting(glyphs, 0, width - 1);
  return fit(joined([...glyphs.slice(0, end), { glyph: '…', style: glyphs[end].style }]), width);
}

/** The parts with a separator between them; empty ones are left out. */
export function separated(parts: readonly Text[], separator: Text = '  '): Span[] {
  const filled = parts.filter((part) => widthOf(part) > 0);
  return filled.flatMap((part, index) => [...(index > 0 ? spansOf(separator) : []), ...spansOf(part)]);
}

/** A gauge. Anything above nothing shows a cell, and anything below full shows a gap. */
export function bar(fraction: number, width: number, style: Style = Theme.good): Span[] {
  const rounded = Math.min(Math.max(Math.round(fraction * width), 1), width - 1);
  const filled = Math.max(0, fraction >= 1 ? width : fraction > 0 ? rounded : 0);
  return [styled('█'.repeat(filled), style), styled('░'.repeat(Math.max(0, width - filled)), Theme.muted)];
}
