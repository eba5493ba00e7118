// biome-ignore-all lint/suspicious/noControlCharactersInRegex: keys arrive as escapes
import { type Key, keyOf } from './keys.js';
import { type MouseEvent, mouseEventOf } from './mouse.js';

export type Input = { readonly key: Key } | { readonly mouse: MouseEvent } | { readonly paste: string };

const ESC = '\x1b';
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
const MAX_PENDING = 65_536;

/** How long a lone ESC waits for the rest of a sequence before it is the Esc key. */
export const ESCAPE_WAIT_MS = 200;
const COSTLY_ESCAPE_WAIT_MS = 600;
/** A letter that comes this soon after ESC was pressed with Alt. A later one was typed after Esc. */
const ALT_WAIT_MS = 30;
/** How long a sequence or a paste that has begun waits for its next piece. */
const PIECE_WAIT_MS = 1000;

// After ESC, by ECMA-48, with the old mouse report, the Linux console's F keys and rxvt's shifted keys.
const CONTROL = String.raw`\[M[^]{3}|\[\[[^]|\[\d+\$|\[(?![M[])[0-?]*[ -/]*[@-~]|O[\d;]*[@-~]`;
const STRING = String.raw`[\]PX^_][^\x00-\x1f]*(?:\x07|\x1b\\)`;
const BEGUN = String.raw`\[M[^]{0,2}|\[\[|\[[0-?]*[ -/]*|O[\d;]*|[\]PX^_][^\x00-\x1f]*`;
// Some terminals put one more ESC before a sequence for Alt.
const WHOLE = new RegExp(String.raw`\x1b\x1b?(?:${CONTROL})|\x1b(?:${STRING})`, 'uy');
const UNFINISHED = new RegExp(String.raw`\x1b(?:\x1b?(?:${BEGUN})?|[\]PX^_][^\x00-\x1f]*\x1b)$`, 'uy');
// A sequence that something else broke into, Alt with a character, or a plain character.
const OTHER = new RegExp(String.raw`\x1b(?:${BEGUN}|[^\x1b\x03])|\r\n|[^]`, 'uy');
const LATE_REST = new RegExp(`^(?:${CONTROL})`, 'u');

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/**
 * Turns what a terminal sends into keys, clicks and pastes. A sequence is taken whole, known or not, however it is cut
 * into pieces. The readers of blessed and of `node:readline` both let the rest of an unknown one through as letters.
 */
export class InputDecoder {
  private pending = '';
  private pendingSince = 0;
  private gaveUpAt = -Infinity;
  private timer: NodeJS.Timeout | undefined;

  /** While `isEscapeCostly`, a lone ESC waits longer. */
  constructor(
    private readonly onInput: (input: Input) => void,
    private readonly isEscapeCostly: () => boolean = () => false,
  ) {}

  push(piece: string): void {
    clearTimeout(this.timer);
    const now = performance.now();
    if (this.isOnlyEscapes() && now - this.pendingSince > ALT_WAIT_MS && !/^[[O]/.test(piece)) this.giveUp();
    // The rest of a sequence whose ESC was given up on. Nobody types so many characters at once.
    const isLate = this.pending === '' && now - this.gaveUpAt < PIECE_WAIT_MS && LATE_REST.test(piece);
    const text = this.pending + (isLate ? ESC : '') + piece;
    const inputs: Input[] = [];
    this.pending = text.slice(this.decode(text, inputs));
    if (this.pending.length > MAX_PENDING)
      this.pending = this.pending.slice(0, MAX_PENDING / 2) + this.pending.slice(-PASTE_END.length);
    this.pendingSince = now;
    this.gaveUpAt = -Infinity;
    for (const input of inputs) this.onInput(input);
    if (this.pending !== '') this.waitForMore();
  }

  close(): void {
    clearTimeout(this.timer);
    this.pending = '';
  }

  private isOnlyEscapes(): boolean {
    return this.pending === ESC || this.pending === ESC + ESC;
  }

  private waitForMore(): void {
    const since = this.pendingSince;
    const escapeWait = this.isEscapeCostly() ? COSTLY_ESCAPE_WAIT_MS : ESCAPE_WAIT_MS;
    // After a stall of this program, the rest may be waiting unread; it is read before an immediate runs.
    const unlessMoreCame = (): void => void setImmediate(() => this.pendingSince === since && this.giveUp());
    this.timer = setTimeout(unlessMoreCame, this.isOnlyEscapes() ? escapeWait : PIECE_WAIT_MS);
  }

  private giveUp(): void {
    const { pending } = this;
    const escapes = this.isOnlyEscapes() ? pending.length : 0;
    this.pending = '';
    if (escapes > 0) this.gaveUpAt = performance.now();
    for (let pressed = 0; pressed < escapes; pressed++) this.onInput({ key: 'escape' });
    if (pending.startsWith(PASTE_START)) this.onInput({ paste: pending.slice(PASTE_START.length) });
  }

  /** Returns where the part that is not yet whole begins. */
  private decode(text: string, inputs: Input[]): number {
    let at = 0;
    while (at < text.length) {
      const whole = matchAt(WHOLE, text, at);
      if (whole?.endsWith(PASTE_START)) {
        const start = at + whole.length;
        const end = text.indexOf(PASTE_END, start);
        if (end < 0) return start - PASTE_START.length;
        inputs.push({ paste: text.slice(start, end) });
        at = end + PASTE_END.length;
        continue;
      }
      if (!whole && matchAt(UNFINISHED, text, at)) break;
      const stroke = whole ?? (matchAt(OTHER, text, at) as string);
      const [key, mouse] = [keyOf(stroke), mouseEventOf(stroke)];
      if (key) inputs.push({ key });
      else if (mouse) inputs.push({ mouse });
      at += stroke.length;
    }
    return at;
  }
}
