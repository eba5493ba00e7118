import { stringify } from 'csv-stringify/sync';
import { type Cell, guardFormula } from './cells.js';
import type { Delimiter } from './header.js';

// What a reader would trim, or take for a merge conflict, and what any spreadsheet's locale would split at.
const NEEDS_QUOTES = /^[\s<>]|\s$|[\r\n;,\t]/;

function spell(cell: Cell): string {
  if (typeof cell === 'string') return guardFormula(cell);
  return typeof cell === 'number' ? String(cell) : cell.numeral;
}

function formatRows(rows: readonly (readonly Cell[])[], delimiter: Delimiter): string {
  return stringify(
    rows.map((row) => row.map(spell)),
    { delimiter, quoted_match: NEEDS_QUOTES },
  );
}

/** One line, ending in LF, such as to append to a table. */
export function formatRow(cells: readonly Cell[], delimiter: Delimiter): string {
  return formatRows([cells], delimiter);
}

export function formatTable(
  titles: readonly string[],
  rows: readonly (readonly Cell[])[],
  delimiter: Delimiter,
): string {
  return formatRow(titles, delimiter) + formatRows(rows, delimiter);
}
