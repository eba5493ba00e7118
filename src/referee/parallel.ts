import { setMaxListeners } from 'node:events';
import pMap from 'p-map';

/**
 * Works through `items` in order, `jobs` at a time. The first failure aborts the signal that the others were given.
 * Unlike p-map alone, it is thrown only once they have all ended, so no bot is left running.
 */
export async function inParallel<Item>(
  items: Iterable<Item>,
  jobs: number,
  signal: AbortSignal | undefined,
  work: (item: Item, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const failure = new AbortController();
  const stop = AbortSignal.any(signal ? [signal, failure.signal] : [failure.signal]);
  // Every job listens, which Node would take for a leak.
  setMaxListeners(0, stop);
  function* untilStopped(): Generator<Item> {
    for (const item of items) {
      if (stop.aborted) return;
      yield item;
    }
  }
  const attempt = (item: Item): Promise<void> => work(item, stop).catch((error) => failure.abort(error));
  await pMap(untilStopped(), attempt, { concurrency: jobs });
  failure.signal.throwIfAborted();
}
