import type { Steps } from '../../steps.js';
import type { LogEntry, LogSource } from './entry.js';

/** Something that is worked out from each turn's lines, once, and again when they change. */
export class TurnTable<Value> {
  private readonly values: Value[] = [];
  private readonly revisions: number[] = [];
  private filled: { revision: number; lastTurn: number } | undefined;

  constructor(
    private readonly source: LogSource,
    private readonly derive: (entries: readonly LogEntry[], turn: number) => Value,
  ) {}

  /** Every turn is known. */
  get isFull(): boolean {
    const { filled, source } = this;
    return filled?.revision === source.revision && filled.lastTurn === source.lastTurn;
  }

  /** Does no work. */
  known(turn: number): Value | undefined {
    return this.revisions[turn] === this.source.revisionOf(turn) ? this.values[turn] : undefined;
  }

  /** Undefined for a turn that is neither known nor in memory. */
  get(turn: number): Value | undefined {
    const known = this.known(turn);
    const entries = known === undefined ? this.source.entriesOn(turn) : undefined;
    return entries ? this.put(turn, entries) : known;
  }

  /** Works out every turn that is not known, a step each. */
  *fill(): Steps<void> {
    const { source } = this;
    while (!this.isFull) {
      const { revision, lastTurn } = source;
      if (source.readAll) for (const [turn, entries] of source.readAll()) yield void this.put(turn, entries);
      else for (let turn = 0; turn <= lastTurn; turn++) if (this.known(turn) === undefined) yield void this.get(turn);
      this.filled = { revision, lastTurn };
    }
  }

  private put(turn: number, entries: readonly LogEntry[]): Value {
    this.revisions[turn] = this.source.revisionOf(turn);
    this.values[turn] = this.derive(entries, turn);
    return this.values[turn];
  }
}
