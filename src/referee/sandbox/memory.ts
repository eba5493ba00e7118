import fs from 'node:fs';
import { namesIn } from '../../repository/files.js';

const LOOK_EVERY_MS = 250;

/** Empty for a process that has just ended. */
function procText(file: string): string {
  try {
    return fs.readFileSync(`/proc/${file}`, 'latin1');
  } catch {
    return '';
  }
}

function familyOf(pid: number): string[] {
  const family = [`${pid}`];
  for (const parent of family) {
    for (const thread of namesIn(`/proc/${parent}/task`)) {
      family.push(...(procText(`${parent}/task/${thread}/children`).match(/\d+/g) ?? []));
    }
  }
  return family;
}

function kilobytes(pid: string, file: string, field: string): number | undefined {
  const [, amount] = new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(procText(`${pid}/${file}`)) ?? [];
  return amount === undefined ? undefined : Number(amount);
}

/** The kernel's cap is on each process's private memory. This adds up all of a bot's processes. Returns what ends the watch. */
export function watchMemory(pid: number, maxMegabytes: number, onExcess: () => void): () => void {
  const timer = setInterval(() => {
    const family = familyOf(pid);
    const exceeds = (sizeOf: (member: string) => number): boolean =>
      family.reduce((sum, member) => sum + sizeOf(member), 0) > maxMegabytes * 1024;
    const resident = (member: string): number => kilobytes(member, 'status', 'VmRSS') ?? 0;
    // The quick figure counts pages that processes share more than once; the slow one does not.
    if (exceeds(resident) && exceeds((member) => kilobytes(member, 'smaps_rollup', 'Pss') ?? resident(member)))
      onExcess();
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}
