import type { Steps } from '../engine/steps.js';

/** A key, and a bot's answer, wait no longer than this, since the screen and the referee share the thread. */
const SLICE_MS = 3;

/** Does long work between frames and keys, the first slice at once. Gives undefined once `signal` has stopped it. */
export async function inBackground<Result>(
  steps: Steps<Result>,
  signal: AbortSignal,
  onPause?: () => void,
): Promise<Result | undefined> {
  for (let pauseAt = performance.now() + SLICE_MS; !signal.aborted; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    onPause?.();
    await new Promise(setImmediate);
    pauseAt = performance.now() + SLICE_MS;
  }
  // Closes any file that the work holds open.
  steps.return(undefined as Result);
  return undefined;
}
