const LOOKS_IN_A_LIMIT = 10;
const [SHORTEST_STRETCH_MS, LONGEST_STRETCH_MS] = [2, 100];
/** A look that is later than this means that the referee was stopped, and the bot perhaps with it. */
const STALL_MS = 250;
/** A quicker answer is timed by the wall clock alone, so that it costs nothing. */
const QUICK_MS = 4;

/** The bot's time is up; or it seems to be, on a machine that was too busy to tell. */
export type Verdict = 'timed-out' | 'in-doubt';

/** The time from the start of a turn or the last look, to this look or the answer. */
export interface Stretch {
  readonly ms: number;
  /** How much of it the referee may itself have kept the bot waiting. */
  readonly excusedMs: number;
  /** The referee was stopped in it. */
  readonly wasStalled: boolean;
}

function idleMs(): number {
  return (performance as unknown as { nodeTiming: { idleTime: number } }).nodeTiming.idleTime;
}

/** Times one bot's turns. While the bot is silent, the referee looks at it now and then. */
export abstract class Clock {
  /** Set once an answer comes too late, though the clock may run on to learn whose fault that was. */
  lateAnswer: Verdict | undefined;
  protected limitMs: number = Infinity;
  /** What the bot is charged for this turn so far. */
  protected usedMs = 0;
  /** May yet be charged for time that has passed. */
  protected unsettledMs = 0;
  protected elapsedMs = 0;
  /** The length of the quick turns since the last look. */
  protected unseenMs = 0;
  private lookedAt = 0;
  private idleAtLook = 0;

  start(limitMs: number): void {
    this.limitMs = limitMs;
    this.usedMs = this.unsettledMs = this.elapsedMs = 0;
    this.lookedAt = performance.now();
    this.idleAtLook = idleMs();
  }

  get nextLookMs(): number {
    const leftMs = this.lateAnswer ? Infinity : this.limitMs - this.usedMs - this.unsettledMs;
    return Math.max(SHORTEST_STRETCH_MS, this.usualStretchMs / LOOKS_IN_A_LIMIT, Math.min(this.usualStretchMs, leftMs));
  }

  protected get usualStretchMs(): number {
    return Math.min(LONGEST_STRETCH_MS, this.limitMs / LOOKS_IN_A_LIMIT);
  }

  /** The bot is still silent. Undefined while it has time left. */
  look(mayHaveFilledPipe: boolean): Verdict | undefined {
    const { ms, lateMs } = this.endStretch();
    const wasStalled = lateMs > STALL_MS;
    const verdict = this.chargeSilence({ ms, wasStalled, excusedMs: wasStalled ? ms : mayHaveFilledPipe ? lateMs : 0 });
    this.unseenMs = 0;
    return verdict;
  }

  /** The bot has answered. Gives its time, or null if that cannot be known. */
  stop(): number | null {
    const quickMs = performance.now() - this.lookedAt;
    if (this.elapsedMs === 0 && quickMs < QUICK_MS) {
      this.unseenMs += quickMs;
      return quickMs;
    }
    const { ms, lateMs, listenedMs } = this.endStretch();
    // The answer may have been in the pipe for as long as the referee did other things.
    const wasStalled = lateMs > STALL_MS;
    const used = this.chargeAnswer({ ms, wasStalled, excusedMs: wasStalled ? ms : Math.max(0, ms - listenedMs) });
    this.unseenMs = 0;
    return used;
  }

  protected abstract chargeSilence(stretch: Stretch): Verdict | undefined;
  protected abstract chargeAnswer(stretch: Stretch): number | null;

  private endStretch(): { ms: number; lateMs: number; listenedMs: number } {
    const [now, idle] = [performance.now(), idleMs()];
    const ms = now - this.lookedAt;
    const stretch = { ms, lateMs: Math.max(0, ms - this.nextLookMs), listenedMs: idle - this.idleAtLook };
    [this.lookedAt, this.idleAtLook] = [now, idle];
    this.elapsedMs += ms;
    return stretch;
  }
}
