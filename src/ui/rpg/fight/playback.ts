import type { RpgEvent, Side } from '../../../engine/rpg/state.js';
import type { App } from '../../app.js';
import type { Text } from '../../terminal/style.js';
import { Animation } from '../shell/animation.js';
import { type Cast, narrate } from './narration.js';

/** An event at which the screen waits for the player. */
export type Pause = Extract<RpgEvent, { type: 'stage-won' | 'ended' }>;

/** The event that is playing, and how far along it is. */
export interface Beat {
  readonly event: RpgEvent;
  readonly progress: number;
  readonly before: Cast;
}

const MILLISECONDS: Partial<Record<RpgEvent['type'], number>> = {
  hit: 450,
  drank: 400,
  thrown: 1200,
  entered: 200,
  guarded: 150,
  'wound-up': 300,
  healed: 400,
  'lost-balance': 200,
};
const LOG_LINES = 200;

/** Plays the engine's events one at a time. The fight itself has already moved on. */
export class FightPlayback {
  readonly log: Text[] = [];
  pause: Pause | undefined;
  /** Sides whose monster has yet to be shown entering. */
  readonly offstage: Set<Side> = new Set(['player', 'enemy']);
  /** The stages of the arena that have been shown to their end. */
  stagesShown = 0;
  private readonly queue: RpgEvent[] = [];
  private playing: { event: RpgEvent; before: Cast; animation: Animation } | undefined;

  constructor(
    private readonly app: App,
    private readonly isWild: boolean,
    public cast: Cast,
    /** How many of each side have been seen to fall. */
    readonly fallen: Record<Side, number>,
  ) {}

  add(events: readonly RpgEvent[]): void {
    this.queue.push(...events);
    if (!this.playing) this.next();
  }

  get isPlaying(): boolean {
    return this.playing !== undefined;
  }

  /** Moves on as the clock says. */
  beat(): Beat | undefined {
    while (this.playing) {
      const progress = this.playing.animation.progress();
      if (progress < 1) return { ...this.playing, progress };
      this.next();
    }
    return undefined;
  }

  /** Jumps to the next pause, or to the present. */
  skip(): void {
    while (this.playing) this.next();
  }

  resume(): void {
    this.pause = undefined;
    this.stagesShown++;
    this.log.push('');
    this.next();
  }

  private next(): void {
    // What became of a ball is told once it has stopped rocking.
    if (this.playing?.event.type === 'thrown') this.tell(this.playing.event);
    this.playing = undefined;
    const event = this.pause ? undefined : this.queue.shift();
    if (!event) return;
    if (event.type !== 'thrown') this.tell(event);
    this.playing = { event, before: this.cast, animation: new Animation(this.app, MILLISECONDS[event.type] ?? 0) };
    if ('fighter' in event) this.cast = { ...this.cast, [event.side]: event.fighter };
    if (event.type === 'hit' && event.fighter.hp === 0) this.fallen[event.side]++;
    if (event.type === 'entered') this.offstage.delete(event.side);
    // The last stage's win is told by the ending that follows it.
    if (event.type === 'ended' || (event.type === 'stage-won' && this.queue[0].type !== 'ended')) this.pause = event;
  }

  private tell(event: RpgEvent): void {
    this.log.push(...narrate(event, this.cast, this.isWild));
    this.log.splice(0, this.log.length - LOG_LINES);
  }
}
