import { familyOf, sleepsOfReady, type ThreadTimes, timesOf } from '../../platform/linux-threads.js';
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
  /** Charged as sleep, though a thread ended in it and took its times along. */
  private guessedMs = 0;

  constructor(private readonly pid: number) {
    super();
  }

  override start(limitMs: number): void {
    super.start(limitMs);
    this.waitedMs = this.guessedMs = 0;
  }

  protected chargeSilence(stretch: Stretch): Verdict | undefined {
    this.refereeWaitSinceLook();
    this.charge(stretch, this.listThreads(), sleepsOfReady);
    if (this.usedMs < this.limitMs) return undefined;
    const isBusy = this.waitedMs > this.limitMs * BUSY_SHARE;
    return isBusy && this.guessedMs > this.limitMs / 2 ? 'in-doubt' : 'timed-out';
  }

  /** Only a figure depends on this, so it spares the slow parts of a look. */
  protected chargeAnswer({ ms, excusedMs }: Stretch): number {
    const threads = this.threads.size > 0 ? [...this.threads.keys()] : this.listThreads();
    this.charge({ ms, excusedMs: excusedMs + this.refereeWaitSinceLook() * this.shareOf(ms) }, threads);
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

  private charge({ ms, excusedMs }: Stretch, places: readonly string[], sleepsOf?: typeof sleepsOfReady): void {
    const earlier = this.threads;
    this.threads = new Map();
    let [ranMs, waitedMs, isReady, wasReadyThroughout] = [0, 0, false, false];
    for (const place of places) {
      const [sleeps, times, before = NEW_THREAD] = [sleepsOf?.(place), timesOf(place), earlier.get(place)];
      if (!times) continue;
      this.threads.set(place, { ...times, sleeps });
      ranMs += (times.runningMs - before.runningMs) * this.shareOf(ms);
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
    this.usedMs = Math.min(this.elapsedMs, this.usedMs + ranMs + sleptMs);
  }
}
