import path from 'node:path';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { cachedNote, cacheNote, keyOf } from './cache.js';
import type { BuildJob } from './toolchain.js';
import { toolFromFile } from './tools.js';

const SCAN_MS = 20_000;

/** The program that a compiler left in a build's output. */
export function executableIn(output: string): string {
  return path.join(output, platform.executableName('bot'));
}

/** The system scans a new program when it first starts, which can take seconds. That must happen off the clock. */
async function startOnce({ source, runner }: BuildJob, program: Program): Promise<void> {
  const key = keyOf(['started', toolFromFile(program.argv[0]).version]);
  if (cachedNote(key) !== undefined) return;
  const running = await runner.start({ ...program, scratch: { root: source.root, files: [] } });
  running.stdin.end('TURN 0\nEND\n');
  await new Promise((isStarted) => {
    const timer = setTimeout(isStarted, SCAN_MS);
    for (const pipe of [running.stdout, running.stderr]) pipe.on('data', isStarted);
    running.exited.then(isStarted).finally(() => clearTimeout(timer));
  });
  await running.close();
  cacheNote(key, '');
}

/** Machine code in the cache, ready to take a seat. */
export async function nativeProgram(
  job: BuildJob,
  executable: string,
  tools: readonly string[] = [],
): Promise<Program> {
  const program = { argv: [executable], readable: [path.dirname(executable)], tools };
  if (platform.scansNewPrograms && !job.skipsCache) await startOnce(job, program);
  return program;
}
