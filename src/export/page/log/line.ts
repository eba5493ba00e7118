import { cssColour } from '../../../engine/bomber/display/colours.js';
import { KIND_MARKS } from '../../../engine/bomber/logs/entry.js';
import type { Range } from '../../../engine/bomber/logs/pattern.js';
import { type Piece, piecesOf } from '../../../engine/bomber/logs/pieces.js';
import { button, type Child, element, seatBadge, withStyle } from '../dom.js';
import type { LogRow } from './listing.js';

/** The letters that a row has before its text. */
export const GUTTER_COLUMNS = 11;
/** The first 16 colours are each terminal's own. These are their like in the rest of the palette. */
const BASIC_COLOURS = [16, 160, 34, 178, 26, 127, 37, 250, 244, 203, 83, 227, 69, 207, 87, 231];

/** A bot chose its colours for one background, so each is mixed with the page's own. */
function mixed(colour: number, percent: number, own: string): string {
  return `color-mix(in srgb, ${cssColour(BASIC_COLOURS[colour] ?? colour)} ${percent}%, var(${own}))`;
}

function pieceOf({ text, ink: { fg, bg, bold }, isFound, isChanged }: Piece): Child {
  if (fg === undefined && bg === undefined && !bold && !isFound && !isChanged) return text;
  return withStyle(element(isFound ? 'mark' : 'span', { class: isChanged && 'changed' }, text), {
    ...(fg !== undefined && { color: mixed(fg, 55, '--text') }),
    ...(bg !== undefined && !isFound && { background: mixed(bg, 35, '--panel') }),
    ...(bold && { 'font-weight': '700' }),
  });
}

interface Looks {
  readonly classes: readonly (string | false)[];
  readonly found: readonly Range[];
  readonly changed: readonly Range[];
}

export function logLine({ line, part }: LogRow, { classes, found, changed }: Looks, goThere: () => void): HTMLElement {
  const { entry, count } = line;
  const [isFirst, isLast] = [!part || part[0] === 0, !part || part[1] >= entry.text.length];
  return element(
    'div',
    { class: ['line', entry.kind, !isFirst && 'continued', ...classes].filter(Boolean).join(' ') },
    button(`${entry.turn}`, goThere, { class: 'turn', tabindex: -1 }),
    seatBadge(entry.seat),
    element(
      'span',
      { class: 'text' },
      `${KIND_MARKS[entry.kind]} `,
      ...piecesOf(entry, found, changed, part).map(pieceOf),
    ),
    isLast && count > 1 && element('span', { class: 'muted' }, ` ×${count}`),
  );
}
