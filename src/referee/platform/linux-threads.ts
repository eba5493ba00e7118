// What Linux tells about a running program, in /proc.
import fs from 'node:fs';
import { namesIn } from '../../repository/files.js';

const buffer = Buffer.alloc(16_384);

/** Since the thread started. A wait is only added when it ends. */
export interface ThreadTimes {
  readonly runningMs: number;
  /** Ready to run, with no core. */
  readonly waitingMs: number;
}

/** Empty for a process that has just ended. Twice as quick as `readFileSync`, and this is read while clocks run. */
export function procText(file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(`/proc/${file}`, 'r');
    return buffer.toString('latin1', 0, fs.readSync(descriptor, buffer));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** A process and all that it has started, each with its threads, as places in /proc. */
export function familyOf(pid: number): Map<string, string[]> {
  const family = new Map<string, string[]>([[`${pid}`, []]]);
  for (const [member, threads] of family) {
    threads.push(...namesIn(`/proc/${member}/task`).map((thread) => `${member}/task/${thread}`));
    for (const thread of threads)
      for (const child of procText(`${thread}/children`).match(/\d+/g) ?? []) family.set(child, []);
  }
  return family;
}

export function isMainThread(thread: string): boolean {
  const [pid, , id] = thread.split('/');
  return pid === id;
}

export function timesOf(thread: string): ThreadTimes | undefined {
  const [running, waiting] = procText(`${thread}/schedstat`).split(' ');
  return waiting ? { runningMs: Number(running) / 1e6, waitingMs: Number(waiting) / 1e6 } : undefined;
}

/** For a thread that is running or ready to: how often it has slept. While that stays the same, it has been ready. */
export function sleepsOfReady(thread: string): number | undefined {
  const [, sleeps] = /^State:\s+R.*^voluntary_ctxt_switches:\s+(\d+)/ms.exec(procText(`${thread}/status`)) ?? [];
  return sleeps === undefined ? undefined : Number(sleeps);
}

/** Some kernels keep no such times, and give zeros. */
export function kernelKeepsTimes(): boolean {
  return process.platform === 'linux' && /[1-9]/.test(procText('self/schedstat'));
}
