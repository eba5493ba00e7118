import { printable } from '../../engine/text.js';
import { widthOf } from '../../ui/terminal/glyphs.js';
import { printLines } from './output.js';

/** Rows of cells as aligned lines; `alignsRight` is by column, and by default true for numbers. */
export function printTable(
  rows: readonly (readonly (string | number)[])[],
  alignsRight: readonly boolean[] = [],
): void {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = cells[0].map((_, column) => cells.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0));
  const isRight = (column: number): boolean => alignsRight[column] ?? typeof rows.at(-1)?.[column] === 'number';
  const pad = (cell: string, column: number): string => {
    const padding = ' '.repeat(widths[column] - widthOf(cell));
    return isRight(column) ? padding + cell : cell + padding;
  };
  printLines(cells.map((row) => row.map(pad).join('  ').trimEnd()));
}
