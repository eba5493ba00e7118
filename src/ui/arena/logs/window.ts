import { setImmediate } from 'node:timers/promises';
import { DEFAULT_LOG_LIMITS, type LogLimits, LogStore } from '../../../engine/bomber/logs/store.js';
import type { LogLine, Match } from '../../../engine/bomber/match.js';
import type { MatchFile } from '../../../repository/recordings/reader.js';

/** Well under the store's own limits, so that the turn which fills the window is still kept whole. */
const WINDOW: LogLimits = { lines: 0.8 * DEFAULT_LOG_LIMITS.lines, characters: 8_000_000 };
const SLICE_MS = 20;

/** Holds the logs of a file: all of them if they fit, and otherwise those of the turns around the one in view. */
export class LogWindow {
  readonly logs: LogStore;
  firstTurn = 0;
  /** Infinity when it reaches the end of the file. */
  lastTurn: number = Infinity;

  constructor(
    private readonly file: MatchFile,
    match: Match,
    private readonly limits: LogLimits = WINDOW,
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

  private readFrom(firstTurn: number): void {
    const { logs, limits } = this;
    logs.forgetLines();
    this.firstTurn = firstTurn;
    this.lastTurn = Infinity;
    let [lines, characters] = [0, 0];
    for (const batch of this.file.logs(firstTurn)) {
      if (batch.length > 0 && batch.every(({ turn }) => turn > this.lastTurn)) break;
      for (const line of batch) {
        if (line.turn > this.lastTurn) continue;
        logs.log(line);
        characters += line.text.length;
        if (++lines > limits.lines || characters > limits.characters)
          this.lastTurn = Math.min(this.lastTurn, line.turn);
      }
    }
    logs.narrate();
  }
}
