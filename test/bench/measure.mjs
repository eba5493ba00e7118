import { spawnSync } from 'node:child_process';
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

const TELL_PEAK = `import fs from 'node:fs'; process.on('exit', () => fs.writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** The most memory that Node, run with `args`, held at once. Its children do not count. */
export function peakMegabytes(args) {
  const preload = `data:text/javascript,${encodeURIComponent(TELL_PEAK)}`;
  const { output, status } = spawnSync(process.execPath, ['--import', preload, ...args], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(`exit status ${status} from ${args.join(' ')}`);
  return Math.round(Number(output[3]) / 1024);
}
