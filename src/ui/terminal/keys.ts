import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';

/**
 * A printable character stands for itself, space included. The rest have names: `enter`, `escape`, `tab`, `shift-tab`,
 * `backspace`, `delete`, `up`, `down`, `left`, `right`, `shift-left`, `home`, `end`, `pageup`, `pagedown`, `ctrl-a`...
 */
export type Key = string;

// biome-ignore lint/suspicious/noControlCharactersInRegex: keys arrive as escapes
const KEYSTROKE = /\x1b(?:\[([\d;<?]*)([@-~])|O([A-DFH]))|\r\n|./gsu;
const CONTROLS: Record<string, Key> = {
  '\r\n': 'enter',
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\x1b': 'escape',
  '\x7f': 'backspace',
  '\b': 'backspace',
};
const BY_LETTER: Record<string, Key> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  F: 'end',
  H: 'home',
  Z: 'shift-tab',
};
const BY_NUMBER: Record<string, Key> = {
  1: 'home',
  3: 'delete',
  4: 'end',
  5: 'pageup',
  6: 'pagedown',
  7: 'home',
  8: 'end',
};

export function isPrintable(key: Key): boolean {
  return /^[^\p{Cc}\p{Cs}]$/u.test(key);
}

function keyOf([stroke, parameters = '', final, letter]: RegExpMatchArray): Key | undefined {
  if (final ?? letter) {
    const [number, modifier] = parameters.split(';');
    const name = final === '~' ? BY_NUMBER[number] : BY_LETTER[final ?? letter];
    return name && modifier === '2' ? `shift-${name}` : name;
  }
  if (isPrintable(stroke)) return stroke;
  return CONTROLS[stroke] ?? (stroke <= '\x1a' ? `ctrl-${String.fromCharCode(stroke.charCodeAt(0) + 96)}` : undefined);
}

/** blessed's own reader reports Enter twice, splits emoji in halves, and loses a key that closely follows Esc. */
export function readKeys(input: Readable, onKey: (key: Key) => void): void {
  const decoder = new StringDecoder('utf8');
  input.on('data', (bytes: Buffer) => {
    for (const stroke of decoder.write(bytes).matchAll(KEYSTROKE)) {
      const key = keyOf(stroke);
      if (key) onKey(key);
    }
  });
}
