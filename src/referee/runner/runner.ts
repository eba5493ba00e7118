import { plainRunner } from './plain.js';
import type { Runner } from './program.js';

export type { Runner, RunResult } from './program.js';
export { plainRunner };

let sandboxRunner: Promise<Runner> | undefined;

/** Refuses, with the reason, where a sandbox is asked for and does not work. */
export async function runnerFor(sandbox: boolean): Promise<Runner> {
  if (!sandbox) return plainRunner;
  sandboxRunner ??= import('../sandbox/bubblewrap.js').then(({ Bubblewrap }) => Bubblewrap.create());
  return sandboxRunner.catch((error) => {
    // The user may fix the cause and try again from the same screen.
    sandboxRunner = undefined;
    throw error;
  });
}
