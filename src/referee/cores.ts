import fs from 'node:fs';
import os from 'node:os';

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
