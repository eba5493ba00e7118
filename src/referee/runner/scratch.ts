import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isWithin } from '../../repository/files.js';
import { platform } from '../platform/index.js';
import { machineError } from './machine.js';
import type { Running, Scratch } from './program.js';

function fill(folder: string, { root, files, folders = [], links = [] }: Scratch): void {
  const inCopy = (place: string): string =>
    path.join(folder, isWithin(place, root) ? path.relative(root, place) : path.basename(place));
  const parents = [...files, ...links].map((place) => path.dirname(inCopy(place)));
  for (const made of new Set([...folders.map(inCopy), ...parents])) fs.mkdirSync(made, { recursive: true });
  for (const file of files) {
    fs.copyFileSync(file, inCopy(file), fs.constants.COPYFILE_FICLONE);
    fs.chmodSync(inCopy(file), fs.statSync(file).mode | 0o200);
  }
  for (const target of links) platform.link(target, inCopy(target));
}

/** The arguments for a program whose files have been copied to `copy`. */
export function movedTo(copy: string, { root, files }: Scratch, argv: readonly string[]): string[] {
  const wasCopied = (word: string): boolean => isWithin(word, root) && files.some((file) => isWithin(file, word));
  return argv.map((word) => (wasCopied(word) ? path.join(copy, path.relative(root, word)) : word));
}

/** Starts a program with a temporary folder that holds its files, and that is removed when the program is closed. */
export async function withCopy(scratch: Scratch, start: (copy: string) => Promise<Running>): Promise<Running> {
  let copy: string | undefined;
  // What cannot be removed now is left to the watchdog.
  const remove = async (): Promise<void> => void (copy && (await platform.removeFolder(copy).catch(() => {})));
  try {
    copy = platform.makeTemporaryFolder();
    fill(copy, scratch);
  } catch (error) {
    await remove();
    throw machineError(`${os.tmpdir()}: a bot's working folder cannot be made there`, error);
  }
  const running = await start(copy).catch(async (error) => {
    await remove();
    throw error;
  });
  let closed: Promise<void> | undefined;
  // The next game need not wait for the folder to be gone.
  return { ...running, close: () => (closed ??= running.close().then(() => void remove())) };
}
