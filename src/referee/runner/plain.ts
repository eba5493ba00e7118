import type { Program, Runner, Running, RunResult } from './program.js';
import { runToEnd, startCommand } from './run.js';
import { movedTo, withCopy } from './scratch.js';

function start({ argv, cwd, env: added, scratch, timeoutMs }: Program): Promise<Running> {
  const env = { ...process.env, ...added };
  if (!scratch) return startCommand({ argv, cwd, env, timeoutMs });
  return withCopy(scratch, (copy) => startCommand({ argv: movedTo(copy, scratch, argv), cwd: copy, env, timeoutMs }));
}

/** Runs programs with the user's rights and environment. */
export const plainRunner: Runner = {
  sandboxed: false,
  start,
  run: (program: Program): Promise<RunResult> => runToEnd(plainRunner, program),
};

/** Its programs get a scratch home and none of the user's variables, so they cannot find what the user installed. */
export function hasOwnHome(runner: Runner): boolean {
  return runner !== plainRunner;
}
