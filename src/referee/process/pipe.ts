import type { Readable } from 'node:stream';
import { droppedLines, type LogLine } from '../../engine/bomber/match.js';
import { Excerpt, LineSplitter } from './output.js';

export const FLOOD_BYTES = 1_000_000;
const BIG_CHUNK_BYTES = 16_384;
const FLOOD_REST_MS = 20;

/** `idle`: the bot has answered, so a flood can wait. `urgent`: the deadline is here, so read all there is. */
export type Pace = 'idle' | 'fair' | 'urgent';

export interface PipeListener {
  /** Tells whether it took the raw line, which is then not logged. */
  take?(raw: string): boolean;
  log(line: LogLine): void;
}

/** Reads one of a bot's pipes at all times, without letting a flood take the referee from the other bots. */
export class Pipe {
  bytesThisTurn = 0;
  private pace: Pace = 'fair';
  private turn = 0;
  private rest: NodeJS.Timeout | undefined;
  private readonly lines: LineSplitter;
  private readonly excerpt: Excerpt;

  constructor(
    private readonly stream: Readable,
    seat: number,
    kind: 'stdout' | 'stderr',
    { take, log }: PipeListener,
  ) {
    this.excerpt = new Excerpt({
      line: (text, colours) =>
        log(colours ? { turn: this.turn, seat, kind, text, colours } : { turn: this.turn, seat, kind, text }),
      dropped: (count) => log(droppedLines(this.turn, seat, count)),
    });
    this.lines = new LineSplitter((raw) => take?.(raw) || this.excerpt.add(raw));
    stream.on('data', (chunk: Buffer) => this.read(chunk)).resume();
  }

  get unfinishedLine(): string {
    return this.lines.unfinished;
  }

  beginTurn(turn: number): void {
    this.excerpt.beginTurn();
    this.turn = turn;
    this.bytesThisTurn = 0;
    this.setPace('fair');
  }

  setPace(pace: Pace): void {
    this.pace = pace;
    if (pace !== 'idle') this.stream.resume();
  }

  /** Logs what has been held back; with `unfinishedToo`, even a line that has no end. */
  flush(unfinishedToo: boolean = false): void {
    if (unfinishedToo) this.lines.flush();
    this.excerpt.flush();
  }

  close(): void {
    clearTimeout(this.rest);
    this.stream.removeAllListeners('data');
  }

  private read(chunk: Buffer): void {
    this.bytesThisTurn += chunk.length;
    this.lines.push(chunk);
    if (this.pace === 'urgent' || (chunk.length < BIG_CHUNK_BYTES && this.bytesThisTurn < FLOOD_BYTES)) return;
    this.stream.pause();
    clearTimeout(this.rest);
    const resume = (): void => void this.stream.resume();
    if (this.pace === 'idle' && this.bytesThisTurn > FLOOD_BYTES) this.rest = setTimeout(resume, FLOOD_REST_MS);
    else setImmediate(resume);
  }
}
