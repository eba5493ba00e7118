import findNearest, { ThresholdTypeEnums } from 'didyoumean2';

// biome-ignore lint/suspicious/noControlCharactersInRegex: matching escapes is the point
const COLOUR_CODES = /\x1b\[[\d;]*m/g;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff]/gu;
const PLAIN_ASCII = /^[ -~]*$/;

/** The one sanitiser for outside text: a single line that a terminal shows and never obeys. */
export function printable(text: string): string {
  if (PLAIN_ASCII.test(text)) return text;
  return text.replace(COLOUR_CODES, '').replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    if (character === '\t') return '  ';
    return code < 32 ? `^${String.fromCharCode(code + 64)}` : '?';
  });
}

/** `printable` for text of several lines, such as a compiler's. */
export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join('\n');
}

/** Outside text inside a message: quoted, and cut short enough to read. */
export function quoted(text: string): string {
  return `"${printable(text.length > 60 ? `${text.slice(0, 60)}...` : text)}"`;
}

export function plural(count: number, noun: string, nouns: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** ` Did you mean "x"?` for the choice nearest a mistyped word, or nothing when none is close. */
export function didYouMean(word: string, choices: readonly string[]): string {
  const threshold = Math.min(3, Math.ceil(word.length / 3));
  const nearest = findNearest(word, choices, { thresholdType: ThresholdTypeEnums.EDIT_DISTANCE, threshold });
  return nearest ? ` Did you mean ${quoted(nearest)}?` : '';
}

/** The source of a regular expression that matches the text itself. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** The first few items, and how many more there are. */
export function listOf(items: readonly string[], separator: string = ', ', most: number = 5): string {
  const more = items.length > most ? [`${items.length - most} more`] : [];
  return [...items.slice(0, most), ...more].join(separator);
}

/** `name`, or else the first of `name-2`, `name-3` and so on that is not taken. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}
