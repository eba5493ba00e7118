/** A number as programs print it. A sign counts only where it cannot be a dash, as in `3-4`. */
export const NUMBER: RegExp = /(?:(?<![\p{L}\d])[-+])?(?:\d+(?:\.\d+)?|(?<![\p{L}\d.])\.\d+)(?:[eE][-+]?\d+)?/gu;

const LETTERS = /\p{L}{3,}/gu;
// What a grid has in its cells: a letter repeated, capitals with no vowel, or a word for no value.
const NO_WORD = /^(?:(.)\1+|[B-DF-HJ-NP-TV-Z]+|inf|infinity|nan|[Nn]one|null)$/;

/** A line with `#` for each number, so that lines which one statement printed are equal. */
export function shapeOf(text: string): string {
  return text
    .replace(NUMBER, '#')
    .replace(/ +/g, ' ')
    .replace(/(?<![\p{L}#]) #/gu, '#')
    .trim();
}

/** What a line is about. A row of a grid has none. */
export function firstWord(text: string): string {
  for (const [word] of text.matchAll(LETTERS)) if (!NO_WORD.test(word)) return word;
  return '';
}
