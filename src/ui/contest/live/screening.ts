import { type Frame, frameAt } from '../../../engine/bomber/display/frame.js';
import type { GameEvent } from '../../../engine/bomber/events.js';
import type { Timeline } from '../../../engine/bomber/timeline.js';
import type { App } from '../../app.js';
import { FollowedGame, type Watched } from './followed-game.js';

/** The bomb is seen from its drop. */
const TURNS_BEFORE = 9;
const TURNS_AFTER = 3;
const LONGEST_STRIDE = 25;
/** Each stride covers this share of the quiet turns that are left, so that the hurry ends softly. */
const STRIDE_SHARE = 1 / 4;

function matters({ type }: GameEvent): boolean {
  return type !== 'drop' && type !== 'explosion';
}

/** How many turns to go on by: one, unless nobody scores or goes out for a while. */
export function strideFrom({ events, turns }: Timeline, turn: number): number {
  if (turn >= turns) return 0;
  let next = Math.max(0, turn - TURNS_AFTER);
  while (next < turns && !events[next].some(matters)) next++;
  return Math.max(1, Math.min(LONGEST_STRIDE, Math.ceil((next - TURNS_BEFORE - turn) * STRIDE_SHARE)));
}

/** A game shown to people who only watch. Its owner keeps the time, and calls `advance`. */
export class Screening {
  readonly source: FollowedGame;
  turn = 0;
  isHurrying = false;
  private lastFrame: Frame | undefined;

  constructor(app: App, watched: Watched, game: number) {
    this.source = new FollowedGame(watched, game);
    this.source.done.catch((error) => app.report(error));
  }

  get frame(): Frame | undefined {
    const { match } = this.source;
    if (match && this.lastFrame?.state.turn !== this.turn) this.lastFrame = frameAt(match.timeline, this.turn);
    return this.lastFrame;
  }

  get isAtEnd(): boolean {
    const { running, match } = this.source;
    return !running && this.turn === (match?.timeline.turns ?? 0);
  }

  /** Tells whether there was a turn to go on to. */
  advance(): boolean {
    const { match } = this.source;
    const stride = match ? strideFrom(match.timeline, this.turn) : 0;
    this.turn += stride;
    this.isHurrying = stride > 1;
    return stride > 0;
  }

  goToLatest(): void {
    this.turn = this.source.match?.timeline.turns ?? 0;
    this.isHurrying = false;
  }
}
