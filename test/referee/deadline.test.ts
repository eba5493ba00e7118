import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Deadline } from '../../src/referee/process/clock/deadline.js';

it('expires once, on time, and only for a turn that outlasts its own limit', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const milliseconds = fc.integer({ min: 1, max: 6000 });
  fc.assert(
    fc.property(fc.array(fc.tuple(milliseconds, milliseconds, milliseconds)), (turns) => {
      const deadline = new Deadline();
      for (const [limit, thinking, pause] of turns) {
        const start = performance.now();
        const expiries = [];
        deadline.set(limit, () => expiries.push(performance.now() - start));
        vi.advanceTimersByTime(thinking);
        deadline.clear();
        vi.advanceTimersByTime(pause);
        expect(expiries).toEqual(thinking >= limit ? [limit] : []);
      }
      deadline.close();
      expect(vi.getTimerCount()).toBe(0);
    }),
  );
});
