import { once } from 'node:events';
import { printable } from '../engine/text.js';

/** Whether a full screen can be shown and steered. */
export function hasScreen(): boolean {
  return Boolean(process.stdout.isTTY && process.stdin.isTTY) && process.env.TERM !== 'dumb';
}

/** Waits for a slow reader of the output, which would otherwise queue in memory without bound. */
export async function outputDrained(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableNeedDrain) await once(stream, 'drain').catch(() => {});
  }
}

export function printLines(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** Progress and warnings, which stay out of what scripts read. */
export function printNote(note: string): void {
  process.stderr.write(`${printable(note)}\n`);
}

export function printJson(document: unknown): void {
  // JSON leaves C1 and bidi controls bare, and a terminal would obey them.
  const text = JSON.stringify(document).replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  process.stdout.write(`${text}\n`);
}

/** Rows of cells as aligned lines; numbers keep to the right. */
export function printTable(rows: readonly (readonly (string | number)[])[]): void {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = cells[0].map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  const isNumeric = (column: number): boolean => typeof rows.at(-1)?.[column] === 'number';
  const pad = (cell: string, column: number): string =>
    isNumeric(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  printLines(cells.map((row) => row.map(pad).join('  ').trimEnd()));
}
