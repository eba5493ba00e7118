import { familyOf, isMainThread, sleepsOfReady, type ThreadTimes, timesOf } from '../../platform/linux-threads.js';
import { Clock, type Stretch, type Verdict } from './clock.js';

/** A bot that waited for a core for this share of its limit was on a busy machine. */
const BUSY_SHARE = 0.1;
const NEW_THREAD: Thread = { runningMs: 0, waitingMs: 0 };

interface Thread extends ThreadTimes {
  /** Only for one that is ready to run. */
  readonly sleeps?: number;
}

/**
 * Charges the processor time of all of a bot's threads, and the time in which all of them slept. So a wait for a core
 * is free, and more threads only use the time up sooner. It never charges more than the wall clock would.
 */
export class KernelClock extends Clock {
  private threads = new Map<string, Thread>();
  private refereeWaitingMs = 0;
  private waitedMs = 0;
  /** Charged at the last look, which may have come after the bot had answered. */
  private lastSleptMs = 0;
  /** Charged as sleep, though a thread ended in it and took its times along. */
  private guessedMs = 0;

  constructor(private readonly pid: number) {
    super();
  }

  override start(limitMs: number): void {
    super.start(limitMs);
    this.waitedMs = this.lastSleptMs = this.guessedMs = 0;
  }

  protected chargeSilence(stretch: Stretch): Verdict | undefined {
    this.refereeWaitSinceLook();
    this.lastSleptMs = this.charge(stretch, this.listThreads(), sleepsOfReady);
    if (this.usedMs < this.limitMs) return undefined;
    const isBusy = this.waitedMs > this.limitMs * BUSY_SHARE;
    return isBusy && this.guessedMs > this.limitMs / 2 ? 'in-doubt' : 'timed-out';
  }

  /** A referee that waited for a core itself may only now see that the bot has computed for too long. */
  protected chargeAnswer(stretch: Stretch): number {
    // This is done in many turns, so it spares the slow parts of a look.
    const threads = this.threads.size > 0 ? [...this.threads.keys()] : this.listThreads();
    const excusedMs = stretch.excusedMs + this.refereeWaitSinceLook() * this.shareOf(stretch.ms);
    const sleptMs = this.charge({ ...stretch, excusedMs }, threads);
    if (this.usedMs - sleptMs - this.lastSleptMs >= this.limitMs) this.lateAnswer = 'timed-out';
    return this.usedMs;
  }

  private listThreads(): string[] {
    return [...familyOf(this.pid).values()].flat();
  }

  private refereeWaitSinceLook(): number {
    const before = this.refereeWaitingMs;
    this.refereeWaitingMs = timesOf('self')?.waitingMs ?? before;
    return before > 0 ? this.refereeWaitingMs - before : 0;
  }

  /** The kernel's times have also grown in the quick turns since the last look. */
  private shareOf(ms: number): number {
    return ms / (ms + this.unseenMs);
  }

  /** Gives the sleep that it charged. Without `sleepsOf`, the stretch ends with the answer. */
  private charge(
    { ms, excusedMs, wasStalled }: Stretch,
    places: readonly string[],
    sleepsOf?: typeof sleepsOfReady,
  ): number {
    const earlier = this.threads;
    this.threads = new Map();
    let [ranMs, mainRanMs, waitedMs, isReady, wasReadyThroughout] = [0, 0, 0, false, false];
    for (const place of places) {
      const [sleeps, times, before = NEW_THREAD] = [sleepsOf?.(place), timesOf(place), earlier.get(place)];
      if (!times) continue;
      this.threads.set(place, { ...times, sleeps });
      ranMs += (times.runningMs - before.runningMs) * this.shareOf(ms);
      if (isMainThread(place)) mainRanMs += times.runningMs - before.runningMs;
      waitedMs += (times.waitingMs - before.waitingMs) * this.shareOf(ms);
      isReady ||= sleeps !== undefined;
      wasReadyThroughout ||= sleeps !== undefined && sleeps === before.sleeps;
    }
    const couldSleepMs = wasReadyThroughout ? 0 : ms - excusedMs - ranMs;
    const unexplainedMs = Math.max(0, this.unsettledMs + couldSleepMs - waitedMs);
    // While a thread is ready, what looks like sleep may be a wait that the kernel has not added yet.
    if (wasReadyThroughout) this.unsettledMs = ranMs > 0 ? 0 : unexplainedMs;
    else this.unsettledMs = isReady ? Math.min(unexplainedMs, ms) : 0;
    const sleptMs = unexplainedMs - this.unsettledMs;
    if ([...earlier].some(([place, { sleeps }]) => sleeps !== undefined && !this.threads.has(place)))
      this.guessedMs += sleptMs;
    this.waitedMs += waitedMs;
    // Before the turn and after the answer, a bot's helper threads may run for as long as they like.
    const isWithinTurn = sleepsOf !== undefined && this.elapsedMs > ms;
    const surelyRanMs = isWithinTurn
      ? ranMs
      : Math.max(this.usualStretchMs, wasStalled ? 0 : mainRanMs - this.unseenMs);
    this.usedMs = Math.min(this.elapsedMs, this.usedMs + Math.min(ranMs, surelyRanMs) + sleptMs);
    return sleptMs;
  }
}
