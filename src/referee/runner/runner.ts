import { isolatedRunner } from './isolated.js';
import { plainRunner } from './plain.js';
import type { Runner } from './program.js';

export type { Runner, RunResult } from './program.js';
export { plainRunner };

let sandboxRunner: Promise<Runner> | undefined;

/** Unless the user said either way, only a submission is confined. Refuses, with the reason, where that does not work. */
export async function runnerFor(sandbox: boolean | undefined, isSubmission: boolean = false): Promise<Runner> {
  if (!(sandbox ?? isSubmission)) return isSubmission ? isolatedRunner : plainRunner;
  sandboxRunner ??= import('../sandbox/bubblewrap.js').then(({ Bubblewrap }) => Bubblewrap.create());
  return sandboxRunner.catch((error) => {
    // The user may fix the cause and try again from the same screen.
    sandboxRunner = undefined;
    throw error;
  });
}
