import { fileURLToPath } from 'node:url';

export const ENTRY = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median milliseconds of each job. The jobs take turns, so that a noisy moment hits them alike. */
export async function race(jobs, rounds = 7) {
  const times = jobs.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      // The first round only warms up.
      if (round > 0) times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export function report(what, figure, target = '') {
  console.log(`  ${what.padEnd(52)} ${figure}${target && `  (target: ${target})`}`);
}
