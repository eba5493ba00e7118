import type { Steps } from '../../engine/steps.js';

/** Half a frame. Bots' answers wait no longer either, since the referee shares the thread. */
const SLICE_MS = 8;

/** Does long work between frames and keys. Gives undefined once `signal` has stopped it. */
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
  return undefined;
}
