import fs from 'node:fs';
import os from 'node:os';
import type { Match } from '../../engine/bomber/match.js';
import { plural } from '../../engine/text.js';

export const MAX_JOBS = 256;

/** A container may see every core and be allowed the time of a few. */
export function usableCores(): number {
  let allowed = Infinity;
  try {
    const [quota, period] = fs.readFileSync('/sys/fs/cgroup/cpu.max', 'latin1').split(' ').map(Number);
    allowed = Math.max(1, Math.floor(quota / period)) || Infinity;
  } catch {
    // No such limit on this system.
  }
  return Math.min(os.availableParallelism(), allowed);
}

/** All of a game's bots think at once, so this many games leave each a core. */
export function safeJobs(players: number): number {
  return Math.min(MAX_JOBS, Math.max(1, Math.floor(usableCores() / players)));
}

/** Counts the timeouts that the machine, rather than the bot, may be to blame for. */
export class StarvationWatch {
  private suspects = 0;
  private readonly cores = usableCores();
  private readonly safeJobs: number;

  constructor(
    private readonly jobs: number,
    private readonly players: number,
    private readonly timeoutMs: number,
  ) {
    this.safeJobs = safeJobs(players);
  }

  note({ faults, times }: Match): void {
    const isBusy = this.players > this.cores || os.loadavg()[0] > os.availableParallelism();
    for (const [seat, fault] of faults.entries()) {
      if (fault?.kind !== 'timeout') continue;
      // The first turn holds start-up. A bot that was quick until it fell silent has hung.
      const wasSlowing = times.slice(1).some((turn) => (turn[seat] ?? 0) > this.timeoutMs / 2);
      if (this.jobs > this.safeJobs || (isBusy && wasSlowing)) this.suspects++;
    }
  }

  warning(): string | undefined {
    if (this.suspects === 0) return undefined;
    const remedy = this.jobs > this.safeJobs ? `--jobs ${this.safeJobs}` : 'a quieter machine';
    return (
      `${plural(this.suspects, 'timeout')} may be the machine's doing: up to ${this.jobs * this.players} bots shared ` +
      `${plural(this.cores, 'core')} and may have been starved of time. Play again in a new --out folder, with ${remedy} or a longer --timeout.`
    );
  }
}
