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
  private awaitsTurn = false;
  private timer: NodeJS.Timeout | undefined;
  private due = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly listener: PlaybackListener,
  ) {}

  play(): void {
    this.playing = true;
    this.due = performance.now();
    this.schedule();
  }

  pause(): void {
    this.playing = false;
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
    if (this.awaitsTurn) this.advance();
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
    } else if (!this.listener.wantsTurn()) this.pause();
    this.listener.moved();
  }
}
