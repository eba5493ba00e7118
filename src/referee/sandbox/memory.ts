import { familyOf, procText } from '../platform/linux-threads.js';

const LOOK_EVERY_MS = 250;

function kilobytes(pid: string, file: string, field: string): number | undefined {
  const [, amount] = new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(procText(`${pid}/${file}`)) ?? [];
  return amount === undefined ? undefined : Number(amount);
}

/** Adds up what all of a bot's processes hold. Returns what ends the watch. */
export function watchMemory(pid: number, maxMegabytes: number, onExcess: () => void): () => void {
  const timer = setInterval(() => {
    const family = [...familyOf(pid).keys()];
    const exceeds = (sizeOf: (member: string) => number): boolean =>
      family.reduce((sum, member) => sum + sizeOf(member), 0) > maxMegabytes * 1024;
    const resident = (member: string): number => kilobytes(member, 'status', 'VmRSS') ?? 0;
    // The quick figure counts pages that processes share more than once; the slow one does not.
    if (exceeds(resident) && exceeds((member) => kilobytes(member, 'smaps_rollup', 'Pss') ?? resident(member)))
      onExcess();
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}
