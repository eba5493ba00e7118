import fs from 'node:fs';
import path from 'node:path';
import { FOLDER_FILES, isIgnored, stemOf } from '../../../referee/launch/sources/files.js';
import { toolchainOf } from '../../../referee/launch/toolchains/index.js';
import { isFile, isFolder, readStart } from '../../../repository/files.js';
import { dataPath } from '../../../repository/places.js';

const POLL_MS = 80;
/** A large folder is looked at less often, so that watching takes at most this share of the time. */
const BUSY_SHARE = 0.05;
const READ_BYTES = 200_000;
/** Editors' backups, swap files and the files that they save through. */
const EDITORS_OWN = /^[.#]|~$|\.(?:sw[a-z]|tmp|bak)$|___jb_\w+___$|^\d+$/;
const HEADER = /\.(h|hh|hpp)$/i;

export function isCode(file: string): boolean {
  return isFile(file) && (HEADER.test(file) || toolchainOf(file) !== undefined);
}

/** The files that are or lie in `places`. Of what lies directly in one of them, only what `takes` accepts. */
export function filesIn(places: readonly string[], takes: (name: string) => boolean = () => true): string[] {
  const files = places.filter(isFile);
  const folders = places.filter(isFolder);
  const home = dataPath();
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      const place = path.join(folder, entry.name);
      const isTaken = !places.includes(folder) || takes(entry.name);
      if (!isTaken || isIgnored(entry.name) || EDITORS_OWN.test(entry.name) || place === home) continue;
      (entry.isDirectory() ? folders : files).push(place);
      if (files.length + folders.length > 2 * FOLDER_FILES) return files;
    }
  }
  return files;
}

function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // It went away, or is closed to us, in which case the build will say so.
    return [];
  }
}

/**
 * Gives what lists the files near `sources` that they name, such as a module that is imported and does not exist yet.
 * No build can tell of those, and one that fails tells of none.
 */
export function namedNear(sources: readonly string[]): () => string[] {
  const [read, words, folders] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const list = (): string[] => filesIn([...folders], (name) => words.has(stemOf(name))).filter(isCode);
  for (let unread = sources; unread.length > 0; unread = list().filter((file) => !read.has(file))) {
    for (const file of unread) {
      const text = textOf(file);
      read.add(file);
      if (!sources.includes(file) && read.size > 100) continue;
      for (const word of [...(text.match(/\w+/g) ?? []), ...(text.match(/[\w-]+/g) ?? [])]) words.add(word);
      for (const up of ['.', ...(text.match(/(?:\.\.\/){1,3}/g) ?? [])]) folders.add(path.resolve(file, '..', up));
    }
  }
  return list;
}

function textOf(file: string): string {
  try {
    return isFile(file) ? readStart(file, READ_BYTES).toString() : '';
  } catch {
    return '';
  }
}

function statusOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file);
  } catch {
    return undefined;
  }
}

/**
 * Reports the files that changed, came or went. It looks again and again, since the system's events are lost with a
 * folder that is deleted and made again, and never come from many shared drives.
 */
export class Watcher {
  private list: () => readonly string[] = () => [];
  private stamps = new Map<string, string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly changed: (files: string[]) => void) {}

  /** A file that is new to the list counts as changed if it was written after `since`. */
  watch(list: () => readonly string[], since: number): void {
    this.list = list;
    this.look(since);
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private look(since?: number): void {
    const start = performance.now();
    const [before, changed] = [this.stamps, new Set<string>()];
    this.stamps = new Map();
    for (const file of this.list()) {
      const status = statusOf(file);
      if (!status) continue;
      const stamp = `${status.ino} ${status.size} ${status.mtimeMs}`;
      if (before.has(file) ? before.get(file) !== stamp : status.ctimeMs > (since ?? -1)) changed.add(file);
      this.stamps.set(file, stamp);
    }
    for (const file of before.keys()) if (!this.stamps.has(file) && !isFile(file)) changed.add(file);
    this.close();
    this.timer = setTimeout(() => this.look(), Math.max(POLL_MS, (performance.now() - start) / BUSY_SHARE));
    if (changed.size > 0) this.changed([...changed]);
  }
}
