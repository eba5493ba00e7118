import v8 from 'node:v8';

const DELAY_MS = 2000;
let wasDelayed = false;

/**
 * V8 optimizes code on other threads, which compete with the bots for the cores. In a short match that costs more
 * time than it saves, so it waits until the program has played for a while.
 */
export function delayOptimizer(): void {
  if (wasDelayed) return;
  wasDelayed = true;
  v8.setFlagsFromString('--no-turbofan');
  setTimeout(() => v8.setFlagsFromString('--turbofan'), DELAY_MS).unref();
}
