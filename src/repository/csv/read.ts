import { CsvError, parse } from 'csv-parse/sync';
import { quoted } from '../../engine/text.js';
import { decodeWestern } from '../code-pages.js';
import { readBytes } from '../files.js';
import { unguardFormula } from './cells.js';
import { type CsvColumn, type Delimiter, DIALECT, findHeader, type Header, looseName, tableError } from './header.js';
import { Row } from './row.js';

export const MAX_TABLE_MEGABYTES = 64;
/** 64 MB of the shortest rows, or of bare delimiters, would take minutes and gigabytes. */
export const MAX_TABLE_ROWS = 2_000_000;
const MAX_CELLS = 65_536;

export interface Table<T> {
  rows: T[];
  delimiter: Delimiter;
  /** The columns that were asked for and found, optional ones included. */
  foundColumns: string[];
  /** The titles of the columns that were not asked for, in file order. */
  otherColumns: string[];
}

export function countLineBreaks(text: string): number {
  const breaks = /\r\n?|\n/g;
  let count = 0;
  while (breaks.test(text)) count++;
  return count;
}

function lineAt(text: string, offset: number): number {
  return 1 + countLineBreaks(text.slice(0, offset));
}

export function refuseMergeConflict(text: string, file: string): void {
  const marker = /(?<![^\r\n])(?:<{7}|={7}|>{7})(?![^ \r\n])/.exec(text);
  if (!marker) return;
  const line = lineAt(text, marker.index);
  throw tableError(file, line, 'a merge-conflict marker; keep one side of the conflict and delete the markers');
}

function refuseEndlessRow(text: string, { file, delimiter }: Header): void {
  for (const { 0: longLine, index } of text.matchAll(
    new RegExp(`(?<![^\\r\\n])[^\\r\\n]{${MAX_CELLS}}[^\\r\\n]*`, 'g'),
  )) {
    if (longLine.split(delimiter, MAX_CELLS + 1).length > MAX_CELLS) {
      throw tableError(file, lineAt(text, index), `the row is over the limit of ${MAX_CELLS} cells`);
    }
  }
}

export function whyNotCsv({ code }: CsvError): string {
  return code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote is never closed' : 'text follows a closing quote';
}

export function repeatsHeader(cells: readonly string[], { titles }: Pick<Header, 'titles'>): boolean {
  const isTitle = (title: string, position: number): boolean =>
    looseName(unguardFormula(cells[position] ?? '')) === looseName(title);
  // Most rows start with a number, which saves comparing them.
  return !/^\d+$/.test(cells[0]) && titles.every(isTitle);
}

/** `readTable` for text already in hand; `file` names it in messages. */
export function parseTable<const Name extends string, T>(
  content: string,
  file: string,
  columns: readonly CsvColumn<Name>[],
  convert: (row: Row<Name>) => T,
): Table<T> {
  // DOS tools end a file with Ctrl-Z.
  const text = content.slice(0, content.endsWith('\x1a') ? -1 : undefined);
  refuseMergeConflict(text, file);
  const header = findHeader(text, file, columns);
  refuseEndlessRow(text, header);
  const { delimiter, titles } = header;
  const rows: T[] = [];
  // Counted here, since the parser tells where a record ends and counts a quoted CRLF twice.
  let filledLines = 0;
  const take = (cells: string[], { empty_lines: emptyLines }: { empty_lines: number }): null => {
    const row = new Row<Name>(header, cells, header.line + filledLines + emptyLines);
    if (filledLines > MAX_TABLE_ROWS) row.refuse(`the file is over the limit of ${MAX_TABLE_ROWS} rows`);
    const isHeader = filledLines === 0 || repeatsHeader(cells, header);
    filledLines += cells.reduce((lines, cell) => lines + countLineBreaks(cell), 1);
    if (isHeader || !cells.some(Boolean)) return null;
    const beyond = cells.find((cell, position) => position >= titles.length && cell !== '');
    if (beyond) row.refuse(`${quoted(beyond)} stands beyond the header's ${titles.length} columns`);
    rows.push(convert(row));
    return null;
  };
  try {
    parse(text.slice(header.offset), { ...DIALECT, delimiter, skip_empty_lines: true, on_record: take });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw tableError(file, header.line + filledLines + Number(error.empty_lines), whyNotCsv(error));
  }
  const otherColumns = header.others.map((position) => titles[position]);
  return { rows, delimiter, foundColumns: [...header.positions.keys()], otherColumns };
}

/** Reads a CSV file as people and spreadsheets save it, turning each row into a value as it goes. */
export function readTable<const Name extends string, T>(
  file: string,
  columns: readonly CsvColumn<Name>[],
  convert: (row: Row<Name>) => T,
): Table<T> {
  return parseTable(decodeWestern(readBytes(file, MAX_TABLE_MEGABYTES)), file, columns, convert);
}
