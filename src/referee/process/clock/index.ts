import { kernelKeepsTimes } from '../../platform/linux-threads.js';
import type { Clock } from './clock.js';
import { KernelClock } from './kernel-clock.js';
import { WallClock } from './wall-clock.js';

let hasKernelTimes: boolean | undefined;

/** The fairest clock that this system has for a process and all that it starts. */
export function clockFor(pid: number | undefined): Clock {
  hasKernelTimes ||= kernelKeepsTimes();
  return pid !== undefined && hasKernelTimes ? new KernelClock(pid) : new WallClock();
}
