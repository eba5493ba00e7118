import type { LogEntry } from './entry.js';
import { Pattern } from './pattern.js';
import { shapeOf } from './shape.js';

/** One condition. A line has to meet them all. */
export type FilterTerm =
  | { readonly kind: 'text'; readonly text: string; readonly hides: boolean }
  | { readonly kind: 'shape'; readonly shape: string; readonly hides: boolean }
  | { readonly kind: 'mute'; readonly seat: number }
  /** Standard error, warnings and faults. */
  | { readonly kind: 'errors' };

export interface LogFilter {
  /** Only this bot's lines, muted or not. */
  readonly seat?: number;
  readonly terms: readonly FilterTerm[];
  /** Finds lines among those that pass, and hides none. */
  readonly search: string;
  /** Lists the lines that are drawn on the board too. */
  readonly drawings: boolean;
  /** Shows a run of equal lines once. */
  readonly folds: boolean;
}

export const NO_FILTER: LogFilter = { seat: undefined, terms: [], search: '', drawings: false, folds: true };

/** What was typed: with `!` in front it hides. Nothing, or `!` alone, is no term. */
export function parseTerm(typed: string): FilterTerm | undefined {
  const hides = typed.startsWith('!');
  const text = typed.slice(Number(hides));
  return text === '' ? undefined : { kind: 'text', text, hides };
}

export function describeTerm(term: FilterTerm, names: readonly string[]): string {
  switch (term.kind) {
    case 'text':
      return `${term.hides ? '!' : '/'}${term.text}`;
    case 'shape':
      return `${term.hides ? '!' : ''}like ${term.shape}`;
    case 'mute':
      return `${names[term.seat]} muted`;
    case 'errors':
      return 'errors';
  }
}

export function isSameTerm(a: FilterTerm, b: FilterTerm): boolean {
  const seats = [...'0123456789'];
  return a.kind === b.kind && describeTerm(a, seats) === describeTerm(b, seats);
}

/** Adds a term, or removes it if it is there. */
export function toggleTerm(terms: readonly FilterTerm[], term: FilterTerm): FilterTerm[] {
  const others = terms.filter((other) => !isSameTerm(other, term));
  return others.length < terms.length ? others : [...terms, term];
}

type Line = Pick<LogEntry, 'seat' | 'kind' | 'text'>;

const SHAPE_COST = 15;

/** A filter, made ready for many lines. */
export class LineTest {
  /** Whether it looks for something, and does not only hide. */
  readonly seeks: boolean;
  /** Those whose matches are highlighted. */
  readonly sought: Pattern[] = [];
  /** About how much slower a line is than with plain text. */
  readonly cost: number = 1;
  private readonly tests: ((line: Line) => boolean)[] = [];
  private readonly search: Pattern | undefined;

  constructor({ seat, terms, search, drawings }: LogFilter) {
    const { tests, sought } = this;
    if (seat !== undefined) tests.push((line) => line.seat === seat);
    if (!drawings) tests.push(({ kind }) => kind !== 'drawing');
    for (const term of terms) {
      if (term.kind === 'mute') tests.unshift((line) => line.seat !== term.seat || line.seat === seat);
      else if (term.kind === 'errors')
        tests.unshift(({ kind }) => kind === 'stderr' || kind === 'warning' || kind === 'fault');
      else if (term.kind === 'shape') {
        // Most lines differ in their first word, which is far quicker to see.
        const start = term.shape.split(/[ #]/, 1)[0];
        tests.push(({ text }) => (text.includes(start) && shapeOf(text) === term.shape) !== term.hides);
        this.cost += SHAPE_COST;
      } else {
        const pattern = new Pattern(term.text);
        tests.push(({ text }) => pattern.test(text) !== term.hides);
        this.cost += pattern.cost;
        if (!term.hides) sought.push(pattern);
      }
    }
    this.search = search === '' ? undefined : new Pattern(search);
    if (this.search) sought.splice(0, Infinity, this.search);
    this.cost += this.search?.cost ?? 0;
    this.seeks = search !== '' || terms.some((term) => term.kind === 'errors' || ('hides' in term && !term.hides));
  }

  passes(line: Line): boolean {
    return this.tests.every((test) => test(line));
  }

  /** Of a line that passes. */
  isHit({ text }: Line): boolean {
    return this.search ? this.search.test(text) : this.seeks;
  }
}
