import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

// The same search serves src/ under the tests and dist/src/ once built.
const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]dist[\\/]$/, '');

/** The cap on each kind of thing that is kept in the data folder unasked: recordings, and duels. */
export const AUTOMATIC_MEGABYTES = 200;

/** A file that ships in the package. Never written. */
export function packagePath(...parts: string[]): string {
  return path.join(PACKAGE_ROOT, ...parts);
}

/** A place in the user's data folder, which may not exist yet. */
export function dataPath(...parts: string[]): string {
  return path.resolve(process.env.BLASTDECK_HOME || envPaths('blastdeck', { suffix: '' }).data, ...parts);
}

/** For a path typed on a screen, where no shell has turned `~` into the home folder. */
export function expandHome(typed: string): string {
  return typed.replace(/^~(?=$|[\\/])/, () => os.homedir());
}
