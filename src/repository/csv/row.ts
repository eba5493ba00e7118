import { quoted } from '../../engine/text.js';
import { type Cell, looksNumeric, parseWhole, unguardFormula } from './cells.js';
import { type Header, tableError } from './header.js';

const NO_CELLS: readonly Cell[] = [];

function asWritten(cell: string): Cell {
  return looksNumeric(cell) ? { numeral: cell } : unguardFormula(cell);
}

/** One row, read by column name. A cell that is not what was asked for is an InputError with file, line and cause. */
export class Row<Name extends string> {
  constructor(
    private readonly header: Header,
    private readonly cells: readonly string[],
    readonly line: number,
  ) {}

  private cell(column: Name): string | undefined {
    return this.cells[this.header.positions.get(column) ?? -1];
  }

  refuse(cause: string): never {
    throw tableError(this.header.file, this.line, cause);
  }

  /** False for a blank cell, and for an optional column that the file or the row leaves out. */
  has(column: Name): boolean {
    return Boolean(this.cell(column));
  }

  /** May be empty. */
  text(column: Name): string {
    return unguardFormula(this.cell(column) ?? this.refuse(`the row ends before its ${column}`));
  }

  /** From 0 to 2^53 - 1. */
  whole(column: Name): number {
    const text = this.text(column) || this.refuse(`${column} is blank, and must be a number`);
    const value = parseWhole(text);
    return typeof value === 'number' ? value : this.refuse(`${column} ${quoted(text)} ${value}`);
  }

  /** The cells of the table's `otherColumns`, ready to be written back. */
  otherCells(): readonly Cell[] {
    const { others } = this.header;
    return others.length === 0 ? NO_CELLS : others.map((position) => asWritten(this.cells[position] ?? ''));
  }
}
