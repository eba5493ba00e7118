import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { CsvError, parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import { encodingOf } from '../code-pages.js';
import { type Cell, unguardFormula } from './cells.js';
import { formatRow } from './format.js';
import { type Delimiter, DIALECT, looseName, type PossibleHeader, possibleHeaders, tableError } from './header.js';
import { countLineBreaks, refuseMergeConflict, repeatsHeader, whyNotCsv } from './read.js';

// Somebody else's table, of which a few cells are filled in and every other byte is kept.

const MAX_SHEET_CELLS = 1_000_000;

const CODE_PAGES = ['cp1250', 'cp1251', 'cp1252', 'cp1253', 'cp1254', 'cp932', 'cp949', 'gb18030'];
const WORKBOOK = /^(504b0304|d0cf11e0)/;

export interface SheetRow {
  readonly line: number;
  readonly cells: readonly string[];
  /** Where each cell starts and ends in the sheet's bytes, with its quotes and spaces. */
  readonly spans: readonly (readonly [start: number, end: number])[];
}

export interface Sheet {
  readonly file: string;
  /** The file as it was read. */
  readonly content: Buffer;
  /** The whole text, as UTF-8. */
  readonly bytes: Buffer;
  /** As it was read, and as it is written back: even after a wrong guess, that keeps the other cells' bytes. */
  readonly encoding: string;
  readonly hasBom: boolean;
  /** It is in a code page, which nobody named. */
  readonly isEncodingGuessed: boolean;
  readonly delimiter: Delimiter;
  readonly header: SheetRow;
  readonly titles: readonly string[];
  /** Without empty rows and repeats of the header. */
  readonly rows: readonly SheetRow[];
}

export interface CellChange {
  readonly row: SheetRow;
  readonly column: number;
  readonly value: Cell;
}

/** The columns can be in any language, so the header is the first full line, at best one with a usual title. */
function headerOf(text: string, file: string, usualTitles: readonly string[]): PossibleHeader {
  const widthOf = ({ titles }: PossibleHeader): number => titles.filter(Boolean).length;
  const lines = [...possibleHeaders(text)];
  const usual = lines.filter(({ titles }) => titles.some((title) => usualTitles.includes(looseName(title))));
  const choices = usual.length > 0 ? usual : lines;
  const widest = choices.filter((line) => widthOf(line) === Math.max(...choices.map(widthOf)));
  if (widest.length === 0) throw new InputError(`${file}: the file is empty`);
  // A single column has no delimiter to tell. It gets a comma, unless its cells hold bare ones.
  const splitsAtCommas = lines.some(
    (line) => line.delimiter === ',' && line.offset > widest[0].offset && widthOf(line) > 1,
  );
  return widthOf(widest[0]) > 1 || splitsAtCommas ? widest[0] : { ...widest[0], delimiter: ',' };
}

function rowsFrom(
  bytes: Buffer,
  first: number,
  file: string,
  { line: firstLine, delimiter }: PossibleHeader,
): SheetRow[] {
  const rows: SheetRow[] = [];
  let spans: [number, number][] = [];
  let [start, line] = [first, firstLine];
  const noteSpan = (cell: string, { bytes: end }: { bytes: number }): string => {
    spans.push([start, first + end]);
    start = first + end + delimiter.length;
    return unguardFormula(cell);
  };
  const take = (cells: string[], { bytes: end }: { bytes: number }): null => {
    rows.push({ line, cells, spans });
    line += countLineBreaks(bytes.toString('latin1', spans[0][0], first + end));
    [spans, start] = [[], first + end];
    return null;
  };
  try {
    parse(bytes.subarray(first), { ...DIALECT, delimiter, cast: noteSpan, on_record: take });
  } catch (error) {
    throw error instanceof CsvError ? tableError(file, line, whyNotCsv(error)) : error;
  }
  return rows;
}

function decode(
  content: Buffer,
  file: string,
  named: string | undefined,
): Pick<Sheet, 'encoding' | 'isEncodingGuessed'> & { text: string } {
  if (named !== undefined && !iconv.encodingExists(named))
    throw new InputError(`--encoding ${quoted(named)} is not known; try utf-8, windows-1250 or windows-1252`);
  const guess = (): string => encodingOf(content, CODE_PAGES).replace('ascii', 'utf-8');
  const encoding = getBOMEncoding(content) ?? named ?? guess();
  const text = iconv.decode(content, encoding);
  const isUnicode = /^utf/i.test(encoding);
  const lost = text.indexOf('\ufffd');
  if (lost >= 0 && !(isUnicode && content.includes(iconv.encode('\ufffd', encoding))))
    throw tableError(
      file,
      1 + countLineBreaks(text.slice(0, lost)),
      `this is not ${encoding} text; name the file's encoding with --encoding NAME`,
    );
  return { text, encoding, isEncodingGuessed: named === undefined && !isUnicode };
}

/** `usualTitles` are loose names. */
export function parseSheet(content: Buffer, file: string, usualTitles: readonly string[], encoding?: string): Sheet {
  if (WORKBOOK.test(content.toString('hex', 0, 4)))
    throw new InputError(`${file}: this is a workbook or an archive; save the table as CSV`);
  const { text, ...saved } = decode(content, file, encoding);
  refuseMergeConflict(text, file);
  const found = headerOf(text, file, usualTitles);
  if (text.split(new RegExp(`[${found.delimiter}\n]|\r(?!\n)`), MAX_SHEET_CELLS + 2).length > MAX_SHEET_CELLS + 1)
    throw new InputError(`${file}: the table is over the limit of ${MAX_SHEET_CELLS} cells`);
  const bytes = Buffer.from(text);
  const first = Buffer.byteLength(text.slice(0, found.offset));
  const [header, ...below] = rowsFrom(bytes, first, file, found);
  const { titles, delimiter } = found;
  const rows = below.filter(({ cells }) => /[^\p{Cc}]/u.test(cells.join('')) && !repeatsHeader(cells, found));
  for (const { cells, line } of rows) {
    const beyond = cells.slice(header.cells.length).find(Boolean);
    if (beyond) throw tableError(file, line, `${quoted(beyond)} stands beyond the header's ${titles.length} columns`);
  }
  return { file, content, bytes, ...saved, hasBom: getBOMEncoding(content) !== null, delimiter, header, titles, rows };
}

function spell(value: Cell, delimiter: Delimiter): string {
  if (typeof value === 'string') return formatRow([value], delimiter).slice(0, -1);
  const numeral = typeof value === 'number' ? String(value) : value.numeral;
  return numeral.includes(delimiter) || numeral.includes('"') ? `"${numeral.replaceAll('"', '""')}"` : numeral;
}

/** The sheet's bytes with some cells replaced. A row that is too short is made longer. */
export function withChanges({ bytes, delimiter, encoding, hasBom }: Sheet, changes: readonly CellChange[]): Buffer {
  const pieces: Buffer[] = [];
  const lengths = new Map<SheetRow, number>();
  let copied = 0;
  for (const { row, column, value } of changes.toSorted((a, b) => a.row.line - b.row.line || a.column - b.column)) {
    const rowEnd = row.spans[row.spans.length - 1][1];
    const [start, end] = row.spans[column] ?? [rowEnd, rowEnd];
    const length = lengths.get(row) ?? row.spans.length;
    lengths.set(row, Math.max(length, column + 1));
    const padding = delimiter.repeat(Math.max(0, column + 1 - length));
    pieces.push(bytes.subarray(copied, start), Buffer.from(padding + spell(value, delimiter)));
    copied = end;
  }
  return iconv.encode(Buffer.concat([...pieces, bytes.subarray(copied)]).toString(), encoding, { addBOM: hasBom });
}
