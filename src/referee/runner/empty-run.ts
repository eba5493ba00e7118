import path from 'node:path';
import { MachineError } from './machine.js';
import type { Program, Runner } from './program.js';

const passed = new WeakMap<Runner, Map<string, Promise<void>>>();

async function tryOut(runner: Runner, empty: Program): Promise<void> {
  const { ok, output, summary } = await runner.run(empty);
  if (ok) return;
  const [tool] = empty.argv;
  const where = runner.sandboxed ? ' in the sandbox' : '';
  throw new MachineError(
    `${tool} cannot run even an empty program${where}, so no bot is blamed. ` +
      `Install or repair ${path.parse(tool).name}:\n${output.trim() || summary}`,
  );
}

/** Before a fault is charged: throws if an interpreter of the program does not work. Each is tried once a run. */
export async function requireWorkingRuntimes(runner: Runner, { emptyRuns = [] }: Program): Promise<void> {
  const trials = passed.get(runner) ?? new Map<string, Promise<void>>();
  passed.set(runner, trials);
  for (const empty of emptyRuns) {
    const key = JSON.stringify(empty);
    if (!trials.has(key)) trials.set(key, tryOut(runner, empty));
    await trials.get(key)?.catch((error) => {
      // The user may repair it and try again from the same screen.
      trials.delete(key);
      throw error;
    });
  }
}
