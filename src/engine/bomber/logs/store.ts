import { withoutRepeats } from '../display/happenings.js';
import { Sketch } from '../display/sketch.js';
import { DRAWING_FORMS, drawingTypeOf, fitsBoard, parseDrawing } from '../drawing.js';
import { MAX_PLAYERS } from '../map.js';
import type { LogLine, Match } from '../match.js';
import { narrate } from '../narrate.js';
import { isOutcome, type LogEntry, type LogSource, sizeOf } from './entry.js';
import { excessOf } from './excess.js';
import { addPlot, MAX_PLOTS, type PlotSeries } from './plots.js';

export interface LogLimits {
  readonly lines: number;
  readonly characters: number;
}

export const DEFAULT_LOG_LIMITS: LogLimits = { lines: 250_000, characters: 24_000_000 };
/** Dropping a fifth at once keeps the cost of a line constant. */
const KEPT_SHARE = 0.8;
/** More than the referee keeps of a turn, so only a transcript or an edited recording can reach it. */
const MAX_DRAWINGS_A_TURN = 400;

export function faultsOn({ faults }: Match, turn: number): LogEntry[] {
  return faults.flatMap((fault, seat) =>
    fault?.turn === turn
      ? `went offline: ${fault.detail}`.split('\n').map((text): LogEntry => ({ turn, seat, kind: 'fault', text }))
      : [],
  );
}

/** What the moves of `turn` caused. */
export function outcomesOf(match: Match, turn: number): LogEntry[] {
  const told = (match.timeline.events[turn] ?? []).flatMap((event) => narrate(match, event));
  const events = withoutRepeats(told).map(({ seat, text }): LogEntry => ({ turn, seat, kind: 'event', text }));
  return [...faultsOn(match, turn), ...events];
}

/** A match's log, by turn and bounded. When it is full, the noisiest bots lose their oldest lines. */
export class LogStore implements LogSource {
  revision = 0;
  /** By seat: lines that the referee or this store did not keep. */
  readonly dropped: number[] = [];
  /** By seat. */
  readonly plots: readonly PlotSeries[][];
  /** By seat: whether it has drawn or plotted anything. */
  readonly hasDrawn: boolean[] = [];
  /** By seat: whether it has printed any other line. */
  readonly hasPrinted: boolean[] = [];
  private turns: LogEntry[][] = [];
  private readonly revisions: number[] = [];
  private lines = 0;
  private characters = 0;
  private narratedTurns = 0;

  constructor(
    private readonly match: Match,
    private readonly limits: LogLimits = DEFAULT_LOG_LIMITS,
  ) {
    this.plots = match.setup.names.map(() => []);
  }

  get lastTurn(): number {
    return this.match.timeline.turns;
  }

  revisionOf(turn: number): number {
    return this.revisions[turn] ?? 0;
  }

  entriesOn(turn: number): readonly LogEntry[] {
    return this.turns[turn] ?? [];
  }

  log(line: LogLine): void {
    const { turn, seat, count } = line;
    if (count) this.dropped[seat] = (this.dropped[seat] ?? 0) + count;
    this.add(turn, this.entryOf(line));
  }

  /** Adds the events and faults of the turns played since it was last called. */
  narrate(): void {
    for (; this.narratedTurns < this.lastTurn; this.narratedTurns++) {
      for (const entry of outcomesOf(this.match, this.narratedTurns)) this.add(entry.turn + 1, entry);
    }
  }

  /** Makes room for the lines of other turns. The plots stay, and `narrate` brings the events back. */
  forgetLines(): void {
    for (const turn of this.turns.keys()) this.revisions[turn] = ++this.revision;
    this.turns = [];
    this.dropped.length = 0;
    this.lines = 0;
    this.characters = 0;
    this.narratedTurns = 0;
  }

  /** Takes over what the bots of another run wrote before `turn`. */
  inherit(earlier: LogStore, turn: number): void {
    for (const entry of earlier.turns.slice(0, turn).flat()) {
      const { kind } = entry;
      if (kind === 'drawing') this.log({ ...entry, kind: 'stdout' });
      else if (!isOutcome(entry)) {
        this.hasPrinted[entry.seat] = true;
        this.add(entry.turn, entry);
      }
    }
  }

  /** What a seat drew on the board that it was sent on `turn`. */
  sketch(seat: number, turn: number): Sketch {
    const drawings = this.entriesOn(turn)
      .filter((entry) => entry.kind === 'drawing' && entry.seat === seat)
      .slice(0, MAX_DRAWINGS_A_TURN)
      .flatMap(({ text }) => parseDrawing(text) ?? []);
    return new Sketch(drawings, this.match.timeline.latest.width);
  }

  /** Notes what a line plots, and does not keep it. One that sets out to draw and cannot gets the reason. */
  entryOf(line: LogLine): LogEntry {
    const { turn, seat, kind, text } = line;
    const type = kind === 'stdout' || kind === 'stderr' ? drawingTypeOf(text) : undefined;
    const printed = (entry: LogEntry): LogEntry => {
      this.hasPrinted[seat] = true;
      return entry;
    };
    if (!type) return printed(line);
    const refuse = (reason: string): LogEntry => printed({ turn, seat, kind, text: `${text}  [not drawn: ${reason}]` });
    const board = this.match.timeline.latest;
    const drawing = parseDrawing(text);
    if (!drawing) return refuse(`write ${DRAWING_FORMS[type]}`);
    if (!fitsBoard(drawing, board)) return refuse(`the board is ${board.width} wide and ${board.height} high`);
    if (drawing.type === 'plot' && !addPlot(this.plots[seat], turn, drawing))
      return refuse(`a bot can have ${MAX_PLOTS} plots`);
    this.hasDrawn[seat] = true;
    return { turn, seat, kind: 'drawing', text };
  }

  private add(turn: number, entry: LogEntry): void {
    this.turns[turn] ??= [];
    this.turns[turn].push(entry);
    this.revisions[turn] = ++this.revision;
    this.lines++;
    this.characters += sizeOf(entry);
    if (this.fullness() <= 1) return;
    do this.dropFromNoisiest();
    while (this.fullness() > (1 + KEPT_SHARE) / 2);
  }

  private fullness(): number {
    return Math.max(this.lines / this.limits.lines, this.characters / this.limits.characters);
  }

  private dropFromNoisiest(): void {
    const weightOf = (entry: LogEntry): number => 1 / this.limits.lines + sizeOf(entry) / this.limits.characters;
    // A bot's events, drawings and other output are weighed apart, so that a flood of one does not push out the others.
    const sourceOf = (entry: LogEntry): number =>
      3 * entry.seat + (entry.kind === 'drawing' ? 2 : Number(isOutcome(entry)));
    const weights = new Float64Array(3 * MAX_PLAYERS);
    for (const entry of this.turns.flat()) weights[sourceOf(entry)] += weightOf(entry);
    const excess = excessOf(weights, KEPT_SHARE * weights.reduce((sum, weight) => sum + weight));
    this.turns = this.turns.map((entries, turn) =>
      entries.filter((entry) => {
        if (excess[sourceOf(entry)] <= 0) return true;
        excess[sourceOf(entry)] -= weightOf(entry);
        this.lines--;
        this.characters -= sizeOf(entry);
        this.revisions[turn] = ++this.revision;
        if (entry.kind !== 'dropped') this.dropped[entry.seat] = (this.dropped[entry.seat] ?? 0) + 1;
        return false;
      }),
    );
  }
}
