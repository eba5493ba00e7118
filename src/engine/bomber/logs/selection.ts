import { escapeRegExp } from '../../text.js';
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
  return new RegExp(escapeRegExp(text), 'i');
}

export function passes(filter: LogFilter): (line: Pick<LogEntry, 'seat' | 'kind' | 'text'>) => boolean {
  const pattern = filter.text ? patternFor(filter.text) : undefined;
  return ({ seat, kind, text }) =>
    seat === (filter.seat ?? seat) &&
    (filter.errorsOnly
      ? kind === 'stderr' || kind === 'warning' || kind === 'fault'
      : filter.drawings || kind !== 'drawing') &&
    (!pattern || pattern.test(text));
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
    if (generation !== this.generation) this.change({});
    const isWanted = passes(this.filter);
    for (; this.scanned < entries.length; this.scanned++) {
      if (isWanted(entries[this.scanned])) this.selected.push(entries[this.scanned]);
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
