import path from 'node:path';
import { isIgnored } from '../../../referee/launch/files.js';
import { isFolder, isWithin } from '../../../repository/files.js';
import { dataPath } from '../../../repository/places.js';

/** An editor saves in several steps, and "save all" writes several files. */
const GATHER_MS = 40;
/** Editors' backups, swap files and the files that they save through. */
const EDITORS_OWN = /^[.#]|~$|\.(?:sw[a-z]|tmp|bak)$|___jb_\w+___$|^\d+$/;

export interface WatchListener {
  /** With the full paths. */
  changed(files: string[]): void;
  failed(error: unknown): void;
}

/** Watches files, and folders with all that is in them, until the returned function is called. */
export async function watchPaths(places: readonly string[], listener: WatchListener): Promise<() => void> {
  if (places.length === 0) return () => {};
  const { watch } = await import('chokidar');
  const folders = places.filter(isFolder);
  // A file is watched through its folder, since saving by renaming makes it another file.
  const parents = places.filter((place) => !folders.includes(place)).map((file) => path.dirname(file));
  const home = dataPath();
  const isPartOf = (folder: string, file: string): boolean =>
    isWithin(file, folder) &&
    (!isWithin(file, home) || isWithin(folder, home)) &&
    !path
      .relative(folder, file)
      .split(path.sep)
      .some((name) => isIgnored(name) || EDITORS_OWN.test(name));
  const isWanted = (file: string): boolean => places.includes(file) || folders.some((folder) => isPartOf(folder, file));
  const watcher = watch([...new Set([...folders, ...parents])], {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    // Its own wait for a renamed file would add 100 ms to each save.
    atomic: false,
    ignored: (file) => !parents.includes(path.resolve(file)) && !isWanted(path.resolve(file)),
  });
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const report = (): void => {
    const files = [...changed];
    changed.clear();
    timer = undefined;
    listener.changed(files);
  };
  watcher.on('error', listener.failed).on('all', (_event, file) => {
    changed.add(path.resolve(file));
    // Not put off by further changes: a bot that writes a file on every turn would hold it back for ever.
    timer ??= setTimeout(report, GATHER_MS);
  });
  await new Promise<void>((resolve) => watcher.once('ready', resolve));
  return () => {
    clearTimeout(timer);
    void watcher.close();
  };
}
