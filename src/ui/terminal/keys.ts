/**
 * A printable character stands for itself, space included. The rest have names: `enter`, `escape`, `tab`, `shift-tab`,
 * `backspace`, `delete`, `up`, `down`, `left`, `right`, `shift-left`, `home`, `end`, `pageup`, `pagedown`, `f1`, `ctrl-a`...
 */
export type Key = string;

const CONTROLS: Record<string, Key> = {
  '\r\n': 'enter',
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\x1b': 'escape',
  '\x7f': 'backspace',
  '\b': 'backspace',
};
const BY_LETTER: Record<string, Key> = { A: 'up', B: 'down', C: 'right', D: 'left', F: 'end', H: 'home', P: 'f1' };
const BY_NUMBER: Record<string, Key> = {
  1: 'home',
  3: 'delete',
  4: 'end',
  5: 'pageup',
  6: 'pagedown',
  7: 'home',
  8: 'end',
  11: 'f1',
};
const SHIFT = '2';
/** In the keypad mode that blessed turns on, a keypad key is `ESC O` and its character moved up by this much. */
const KEYPAD_OFFSET = 64;

export function isPrintable(key: Key): boolean {
  return /^[^\p{Cc}\p{Cs}]$/u.test(key);
}

function characterKey(stroke: string): Key | undefined {
  if (isPrintable(stroke)) return stroke;
  return CONTROLS[stroke] ?? (stroke <= '\x1a' ? `ctrl-${String.fromCharCode(stroke.charCodeAt(0) + 96)}` : undefined);
}

/** The key that a character or a whole escape sequence stands for. One that the program does not use has none. */
export function keyOf(stroke: string): Key | undefined {
  if (stroke[0] !== '\x1b' || stroke.length === 1) return characterKey(stroke);
  const sequence = stroke.slice(1);
  if (/^O[Mj-y]$/.test(sequence)) return characterKey(String.fromCharCode(sequence.charCodeAt(1) - KEYPAD_OFFSET));
  if (sequence === 'OX') return '=';
  if (sequence === '[Z') return 'shift-tab';
  if (sequence === '[[A') return 'f1';
  const [, number, modifier = '1', final] = /^[[O](\d*)(?:;(\d+))?([A-Zu~])$/.exec(sequence) ?? [];
  // Terminals with the newer keyboard protocols send Esc and Enter by their codes.
  if (final === 'u')
    return modifier === '1' && Number(number) < 128 ? CONTROLS[String.fromCharCode(Number(number))] : undefined;
  const name = final === '~' ? BY_NUMBER[number] : Number(number) <= 1 ? BY_LETTER[final] : undefined;
  return name && modifier === SHIFT ? `shift-${name}` : name;
}
