import fs from 'node:fs';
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

let closedFolder: string | undefined;

/** It holds logs, results and saves. A folder that serves others too, such as /tmp or the home folder, is left as it is. */
function closeToOthers(folder: string): void {
  closedFolder = folder;
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { mode } = fs.statSync(folder);
    const isShared = mode & 0o1000 || folder === os.homedir();
    if (mode & 0o077 && !isShared) fs.chmodSync(folder, mode & 0o700);
  } catch {
    // Whatever has to write there says what is wrong.
  }
}

/** A place in the user's data folder, which no other user can enter. */
export function dataPath(...parts: string[]): string {
  const folder = path.resolve(process.env.BLASTDECK_HOME || envPaths('blastdeck', { suffix: '' }).data);
  if (folder !== closedFolder) closeToOthers(folder);
  return path.resolve(folder, ...parts);
}

/** For a path typed on a screen, where no shell has turned `~` into the home folder. */
export function expandHome(typed: string): string {
  return typed.replace(/^~(?=$|[\\/])/, () => os.homedir());
}
