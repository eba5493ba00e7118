/**
 * Works through `items` in order, `jobs` at a time. The first failure aborts the signal that the others were given, and
 * is thrown once they have all ended.
 */
export async function inParallel<Item>(
  items: Iterable<Item>,
  jobs: number,
  signal: AbortSignal | undefined,
  work: (item: Item, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const queue = items[Symbol.iterator]();
  // One each, since Node warns of a leak when many listen to one signal.
  const workers = Array.from({ length: jobs }, () => new AbortController());
  const stop = (): void => {
    for (const worker of workers) worker.abort();
  };
  const failures: unknown[] = [];
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  await Promise.all(
    workers.map(async (worker) => {
      try {
        for (let next = queue.next(); !next.done && !worker.signal.aborted; next = queue.next()) {
          await work(next.value, worker.signal);
        }
      } catch (error) {
        failures.push(error);
        stop();
      }
    }),
  );
  signal?.removeEventListener('abort', stop);
  if (failures.length > 0) throw failures[0];
}
