import { countThrough, type LogEntry, placeOf } from './entry.js';
import type { LogStore } from './store.js';

export interface LogFilter {
  readonly seat?: number;
  readonly text: string;
  readonly errorsOnly: boolean;
  /** Lists the lines that are drawn on the board too. */
  readonly drawings: boolean;
}

export const NO_FILTER: LogFilter = { seat: undefined, text: '', errorsOnly: false, drawings: false };

/** Matches the text itself, in any case. */
export function patternFor(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
}

/** The entries that pass a filter. Only new ones are looked at from one frame to the next. */
export class LogSelection {
  private selected: LogEntry[] = [];
  private scanned = 0;
  private generation = 0;

  constructor(
    private readonly store: LogStore,
    public filter: LogFilter = NO_FILTER,
  ) {}

  get entries(): readonly LogEntry[] {
    const { entries, generation } = this.store;
    const { seat, text, errorsOnly, drawings } = this.filter;
    if (generation !== this.generation) this.change({});
    const pattern = text ? patternFor(text) : undefined;
    for (; this.scanned < entries.length; this.scanned++) {
      const entry = entries[this.scanned];
      const { kind } = entry;
      const isWanted = errorsOnly
        ? kind === 'stderr' || kind === 'warning' || kind === 'fault'
        : drawings || kind !== 'drawing';
      if (isWanted && entry.seat === (seat ?? entry.seat) && (!pattern || pattern.test(entry.text)))
        this.selected.push(entry);
    }
    return this.selected;
  }

  change(changes: Partial<LogFilter>): void {
    this.filter = { ...this.filter, ...changes };
    this.selected = [];
    this.scanned = 0;
    this.generation = this.store.generation;
  }

  /** The next or previous entry with `text`, from the `last` hit or else from `turn`. It goes round at either end. */
  find(text: string, direction: 1 | -1, turn: number, last?: LogEntry): LogEntry | undefined {
    const { entries } = this;
    const pattern = patternFor(text);
    const start =
      last?.shownFrom === turn
        ? placeOf(entries, last) + direction
        : countThrough(entries, turn - 1) - Number(direction < 0);
    for (let tried = 0; tried < entries.length; tried++) {
      const entry = entries[(start + direction * tried + entries.length) % entries.length];
      if (pattern.test(entry.text)) return entry;
    }
    return undefined;
  }
}
