import type { LogStore } from '../../engine/bomber/logs/store.js';
import type { Match } from '../../engine/bomber/match.js';
import type { LogWindow } from './logs/window.js';
import type { LiveMatch } from './runs/live-match.js';

/** What a dashboard shows. */
export interface Showing {
  readonly match: Match;
  readonly logs: LogStore;
  /** The recording or transcript that it is read from, or being written to. */
  readonly file?: string;
  /** Keeps `logs` filled from `file`. */
  readonly window?: LogWindow;
  readonly live?: LiveMatch;
  /** A recording that is read while it is written. */
  readonly followed?: { readonly running: boolean; stop(): void };
  /** Which game of its contest it is. */
  readonly title?: string;
  /** The run before this one, whose moves are compared with its own. */
  readonly previous?: Match;
}

/** More turns may come. */
export function isRunning({ live, followed }: Showing): boolean {
  return Boolean((live ?? followed)?.running);
}

/** How a dashboard gets another run of its match. A replay can only be played on. */
export interface Runs {
  again?(kind: 'new-seed' | 'same-view'): void;
  /** From the turn in view. */
  playOn(): void;
  /** What is being watched or built, for the top line. */
  status?(): string;
  /** Why the last build failed, until it is hidden. */
  readonly buildError?: string;
  hideError?(): void;
  /** The files and folders of the user's own bots. */
  readonly ownBots?: readonly string[];
  close?(): void;
}
