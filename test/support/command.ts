import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { execa, type Options } from 'execa';
import { vi } from 'vitest';

export const ENTRY = path.resolve(import.meta.dirname, '../../dist/src/cli/main.js');

/** Runs the built command. Await it for `exitCode`, `stdout` and `stderr`, or keep it to signal it. */
export function blastdeck(args: string[], options: Options = {}) {
  return execa(process.execPath, [ENTRY, ...args], { reject: false, stripFinalNewline: false, ...options });
}

/** For `it.skipIf(!has('javac'))`. */
export function has(program: string) {
  // Containers often hold bubblewrap but forbid its namespaces.
  if (program === 'bwrap')
    return spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true']).status === 0;
  return spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
}

/** Waits until `check` stops throwing. */
export function eventually<T>(check: () => T | Promise<T>) {
  return vi.waitFor(check, { timeout: 60_000, interval: 10 });
}
