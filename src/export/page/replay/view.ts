import type { Point } from '../../../engine/bomber/drawing.js';
import { type FilterTerm, type LogFilter, parseTerm } from '../../../engine/bomber/logs/filter.js';
import type { Match } from '../../../engine/bomber/match.js';
import type { PageAddress } from '../address.js';

/** By the names that an address has for them. The style sheet knows them as classes. */
export const SWITCHES = [
  'danger',
  'no-drawings',
  'errors',
  'drawing-lines',
  'one-turn',
  'wrap',
  'log-alone',
  'large-chart',
  'audience',
] as const;

export type Switch = (typeof SWITCHES)[number];

/** All that the reader has chosen in a replay, but for the turn. The parts only draw it, so a link misses nothing. */
export class ReplayView {
  seat: number | undefined;
  cursor: Point | undefined;
  why: string | undefined;
  terms: readonly FilterTerm[];
  find: string;
  row: number | undefined;
  private readonly switches: Set<Switch>;

  /** What does not fit this match is ignored. */
  constructor(
    { seat, cell = '', why, filter = [], unlike = [], mute = [], find = '', row, show = [] }: PageAddress,
    match: Match,
  ) {
    const { width, height, players } = match.timeline.latest;
    const [x, y] = /^\d+,\d+$/.test(cell) ? cell.split(',').map(Number) : [width, height];
    this.seat = seat !== undefined && seat < players ? seat : undefined;
    this.cursor = x < width && y < height ? { x, y } : undefined;
    this.why = why;
    this.terms = [
      ...filter.flatMap((typed) => parseTerm(typed) ?? []),
      ...unlike.map((shape): FilterTerm => ({ kind: 'shape', shape, hides: true })),
      ...[...match.shownNames.keys()].flatMap((each): FilterTerm[] =>
        mute.includes(`${each}`) ? [{ kind: 'mute', seat: each }] : [],
      ),
    ];
    this.find = find;
    this.row = row;
    this.switches = new Set(SWITCHES.filter((name) => show.includes(name)));
  }

  get address(): PageAddress {
    const { seat, why, cursor, terms, find, row, switches } = this;
    return {
      seat,
      why,
      cell: cursor && `${cursor.x},${cursor.y}`,
      filter: terms.flatMap((term) => (term.kind === 'text' ? `${term.hides ? '!' : ''}${term.text}` : [])),
      unlike: terms.flatMap((term) => (term.kind === 'shape' ? term.shape : [])),
      mute: terms.flatMap((term) => (term.kind === 'mute' ? `${term.seat}` : [])),
      find,
      row,
      show: [...switches],
    };
  }

  get logFilter(): LogFilter {
    const terms: readonly FilterTerm[] = this.isOn('errors') ? [...this.terms, { kind: 'errors' }] : this.terms;
    return { seat: this.seat, terms, search: this.find, drawings: this.isOn('drawing-lines'), folds: true };
  }

  isOn(name: Switch): boolean {
    return this.switches.has(name);
  }

  flip(name: Switch): void {
    if (!this.switches.delete(name)) this.switches.add(name);
  }

  /** Takes back one choice, the most passing first. */
  backOut(): void {
    if (this.cursor) this.cursor = undefined;
    else if (this.why) this.why = undefined;
    else if (this.find) this.find = '';
    else if (this.terms.length > 0) this.terms = this.terms.slice(0, -1);
    else if (this.isOn('audience')) this.flip('audience');
    else if (this.isOn('log-alone')) this.flip('log-alone');
    else this.seat = undefined;
  }
}
