import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { plural } from '../engine/text.js';

export interface ExportRequest {
  readonly out: string;
  readonly title?: string;
  /** Students by their names, not by their aliases. */
  readonly names?: boolean;
  /** Numbers for the user's own bots too. */
  readonly anonymous?: boolean;
  /** False drops the logs that the page would have. */
  readonly logs?: boolean;
  readonly signal?: AbortSignal;
  progress?(done: number, total: number, what: string): void;
}

/** What `export --json` prints. */
export interface ExportResult {
  readonly kind: 'match' | 'site' | 'student' | 'class';
  /** The pages to open. */
  readonly pages: readonly { readonly file: string; readonly bot?: string }[];
  /** The replays that it holds. */
  readonly games: number;
  readonly warnings: readonly string[];
}

/** Reports, and lets a signal or a screen have its turn. */
export async function advance(
  { progress, signal }: ExportRequest,
  done: number,
  total: number,
  what: string,
): Promise<void> {
  progress?.(done, total, what);
  await setImmediate();
  signal?.throwIfAborted();
}

/** What was written, in a line. */
export function describeExport({ kind, pages, games }: ExportResult): string {
  const replays = kind === 'match' ? '' : `, with ${plural(games, 'replay')}`;
  if (kind === 'class') return `Wrote ${plural(pages.length, 'page')} in ${path.dirname(pages[0].file)}${replays}.`;
  return `Wrote ${pages[0].file}${replays}. Open it in a browser.`;
}
