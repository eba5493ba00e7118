// biome-ignore-all lint/suspicious/noControlCharactersInRegex: colours arrive as escapes
import { printable } from '../../text.js';

/** How a bot coloured its text. Colours are numbers of the 256-colour palette. */
export interface Ink {
  readonly fg?: number;
  readonly bg?: number;
  readonly bold?: boolean;
}

/** From the character `at` on, the line has this ink. */
export interface InkChange extends Ink {
  readonly at: number;
}

const COLOUR_CODE = /\x1b\[([\d;]*)m/;

function nearestInPalette(channels: readonly number[]): number {
  const [red, green, blue] = channels.map((value) => (value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40))));
  return 16 + 36 * red + 6 * green + blue;
}

/** Takes the numbers that follow 38 or 48. */
function extendedColour(numbers: number[]): number | undefined {
  const count = numbers.shift() === 2 ? 3 : 1;
  const values = numbers.splice(0, count);
  if (values.length < count || values.some((value) => value > 255)) return undefined;
  return count === 3 ? nearestInPalette(values) : values[0];
}

function inkAfter({ fg, bg, bold }: Ink, code: string): Ink {
  for (const numbers = code.split(';').map(Number); numbers.length > 0; ) {
    const number = numbers.shift() as number;
    const [group, last] = [Math.floor(number / 10), number % 10];
    const basic = (): number | undefined => (last < 8 ? last : last === 8 ? extendedColour(numbers) : undefined);
    if (number === 0) [fg, bg, bold] = [undefined, undefined, false];
    else if (number === 1 || number === 22) bold = number === 1;
    else if (group === 3) fg = basic();
    else if (group === 4) bg = basic();
    else if (group === 9 && last < 8) fg = 8 + last;
    else if (group === 10 && last < 8) bg = 8 + last;
    // The colour of an underline, whose numbers must not be read as codes.
    else if (number === 58) extendedColour(numbers);
  }
  return { ...(fg !== undefined && { fg }), ...(bg !== undefined && { bg }), ...(bold && { bold }) };
}

/** A bot's line as safe text, with its colours and bold apart from it. Each line starts plain, as in `less -R`. */
export function parseColours(line: string): { text: string; colours?: InkChange[] } {
  if (!line.includes('\x1b')) return { text: printable(line) };
  const colours: InkChange[] = [];
  let [text, ink, shown]: [string, Ink, Ink] = ['', {}, {}];
  for (const [index, part] of line.split(COLOUR_CODE).entries()) {
    if (index % 2 === 1) ink = inkAfter(ink, part);
    else if (part !== '') {
      if (ink.fg !== shown.fg || ink.bg !== shown.bg || ink.bold !== shown.bold)
        colours.push({ at: text.length, ...ink });
      shown = ink;
      text += printable(part);
    }
  }
  return colours.length > 0 ? { text, colours } : { text };
}
