import { parse } from 'csv-parse/sync';
import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { looksNumeric, unguardFormula } from './cells.js';

export const DELIMITERS = [';', ',', '\t'] as const;
export type Delimiter = (typeof DELIMITERS)[number];

/** A needed column's name, or a column with more to say. An alias counts only where the name is absent. */
export type CsvColumn<Name extends string> = Name | { name: Name; aliases?: readonly string[]; optional?: boolean };

export interface Header {
  readonly file: string;
  readonly line: number;
  /** Where the header's line starts in the text. */
  readonly offset: number;
  readonly delimiter: Delimiter;
  readonly titles: readonly string[];
  readonly positions: ReadonlyMap<string, number>;
  /** The positions of the columns that were not asked for. */
  readonly others: readonly number[];
}

export const DIALECT: { trim: true; relax_quotes: true; relax_column_count: true; record_delimiter: string[] } = {
  trim: true,
  relax_quotes: true,
  relax_column_count: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};

const MAX_LINES_ABOVE = 50;
const MAX_HEADER_LENGTH = 65_536;

export function tableError(file: string, line: number, cause: string): InputError {
  return new InputError(`${file}: line ${line}: ${cause}`);
}

/** A name without the case, spaces and underscores that people vary. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

function firstRecord(text: string, delimiter: Delimiter): string[] {
  try {
    const cells: string[] = parse(text, { ...DIALECT, delimiter, to: 1 })[0] ?? [];
    return cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1).map(unguardFormula);
  } catch {
    // A stray quote: this line is no header in this dialect.
    return [];
  }
}

function locate(
  titles: readonly string[],
  columns: readonly Exclude<CsvColumn<string>, string>[],
): Map<string, number> {
  const loose = titles.map(looseName);
  const positions = new Map<string, number>();
  for (const { name, aliases = [] } of columns) {
    const position = [name, ...aliases].map((title) => loose.indexOf(looseName(title))).find((found) => found >= 0);
    if (position !== undefined) positions.set(name, position);
  }
  return positions;
}

export type PossibleHeader = Pick<Header, 'line' | 'offset' | 'delimiter' | 'titles'>;

/** Each of the first lines, read with each delimiter. */
export function* possibleHeaders(text: string): Generator<PossibleHeader> {
  let line = 0;
  let tried = 0;
  for (const { 0: content, index: offset } of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    line++;
    if (!/[^\s;,"]/.test(content)) continue;
    if (tried++ > MAX_LINES_ABOVE) return;
    const start = text.slice(offset, offset + MAX_HEADER_LENGTH);
    for (const delimiter of DELIMITERS) yield { line, offset, delimiter, titles: firstRecord(start, delimiter) };
  }
}

/** The first line that names every needed column, which also tells the delimiter. Titles may stand above it. */
export function findHeader(text: string, file: string, wanted: readonly CsvColumn<string>[]): Header {
  const columns = wanted.map((column) => (typeof column === 'string' ? { name: column } : column));
  const needed = columns.filter((column) => !column.optional).map(({ name }) => name);
  let nearest: { line: number; missing: string[]; unused: string[] } | undefined;
  let strayRow: number | undefined;
  for (const candidate of possibleHeaders(text)) {
    const { line, titles } = candidate;
    const positions = locate(titles, columns);
    const missing = needed.filter((name) => !positions.has(name));
    if (missing.length > 0) {
      const unused = titles.filter((_, position) => ![...positions.values()].includes(position));
      if (!nearest || missing.length < nearest.missing.length) nearest = { line, missing, unused };
      if (titles.filter(Boolean).length >= needed.length && titles.some(looksNumeric)) strayRow ??= line;
      continue;
    }
    if (strayRow !== undefined) throw tableError(file, strayRow, `this row stands above the header (line ${line})`);
    const known = [...positions.values()];
    const others = [...titles.keys()].filter((position) => !known.includes(position));
    const twin = others.find((other) => known.some((at) => looseName(titles[at]) === looseName(titles[other])));
    if (twin !== undefined) throw tableError(file, line, `the column ${quoted(titles[twin])} appears twice`);
    return { ...candidate, file, positions, others };
  }
  if (!nearest) throw tableError(file, 1, `the file is empty; it needs the header ${needed.join(';')}`);
  const { line, missing, unused } = nearest;
  const misspelled = unused.find((title) => didYouMean(title, missing));
  const hint = misspelled === undefined ? '' : `; is ${quoted(misspelled)} misspelled?`;
  throw tableError(file, line, `the header has no column ${missing.map(quoted).join(', ')}${hint}`);
}
