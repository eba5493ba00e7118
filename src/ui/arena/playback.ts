import type { Timeline } from '../../engine/bomber/timeline.js';
import { clamp } from '../terminal/geometry.js';

/** Turns a second. */
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, Infinity];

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
  private timer: NodeJS.Timeout | undefined;
  private due = 0;

  constructor(
    private timeline: Timeline,
    private readonly listener: PlaybackListener,
  ) {}

  /** The turn on screen, or the one that it is heading for. */
  get wantedTurn(): number {
    return this.goal?.turn ?? this.turn;
  }

  get wantsToPlay(): boolean {
    return this.goal?.plays ?? (this.playing || this.ranOut);
  }

  /** Heads for a turn of another timeline, as fast as that grows. */
  startOn(timeline: Timeline, turn: number, plays: boolean): void {
    this.pause();
    this.timeline = timeline;
    this.goal = { turn, plays };
    this.timelineChanged();
  }

  play(): void {
    this.goal = undefined;
    this.playing = true;
    this.due = performance.now();
    this.schedule();
  }

  pause(): void {
    this.playing = false;
    this.goal = undefined;
    this.ranOut = false;
    this.awaitsTurn = false;
    clearTimeout(this.timer);
  }

  changeSpeed(notches: number): void {
    this.setSpeed(SPEEDS[clamp(SPEEDS.indexOf(this.speed) + notches, 0, SPEEDS.length - 1)]);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    if (this.playing) this.play();
  }

  jumpTo(turn: number): void {
    this.pause();
    this.turn = clamp(turn, 0, this.timeline.turns);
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
    if (!goal) return void (this.awaitsTurn && this.advance());
    this.turn = Math.min(goal.turn, this.timeline.turns);
    if (this.turn === goal.turn) goal.plays ? this.play() : this.pause();
    this.listener.moved();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const now = performance.now();
    // From when the last turn was due, so that the pace holds; but lost time is not raced after.
    this.due = Math.max(now, this.due + 1000 / this.speed);
    if (this.speed === Infinity && this.turn === this.timeline.turns) this.advance();
    else this.timer = setTimeout(() => this.advance(), this.due - now);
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
