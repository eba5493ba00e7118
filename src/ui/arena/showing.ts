import type { LogStore } from '../../engine/bomber/logs/store.js';
import type { Match } from '../../engine/bomber/match.js';
import type { Canvas } from '../terminal/canvas.js';
import type { Rect } from '../terminal/geometry.js';
import type { Binding } from '../view.js';
import type { LiveMatch } from './live-match.js';
import type { LogWindow } from './logs/window.js';

/** What a dashboard shows. */
export interface Showing {
  readonly match: Match;
  readonly logs: LogStore;
  /** The recording or transcript that it is read from, or being written to. */
  readonly file?: string;
  /** Keeps `logs` filled from `file`. */
  readonly window?: LogWindow;
  readonly live?: LiveMatch;
  /** The run before this one, whose moves are compared with its own. */
  readonly previous?: Match;
}

/** How a dashboard gets another run of its match. A replay can only be played on. */
export interface Runs {
  /** Those that play it again from its start. */
  againKeys?(): Binding[];
  /** From the turn in view. */
  playOn(): void;
  /** What is being watched or built, for the top line. */
  status?(): string;
  /** Draws why the last build failed at the top of `area`, if it did, and returns the rest. */
  drawError?(canvas: Canvas, area: Rect): Rect;
  errorKeys?(): Binding[];
  close?(): void;
}
