import os from 'node:os';
import { Clock, type Stretch, type Verdict } from './clock.js';

/** With less of a core to spare than this, a bot may have had to wait for one. */
const SPARE_CORES = 0.25;
/** How many times its limit a silent bot is watched on a busy machine. */
const LONGEST_WATCH = 3;
const LISTENING_MS = 1;

interface CoreTimes {
  readonly idle: number;
  /** Of one core. */
  readonly total: number;
}

function coreTimes(): CoreTimes {
  const cores = os.cpus().map(({ times }) => times);
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  return { idle: sum(cores.map(({ idle }) => idle)), total: sum(cores.flatMap(Object.values)) / cores.length };
}

/**
 * For a system that does not tell how long a program waited for a core. The limit is by the wall clock. The timeout is
 * certain once the bot has been silent for its whole limit while a core was free, and otherwise it is in doubt.
 */
export class WallClock extends Clock {
  private cores: CoreTimes | undefined;
  private isBusy = false;
  private busyMs = 0;

  override start(limitMs: number): void {
    super.start(limitMs);
    this.cores = undefined;
    this.isBusy = false;
    this.busyMs = 0;
  }

  protected chargeSilence({ ms, excusedMs }: Stretch): Verdict | undefined {
    this.usedMs += ms - excusedMs;
    this.lookAtCores();
    if (this.isBusy) this.busyMs += ms - excusedMs;
    if (this.usedMs - this.busyMs >= this.limitMs) return 'timed-out';
    if (this.usedMs >= this.limitMs) this.lateAnswer = 'in-doubt';
    return this.usedMs >= this.limitMs * LONGEST_WATCH ? 'in-doubt' : undefined;
  }

  protected chargeAnswer({ ms, excusedMs }: Stretch): number | null {
    if (ms - excusedMs >= LISTENING_MS) return this.usedMs + ms;
    return this.usedMs > 0 ? this.usedMs : null;
  }

  private lookAtCores(): void {
    const [before, now] = [this.cores, coreTimes()];
    // The system counts in ticks, which may be longer than a stretch.
    if (before?.total === now.total) return;
    if (before) this.isBusy = !((now.idle - before.idle) / (now.total - before.total) >= SPARE_CORES);
    this.cores = now;
  }
}
