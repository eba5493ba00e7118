import type { Playback } from '../../../engine/bomber/display/playback.js';
import type { Match } from '../../../engine/bomber/match.js';
import type { ReplayView, Switch } from './view.js';

/** What the parts of a replay share. */
export interface ReplayContext {
  readonly match: Match;
  readonly playback: Playback;
  readonly view: ReplayView;
  readonly closed: AbortSignal;
  /** Draws the view, and puts it in the address. */
  changed(): void;
  /** Only puts it in the address. */
  remember(): void;
  switchButton(label: string, name: Switch, className?: string): HTMLButtonElement;
}
