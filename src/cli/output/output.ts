import { once } from 'node:events';
import { printable } from '../../engine/text.js';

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

/** One line, with its end. */
export function formatJson(document: unknown): string {
  // JSON leaves C1 and bidi controls bare, and a terminal would obey them.
  const text = JSON.stringify(document).replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${text}\n`;
}

export function printJson(document: unknown): void {
  process.stdout.write(formatJson(document));
}
