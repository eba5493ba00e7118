import type { Steps } from '../../steps.js';
import { isOutcome, type LogEntry, type LogSource, sizeOf } from './entry.js';
import { LineTest, type LogFilter } from './filter.js';
import { runLength } from './fold.js';
import { TurnTable } from './turn-table.js';

/** A row among the lines beside one board. Row -1 is before the first, and Infinity after the last. */
export interface Place {
  readonly turn: number;
  readonly row: number;
}

export interface ShownLine extends Place {
  readonly entry: LogEntry;
  /** How many equal lines it stands for. */
  readonly count: number;
  readonly isHit: boolean;
}

interface TurnSummary {
  readonly rows: number;
  readonly hits: number;
  /** Only while there is room. */
  readonly lines?: readonly ShownLine[];
}

/** So many characters that pass stay at hand, from whichever turns of a long recording they come. */
const KEPT_CHARACTERS = 3_000_000;
const RECENT_TURNS = 8;
const LINE_OVERHEAD = 40;
/** What one walk over turns that are not scanned yet may cost: a few milliseconds. */
const WALK_WORK = 1_000_000;

function weightOf(entries: readonly LogEntry[]): number {
  return entries.reduce((sum, entry) => sum + sizeOf(entry) + LINE_OVERHEAD, 0);
}

/** A log through one filter. A turn is filtered when it is first asked for, and `scan` does the rest. */
export class LogView {
  readonly test: LineTest;
  private readonly table: TurnTable<TurnSummary>;
  private kept = 0;
  /** Of the last few turns that had no room, since one frame asks for a turn several times. */
  private readonly recent = new Map<TurnSummary, readonly ShownLine[]>();

  constructor(
    readonly source: LogSource,
    readonly filter: LogFilter,
  ) {
    this.test = new LineTest(filter);
    this.table = new TurnTable(source, (entries, turn) => {
      const lines = this.select(entries, turn);
      this.kept += weightOf(lines.map(({ entry }) => entry));
      const hits = lines.reduce((count, { isHit }) => count + Number(isHit), 0);
      const summary = { rows: lines.length, hits, lines: this.kept <= KEPT_CHARACTERS ? lines : undefined };
      if (!summary.lines) this.keepRecent(summary, lines);
      return summary;
    });
  }

  /** Until then, hits are missing, and a walk may end early. */
  get isScanned(): boolean {
    return this.table.isFull;
  }

  scan(): Steps<void> {
    return this.table.fill();
  }

  /** What the last moves caused, then each bot's lines together. Undefined for a turn that is out of reach. */
  linesOn(turn: number): readonly ShownLine[] | undefined {
    const summary = this.table.get(turn);
    if (!summary) return undefined;
    const lines = summary.rows === 0 ? [] : (summary.lines ?? this.recent.get(summary));
    const entries = lines ? undefined : this.source.entriesOn(turn);
    return entries ? this.keepRecent(summary, this.select(entries, turn)) : lines;
  }

  /** The lines after or before a place, the nearest first. */
  *walk(from: Place, direction: 1 | -1, lastTurn: number = this.source.lastTurn): Generator<ShownLine, undefined> {
    for (let [turn, work] = [from.turn, 0]; turn >= 0 && turn <= lastTurn; turn += direction) {
      if (!this.table.known(turn)) {
        if (work > WALK_WORK) return;
        work += LINE_OVERHEAD + this.test.cost * weightOf(this.source.entriesOn(turn) ?? []);
      }
      const lines = this.linesOn(turn);
      if (!lines) return;
      const start = turn === from.turn ? from.row : -direction * Infinity;
      const first = direction > 0 ? Math.max(0, start + 1) : Math.min(lines.length, start) - 1;
      for (let row = first; lines[row]; row += direction) yield lines[row];
    }
  }

  /** As far as the scan has come. */
  hitsOn(turn: number): number {
    return this.table.known(turn)?.hits ?? 0;
  }

  private keepRecent(summary: TurnSummary, lines: readonly ShownLine[]): readonly ShownLine[] {
    if (this.recent.size === RECENT_TURNS) this.recent.clear();
    this.recent.set(summary, lines);
    return lines;
  }

  private select(entries: readonly LogEntry[], turn: number): ShownLine[] {
    const { test, filter } = this;
    const groupOf = (entry: LogEntry): number => (isOutcome(entry) ? -1 : entry.seat);
    const passing = entries.filter((entry) => test.passes(entry)).sort((a, b) => groupOf(a) - groupOf(b));
    const lines: ShownLine[] = [];
    for (let index = 0; index < passing.length; ) {
      const [entry, count] = [passing[index], filter.folds ? runLength(passing, index) : 1];
      lines.push({ turn, row: lines.length, entry, count, isHit: test.isHit(entry) });
      index += count;
    }
    return lines;
  }
}
