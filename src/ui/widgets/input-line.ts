import type { Canvas } from '../terminal/canvas.js';
import { clamp, type Rect } from '../terminal/geometry.js';
import { widthOf } from '../terminal/glyphs.js';
import { isPrintable, type Key } from '../terminal/keys.js';
import { styled } from '../terminal/style.js';
import type { TextField } from '../view.js';

const MAX_LENGTH = 1024;

export interface InputOptions {
  readonly masked?: boolean;
  onChange?(value: string): void;
}

/** Types pasted text into a field as one line; none of it ever acts as a key. Returns what the user should be told. */
export function pasteInto(field: TextField | undefined, text: string): string | undefined {
  if (!field) return 'The pasted text was ignored: no text field is open.';
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  const characters = [...lines.join(' ').replaceAll('\t', ' ')].filter(isPrintable);
  for (const character of characters.slice(0, MAX_LENGTH)) field.edit(character);
  if (characters.length > MAX_LENGTH) return `The pasted text was cut: a field holds ${MAX_LENGTH} characters.`;
  return lines.length > 1 ? `The ${lines.length} pasted lines were joined into one.` : undefined;
}

/** One line of text with a cursor. blessed's textbox doubles keys, swallows Ctrl-C and has no cursor keys. */
export class InputLine implements TextField {
  private characters: string[] = [];
  private cursor = 0;
  private readonly options: InputOptions;

  constructor(value: string = '', options: InputOptions = {}) {
    this.value = value;
    this.options = options;
  }

  get value(): string {
    return this.characters.join('');
  }

  set value(value: string) {
    this.characters = [...value];
    this.cursor = this.characters.length;
  }

  edit(key: Key): boolean {
    const before = this.value;
    const { characters, cursor } = this;
    if (isPrintable(key)) this.splice(cursor, 0, characters.length < MAX_LENGTH ? [key] : []);
    else if (key === 'backspace') this.splice(Math.max(0, cursor - 1), Math.min(cursor, 1));
    else if (key === 'delete') this.splice(cursor, 1);
    else if (key === 'ctrl-u') this.splice(0, cursor);
    else if (key === 'ctrl-w') {
      const word = [
        ...(characters
          .slice(0, cursor)
          .join('')
          .match(/[^\s/]*[\s/]*$/)?.[0] ?? ''),
      ];
      this.splice(cursor - word.length, word.length);
    } else if (key === 'left' || key === 'right')
      this.cursor = clamp(cursor + (key === 'left' ? -1 : 1), 0, characters.length);
    else if (key === 'home' || key === 'ctrl-a') this.cursor = 0;
    else if (key === 'end' || key === 'ctrl-e') this.cursor = characters.length;
    else return false;
    if (this.value !== before) this.options.onChange?.(this.value);
    return true;
  }

  /** On the first row of `area`, scrolled so that the cursor shows. */
  draw(canvas: Canvas, area: Rect, focused: boolean = true): void {
    const shown = this.options.masked ? this.characters.map(() => '*') : this.characters;
    let first = this.cursor;
    for (let used = 2; first > 0 && used + widthOf(shown[first - 1]) < area.width; first--)
      used += widthOf(shown[first - 1]);
    const [before, after] = [shown.slice(first, this.cursor).join(''), shown.slice(this.cursor + 1).join('')];
    canvas.write(area.x, area.y, [before, styled(shown[this.cursor] ?? ' ', { inverse: focused }), after], area.width);
  }

  private splice(at: number, removed: number, added: string[] = []): void {
    this.characters.splice(at, removed, ...added);
    this.cursor = at + added.length;
  }
}
