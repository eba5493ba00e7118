import { kernelKeepsTimes } from '../../platform/linux-threads.js';
import type { Clock } from './clock.js';
import { KernelClock } from './kernel-clock.js';
import { WallClock } from './wall-clock.js';

/** The fairest clock that this system has for a process and all that it starts. */
export function clockFor(pid: number | undefined): Clock {
  return pid !== undefined && kernelKeepsTimes() ? new KernelClock(pid) : new WallClock();
}
