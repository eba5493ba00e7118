import type { LogEntry, LogSource } from '../../../engine/bomber/logs/entry.js';
import { sizeOf } from '../../../engine/bomber/logs/entry.js';
import { DEFAULT_LOG_LIMITS, type LogLimits, LogStore, outcomesOf } from '../../../engine/bomber/logs/store.js';
import type { LogLine, Match } from '../../../engine/bomber/match.js';
import { MEGABYTE } from '../../../repository/files.js';
import type { MatchFile } from '../../../repository/recordings/reader.js';

/** Well under the store's own limits, so that the turn which fills the window is still kept whole. */
const LARGEST: LogLimits = { lines: 0.8 * DEFAULT_LOG_LIMITS.lines, characters: 0.6 * DEFAULT_LOG_LIMITS.characters };
const SMALL: LogLimits = { lines: 30_000, characters: 2_000_000 };
const WHOLE_MEGABYTES = 16;

type TurnOfLines = [turn: number, lines: LogLine[]];

/** A large file gets a small window, which is quick to read and leaves little garbage. */
export function windowSizeFor(fileBytes: number): LogLimits {
  return fileBytes > WHOLE_MEGABYTES * MEGABYTE ? SMALL : LARGEST;
}

/** Each turn once and whole. What a bot prints after its move is stored among the next turn's lines. */
function* turnsOf(file: MatchFile, firstTurn: number, lastTurn: number): Generator<TurnOfLines, undefined> {
  let [turn, due, next]: [number, LogLine[], LogLine[]] = [firstTurn, [], []];
  function* giveUpTo(last: number): Generator<TurnOfLines> {
    for (; turn <= last; [turn, due, next] = [turn + 1, next, []]) yield [turn, due];
  }
  for (const batch of file.logs(firstTurn)) {
    for (const line of batch) {
      if (line.turn > turn + 1) yield* giveUpTo(Math.min(line.turn, lastTurn) - 2);
      (line.turn > turn ? next : due).push(line);
    }
  }
  yield* giveUpTo(lastTurn);
}

/** Holds the logs of a file: all of them if they fit, and otherwise those of the turns around the one in view. */
export class LogWindow implements LogSource {
  readonly logs: LogStore;
  readonly revision: number = 0;
  readonly readAll: LogSource['readAll'];
  private first = 0;
  private last = 0;
  /** The file after the window. */
  private rest: Generator<TurnOfLines, undefined> | undefined;

  constructor(
    private readonly file: MatchFile,
    private readonly match: Match,
    private readonly limits: LogLimits,
  ) {
    this.logs = new LogStore(match);
    this.readFrom(0);
    this.readAll = this.holds(this.lastTurn) ? undefined : () => this.everyTurn();
  }

  get lastTurn(): number {
    return this.match.timeline.turns;
  }

  revisionOf(): number {
    return this.revision;
  }

  entriesOn(turn: number): readonly LogEntry[] | undefined {
    return this.holds(turn) ? this.logs.entriesOn(turn) : undefined;
  }

  holds(turn: number): boolean {
    return turn >= this.first && turn <= this.last;
  }

  moveTo(turn: number): void {
    if (this.holds(turn)) return;
    const span = this.last - this.first;
    // Playing on needs no new pass over the start of the file.
    if (this.rest && turn > this.last && turn <= this.last + span) this.readOn();
    if (this.holds(turn)) return;
    // Most of the room goes to the side that the user is moving towards.
    this.readFrom(Math.max(0, turn - Math.floor(span * (turn < this.first ? 0.7 : 0.1))));
    if (!this.holds(turn)) this.readFrom(turn);
  }

  /** Lets go of the file. */
  close(): void {
    this.rest?.return(undefined);
    this.rest = undefined;
  }

  private *everyTurn(): Generator<[number, LogEntry[]]> {
    for (const [turn, lines] of turnsOf(this.file, 0, this.lastTurn))
      yield [turn, [...lines.map((line) => this.logs.entryOf(line)), ...outcomesOf(this.match, turn - 1)]];
  }

  private readFrom(firstTurn: number): void {
    this.close();
    this.rest = turnsOf(this.file, firstTurn, this.lastTurn);
    this.last = firstTurn - 1;
    this.readOn();
  }

  /** Fills the window from where the file was left. */
  private readOn(): void {
    const { logs, limits } = this;
    logs.forgetLines();
    this.first = this.last + 1;
    for (let [count, characters] = [0, 0]; count <= limits.lines && characters <= limits.characters; ) {
      const next = this.rest?.next().value;
      if (!next) break;
      this.last = next[0];
      count += next[1].length;
      for (const line of next[1]) {
        logs.log(line);
        characters += sizeOf(line);
      }
    }
    logs.narrate();
  }
}
