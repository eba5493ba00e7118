import { setImmediate } from 'node:timers/promises';
import { DEFAULT_LOG_LIMITS, type LogLimits, LogStore } from '../../../engine/bomber/logs/store.js';
import type { LogLine, Match } from '../../../engine/bomber/match.js';
import { MEGABYTE } from '../../../repository/files.js';
import type { MatchFile } from '../../../repository/recordings/reader.js';

/** Well under the store's own limits, so that the turn which fills the window is still kept whole. */
const LARGEST: LogLimits = { lines: 0.8 * DEFAULT_LOG_LIMITS.lines, characters: 0.6 * DEFAULT_LOG_LIMITS.characters };
const SMALL: LogLimits = { lines: 30_000, characters: 2_000_000 };
const WHOLE_MEGABYTES = 16;
const SLICE_MS = 20;

/** A large file gets a small window, which is quick to read and leaves little garbage. */
export function windowSizeFor(fileBytes: number): LogLimits {
  return fileBytes > WHOLE_MEGABYTES * MEGABYTE ? SMALL : LARGEST;
}

function* linesOf(file: MatchFile, firstTurn: number): Generator<LogLine, undefined> {
  for (const batch of file.logs(firstTurn)) yield* batch;
}

/** Holds the logs of a file: all of them if they fit, and otherwise those of the turns around the one in view. */
export class LogWindow {
  readonly logs: LogStore;
  firstTurn = 0;
  /** Infinity when it reaches the end of the file. */
  lastTurn: number = Infinity;
  /** The file after the window, and its first line. */
  private rest: Generator<LogLine, undefined> | undefined;
  private next: LogLine | undefined;

  constructor(
    private readonly file: MatchFile,
    match: Match,
    private readonly limits: LogLimits,
  ) {
    this.logs = new LogStore(match);
    this.readFrom(0);
  }

  get isWhole(): boolean {
    return this.firstTurn === 0 && this.lastTurn === Infinity;
  }

  holds(turn: number): boolean {
    return turn >= this.firstTurn && turn <= this.lastTurn;
  }

  moveTo(turn: number): void {
    if (this.holds(turn)) return;
    const span = Math.min(this.lastTurn, this.logs.entries.at(-1)?.turn ?? 0) - this.firstTurn;
    // Playing on needs no new pass over the start of the file.
    if (this.rest && turn > this.lastTurn && turn <= this.lastTurn + span) this.readOn(this.lastTurn + 1);
    if (this.holds(turn)) return;
    // Most of the room goes to the side that the user is moving towards.
    this.readFrom(Math.max(0, turn - Math.floor(span * (turn < this.firstTurn ? 0.7 : 0.1))));
    if (!this.holds(turn)) this.readFrom(turn);
  }

  /** The turns of the whole file that have a wanted line. The screen stays alive meanwhile. */
  async turnsWith(isWanted: (line: LogLine) => boolean): Promise<number[]> {
    const turns = new Set<number>();
    let sliceEnd = 0;
    for (const lines of this.file.logs()) {
      for (const line of lines) if (!turns.has(line.turn) && isWanted(line)) turns.add(line.turn);
      if (performance.now() < sliceEnd) continue;
      await setImmediate();
      sliceEnd = performance.now() + SLICE_MS;
    }
    return [...turns];
  }

  /** Lets go of the file. */
  close(): void {
    this.rest?.return(undefined);
    this.rest = undefined;
  }

  private readFrom(firstTurn: number): void {
    this.close();
    this.rest = linesOf(this.file, firstTurn);
    this.next = this.rest.next().value;
    this.readOn(firstTurn);
  }

  /** Fills the window from where the file was left. */
  private readOn(firstTurn: number): void {
    const { logs, limits } = this;
    logs.forgetLines();
    this.firstTurn = firstTurn;
    this.lastTurn = Infinity;
    let [lines, characters] = [0, 0];
    for (; this.next && this.next.turn <= this.lastTurn; this.next = this.rest?.next().value) {
      logs.log(this.next);
      characters += this.next.text.length;
      const isFull = ++lines > limits.lines || characters > limits.characters;
      if (isFull && this.lastTurn === Infinity) this.lastTurn = Math.max(firstTurn, this.next.turn);
    }
    if (!this.next) this.lastTurn = Infinity;
    logs.narrate();
  }
}
