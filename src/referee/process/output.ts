import { parseColours } from '../../engine/bomber/logs/colours.js';
import type { LogLine } from '../../engine/bomber/match.js';

export const MAX_LINE_BYTES = 2000;
/** What is kept of one pipe in one turn: its start and its end. */
export const KEPT: Record<'head' | 'tail', { lines: number; bytes: number }> = {
  head: { lines: 120, bytes: 10_000 },
  tail: { lines: 60, bytes: 6000 },
};

/**
 * Splits bytes into lines, cutting long ones. Lines stay raw, a character a byte, because decoding a flood that is
 * about to be dropped would be wasted.
 */
export class LineSplitter {
  /** The line that has begun and not ended. */
  unfinished = '';

  constructor(private readonly onLine: (raw: string) => void) {}

  push(chunk: Buffer): void {
    const text = chunk.toString('latin1');
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      this.append(text, start, end);
      this.endLine();
      start = end + 1;
    }
    this.append(text, start, text.length);
  }

  /** Gives up waiting for the last line's end. */
  flush(): void {
    if (this.unfinished !== '') this.endLine();
  }

  private endLine(): void {
    const line = this.unfinished;
    this.unfinished = '';
    this.onLine(line);
  }

  private append(text: string, start: number, end: number): void {
    // One byte over the limit marks the line as cut.
    this.unfinished += text.slice(start, Math.min(end, start + MAX_LINE_BYTES + 1 - this.unfinished.length));
  }
}

/** A raw line as safe text. The copy also lets go of the chunk that the line was sliced from. */
function decodeWithColours(raw: string): Pick<LogLine, 'text' | 'colours'> {
  const text = Buffer.from(raw.slice(0, MAX_LINE_BYTES), 'latin1').toString().trimEnd();
  return parseColours(raw.length > MAX_LINE_BYTES ? `${text} [cut]` : text);
}

export function decodeLine(raw: string): string {
  return decodeWithColours(raw).text;
}

export interface ExcerptReader {
  line(text: string, colours: LogLine['colours']): void;
  dropped(count: number): void;
}

/** Passes on the first lines of a turn as they come, and the last when flushed, counting those in between. */
export class Excerpt {
  private headLines = 0;
  private headBytes = 0;
  private tail: string[] = [];
  private beyondHead = 0;

  constructor(private readonly reader: ExcerptReader) {}

  add(raw: string): void {
    if (this.headLines < KEPT.head.lines && this.headBytes < KEPT.head.bytes) {
      this.headLines++;
      this.headBytes += raw.length;
      this.pass(raw);
    } else this.tail[this.beyondHead++ % KEPT.tail.lines] = raw;
  }

  flush(): void {
    if (this.beyondHead === 0) return;
    const oldest = this.beyondHead % KEPT.tail.lines;
    const kept = [...this.tail.slice(oldest), ...this.tail.slice(0, oldest)];
    let bytes = kept.reduce((sum, raw) => sum + raw.length, 0);
    while (bytes > KEPT.tail.bytes) bytes -= kept.shift()?.length ?? 0;
    if (this.beyondHead > kept.length) this.reader.dropped(this.beyondHead - kept.length);
    for (const raw of kept) this.pass(raw);
    this.tail = [];
    this.beyondHead = 0;
  }

  beginTurn(): void {
    this.flush();
    this.headLines = 0;
    this.headBytes = 0;
  }

  private pass(raw: string): void {
    const { text, colours } = decodeWithColours(raw);
    this.reader.line(text, colours);
  }
}
