import { withoutRepeats } from '../display/happenings.js';
import { Sketch } from '../display/sketch.js';
import { DRAWING_FORMS, drawingTypeOf, fitsBoard, parseDrawing } from '../drawing.js';
import { MAX_PLAYERS } from '../map.js';
import type { LogLine, Match } from '../match.js';
import { narrate } from '../narrate.js';
import { countThrough, type LogEntry } from './entry.js';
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

/** A match's log, in order and bounded. When it is full, the noisiest bots lose their oldest lines. */
export class LogStore {
  entries: LogEntry[] = [];
  /** Changes whenever `entries` changes in any way but growing. */
  generation = 0;
  /** By seat: lines that the referee or this store did not keep. */
  readonly dropped: number[] = [];
  /** By seat. */
  readonly plots: readonly PlotSeries[][];
  /** By seat: whether it has drawn or plotted anything. */
  readonly hasDrawn: boolean[] = [];
  private characters = 0;
  private narratedTurns = 0;

  constructor(
    private readonly match: Match,
    private readonly limits: LogLimits = DEFAULT_LOG_LIMITS,
  ) {
    this.plots = match.setup.names.map(() => []);
  }

  /** Lines come in the order of their turns. The turns before a line's are narrated first, if the match has them. */
  log(line: LogLine): void {
    const { turn, seat, count } = line;
    this.narrate(turn);
    if (count) this.dropped[seat] = (this.dropped[seat] ?? 0) + count;
    const { kind, text } = line.kind === 'stdout' || line.kind === 'stderr' ? this.takeDrawing(line) : line;
    this.add({ turn, seat, kind, text, shownFrom: Math.max(turn, this.entries.at(-1)?.shownFrom ?? 0) });
  }

  /** Adds the events and faults of the turns played since it was last called. */
  narrate(until: number = Infinity): void {
    const { timeline, faults } = this.match;
    let isInOrder = true;
    for (; this.narratedTurns < Math.min(until, timeline.turns); this.narratedTurns++) {
      const turn = this.narratedTurns;
      const tell = (seat: number, kind: LogEntry['kind'], text: string): void => {
        isInOrder &&= (this.entries.at(-1)?.turn ?? 0) <= turn;
        this.add({ turn, seat, kind, text, shownFrom: turn + 1 });
      };
      for (const [seat, fault] of faults.entries()) {
        if (fault?.turn === turn)
          for (const text of `went offline: ${fault.detail}`.split('\n')) tell(seat, 'fault', text);
      }
      const told = timeline.events[turn].flatMap((event) => narrate(this.match, event));
      for (const { seat, text } of withoutRepeats(told)) tell(seat, 'event', text);
    }
    if (isInOrder) return;
    this.entries.sort((a, b) => a.shownFrom - b.shownFrom || a.turn - b.turn);
    this.generation++;
  }

  /** Makes room for the lines of other turns. The plots stay, and `narrate` brings the events back. */
  forgetLines(): void {
    this.entries = [];
    this.dropped.length = 0;
    this.characters = 0;
    this.narratedTurns = 0;
    this.generation++;
  }

  /** Takes over what the bots of another run wrote before `turn`. */
  inherit(earlier: LogStore, turn: number): void {
    for (const entry of earlier.entries) {
      if (entry.turn >= turn || entry.kind === 'event' || entry.kind === 'fault') continue;
      this.narrate(entry.shownFrom);
      if (entry.kind === 'drawing') this.log({ ...entry, kind: 'stdout' });
      else this.add(entry);
    }
  }

  /** What a seat drew on the board that it was sent on `turn`. */
  sketch(seat: number, turn: number): Sketch {
    const { entries } = this;
    const drawings = entries
      .slice(countThrough(entries, turn - 1), countThrough(entries, turn + 1))
      .filter((entry) => entry.kind === 'drawing' && entry.seat === seat && entry.turn === turn)
      .slice(0, MAX_DRAWINGS_A_TURN)
      .flatMap(({ text }) => parseDrawing(text) ?? []);
    return new Sketch(drawings, this.match.timeline.latest.width);
  }

  /** A line that sets out to draw and cannot stays an ordinary line, with the reason. */
  private takeDrawing(line: LogLine): Pick<LogEntry, 'kind' | 'text'> {
    const { turn, seat, kind, text } = line;
    const type = drawingTypeOf(text);
    if (!type) return line;
    const refuse = (reason: string): Pick<LogEntry, 'kind' | 'text'> => ({
      kind,
      text: `${text}  [not drawn: ${reason}]`,
    });
    const board = this.match.timeline.latest;
    const drawing = parseDrawing(text);
    if (!drawing) return refuse(`write ${DRAWING_FORMS[type]}`);
    if (!fitsBoard(drawing, board)) return refuse(`the board is ${board.width} wide and ${board.height} high`);
    if (drawing.type === 'plot' && !addPlot(this.plots[seat], turn, drawing))
      return refuse(`a bot can have ${MAX_PLOTS} plots`);
    this.hasDrawn[seat] = true;
    return { kind: 'drawing', text };
  }

  private add(entry: LogEntry): void {
    this.entries.push(entry);
    this.characters += entry.text.length;
    if (this.fullness() <= 1) return;
    do this.dropFromNoisiest();
    while (this.fullness() > (1 + KEPT_SHARE) / 2);
  }

  private fullness(): number {
    return Math.max(this.entries.length / this.limits.lines, this.characters / this.limits.characters);
  }

  private dropFromNoisiest(): void {
    const weightOf = ({ text }: LogEntry): number => 1 / this.limits.lines + text.length / this.limits.characters;
    // A bot's events, drawings and other output are weighed apart, so that a flood of one does not push out the others.
    const sourceOf = ({ seat, kind }: LogEntry): number =>
      3 * seat + (kind === 'drawing' ? 2 : Number(kind === 'event' || kind === 'fault'));
    const weights = new Float64Array(3 * MAX_PLAYERS);
    for (const entry of this.entries) weights[sourceOf(entry)] += weightOf(entry);
    const excess = excessOf(weights, KEPT_SHARE * weights.reduce((sum, weight) => sum + weight));
    this.entries = this.entries.filter((entry) => {
      if (excess[sourceOf(entry)] <= 0) return true;
      excess[sourceOf(entry)] -= weightOf(entry);
      this.characters -= entry.text.length;
      if (entry.kind !== 'dropped') this.dropped[entry.seat] = (this.dropped[entry.seat] ?? 0) + 1;
      return false;
    });
    this.generation++;
  }
}
