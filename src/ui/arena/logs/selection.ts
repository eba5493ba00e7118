import type { LogEntry, LogStore } from './store.js';

export interface LogFilter {
  readonly seat?: number;
  readonly text: string;
  readonly errorsOnly: boolean;
}

/** Matches the text itself, in any case. */
export function patternFor(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
}

/** How many entries belong beside the boards up to `turn`. */
export function countThrough(entries: readonly LogEntry[], turn: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].shownFrom <= turn) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where an entry stands, or would if it had not been dropped or filtered out. */
export function placeOf(entries: readonly LogEntry[], entry: LogEntry): number {
  const firstOfTurn = countThrough(entries, entry.shownFrom - 1);
  return Math.max(firstOfTurn, entries.indexOf(entry, firstOfTurn));
}

/** The entries that pass a filter. Only new ones are looked at from one frame to the next. */
export class LogSelection {
  filter: LogFilter = { text: '', errorsOnly: false };
  private selected: LogEntry[] = [];
  private scanned = 0;
  private generation = 0;

  constructor(private readonly store: LogStore) {}

  get entries(): readonly LogEntry[] {
    const { entries, generation } = this.store;
    const { seat, text, errorsOnly } = this.filter;
    if (seat === undefined && text === '' && !errorsOnly) return entries;
    if (generation !== this.generation) this.change({});
    const pattern = patternFor(text);
    for (; this.scanned < entries.length; this.scanned++) {
      const entry = entries[this.scanned];
      const isError = entry.kind === 'stderr' || entry.kind === 'warning' || entry.kind === 'fault';
      if (entry.seat === (seat ?? entry.seat) && (isError || !errorsOnly) && pattern.test(entry.text))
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
}
