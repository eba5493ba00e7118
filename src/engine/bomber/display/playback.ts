import type { Match } from '../match.js';
import type { Timeline } from '../timeline.js';
import { incidentsOf } from './incidents.js';

/** Turns a second. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, Infinity];
export const LEAP_TURNS = 10;
/** A slow frame is made up for, but a long stall is not raced after. */
const CATCH_UP_MS = 250;

/** The engine has none of its own. Times are in milliseconds. */
export interface Clock {
  now(): number;
  /** Returns what cancels it. */
  after(ms: number, run: () => void): () => void;
}

export interface PlaybackListener {
  moved(): void;
  /** The next turn is due and has not been played. Tells whether it is coming. */
  wantsTurn(): boolean;
}

/** Which turn of a timeline is on screen, and how fast that moves on. */
export class Playback {
  turn = 0;
  playing = false;
  speed = 8;
  /** Where it is heading, faster than its speed, and whether it plays on from there. */
  private goal: { readonly turn: number; readonly plays: boolean } | undefined;
  /** It stopped only because the match was over. */
  private ranOut = false;
  private awaitsTurn = false;
  private cancel: (() => void) | undefined;
  private due = 0;

  constructor(
    private match: Match,
    private readonly clock: Clock,
    private readonly listener: PlaybackListener,
  ) {}

  private get timeline(): Timeline {
    return this.match.timeline;
  }

  /** The turn on screen, or the one that it is heading for. */
  get wantedTurn(): number {
    return this.goal?.turn ?? this.turn;
  }

  get wantsToPlay(): boolean {
    return this.goal?.plays ?? (this.playing || this.ranOut);
  }

  /** Heads for a turn of another match, as fast as that grows. */
  startOn(match: Match, turn: number, plays: boolean): void {
    this.pause();
    this.match = match;
    this.goal = { turn, plays };
    this.timelineChanged();
  }

  play(): void {
    this.goal = undefined;
    this.playing = true;
    this.due = this.clock.now();
    this.schedule();
  }

  pause(): void {
    this.playing = false;
    this.goal = undefined;
    this.ranOut = false;
    this.awaitsTurn = false;
    this.cancel?.();
  }

  /** At the end it starts again, unless the match is still being played. */
  togglePause(isLive: boolean = false): void {
    if (this.playing) return this.jumpTo(this.turn);
    if (!isLive && this.turn === this.timeline.turns) this.jumpTo(this.match.setup.firstTurn);
    this.play();
    this.listener.moved();
  }

  leap(direction: 1 | -1): void {
    this.jumpTo(this.turn + direction * LEAP_TURNS);
  }

  /** To the next or previous death or fault. Tells whether there is one. */
  toIncident(direction: 1 | -1): boolean {
    const turns = incidentsOf(this.match).map(({ shownFrom }) => shownFrom);
    const turn = direction > 0 ? turns.find((at) => at > this.turn) : turns.findLast((at) => at < this.turn);
    if (turn !== undefined) this.jumpTo(turn);
    return turn !== undefined;
  }

  changeSpeed(notches: number): void {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    if (this.playing) this.play();
  }

  jumpTo(turn: number): void {
    this.pause();
    this.turn = Math.max(0, Math.min(turn, this.timeline.turns));
    this.listener.moved();
  }

  /** One turn on, as soon as there is one. */
  stepForward(): void {
    this.pause();
    this.advance();
  }

  /** The timeline has grown, or never will again. */
  timelineChanged(): void {
    const { goal } = this;
    if (!goal) {
      if (!this.awaitsTurn) return;
      // Time spent waiting for a bot is not made up for.
      this.due = this.clock.now();
      return this.advance();
    }
    this.turn = Math.min(goal.turn, this.timeline.turns);
    if (this.turn === goal.turn) goal.plays ? this.play() : this.pause();
    this.listener.moved();
  }

  private schedule(): void {
    this.cancel?.();
    const now = this.clock.now();
    // From when the last turn was due, so that the pace holds.
    this.due = Math.max(now - CATCH_UP_MS, this.due + 1000 / this.speed);
    if (this.speed === Infinity && this.turn === this.timeline.turns) this.advance();
    else this.cancel = this.clock.after(Math.max(0, this.due - now), () => this.advance());
  }

  private advance(): void {
    this.awaitsTurn = this.turn === this.timeline.turns;
    if (!this.awaitsTurn) {
      this.turn++;
      if (this.playing) this.schedule();
    } else if (!this.listener.wantsTurn()) {
      const { playing } = this;
      this.pause();
      this.ranOut = playing;
    }
    this.listener.moved();
  }
}
