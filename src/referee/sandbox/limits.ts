import fs from 'node:fs';
import os from 'node:os';
import { MEGABYTE } from '../../repository/files.js';

export const MEMORY_MEGABYTES = 1024;
export const SCRATCH_MEGABYTES = 128;
const MAX_THREADS = 256;

/** `wanted`, unless the user's own limit is lower: only root can raise that. */
function withinOwnLimit(name: string, wanted: number): number {
  const [, own] = new RegExp(`^${name} +\\S+ +(\\d+)`, 'm').exec(fs.readFileSync('/proc/self/limits', 'latin1')) ?? [];
  return own === undefined ? wanted : Math.min(wanted, Number(own));
}

/** Options for prlimit. Memory is watched instead, since the kernel's limits also count what is only reserved. */
export function kernelLimits(): string[] {
  const [major, minor] = os.release().split('.').map(Number);
  // Older kernels count all the user's threads against this limit, not only the sandbox's.
  const countsApart = major > 5 || (major === 5 && minor >= 14);
  return [
    '--core=0',
    `--fsize=${withinOwnLimit('Max file size', MEMORY_MEGABYTES * MEGABYTE)}`,
    ...(countsApart ? [`--nproc=${withinOwnLimit('Max processes', MAX_THREADS)}`] : []),
  ];
}
