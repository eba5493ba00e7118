import type { Clock } from '../../../engine/bomber/display/playback.js';

/** A browser may draw a frame between any two timers, so turns that are overdue go by without one. */
export function pageClock(speed: () => number): Clock {
  return {
    now: () => performance.now(),
    after(ms, run) {
      let isWanted = true;
      const runIfWanted = (): void => void (isWanted && run());
      // At the top speed every turn is overdue, and none would be seen.
      if (ms === 0 && speed() < Infinity) queueMicrotask(runIfWanted);
      else setTimeout(runIfWanted, ms);
      return () => {
        isWanted = false;
      };
    },
  };
}
