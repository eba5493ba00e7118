import { printable } from '../../engine/text.js';
import { printNote } from './output.js';

const LINE_SECONDS = 2;
const BAR_WIDTH = 30;

/** Progress on standard error: one line that is rewritten on a terminal, and a line every few seconds elsewhere. */
export class Progress {
  private readonly rewrites = Boolean(process.stderr.isTTY) && process.env.TERM !== 'dumb';
  private printedAt = -Infinity;

  show(text: string): void {
    if (this.rewrites) process.stderr.write(`\r\x1b[K${printable(text).slice(0, (process.stderr.columns || 80) - 1)}`);
    else if (performance.now() - this.printedAt >= LINE_SECONDS * 1000) {
      this.printedAt = performance.now();
      printNote(text);
    }
  }

  /** Such as "12 of 40 games", after a bar on a terminal. */
  count(done: number, total: number, what: string): void {
    const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total) || 0).padEnd(BAR_WIDTH, '-');
    this.show(`${this.rewrites ? `[${bar}] ` : ''}${done} of ${total} ${what}`);
  }

  clear(): void {
    if (this.rewrites) process.stderr.write('\r\x1b[K');
  }
}
