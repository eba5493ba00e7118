import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { isFolder, namesIn, removeFile, renamePath, replaceFile } from '../../../repository/files.js';
import { dataPath } from '../../../repository/places.js';
import { removeNow } from '../../../repository/remove.js';
import { platform } from '../../platform/index.js';
import { MachineError, machineError } from '../../runner/machine.js';
import { onShutdown } from '../../shutdown.js';

export const CACHED_BUILDS = 500;
const HOUR_MS = 3_600_000;
/** A job that was killed leaves its list and its drafts behind. */
const ABANDONED_MS = 7 * 24 * HOUR_MS;
/** Another job may have found a build and not yet listed it. */
const JUST_USED_MS = 60_000;
const [IN_USE, DRAFT] = ['in-use-', 'draft-'];

const underWay = new Map<string, Promise<string>>();
/** For each cache that this job has used: the file in which it lists the builds that it needs. */
const inUseLists = new Map<string, string>();
const trimmed = new Set<string>();

/** The name in the cache of something that depends on these values alone. */
export function keyOf(values: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 32);
}

/** For what only saves time: a cache that cannot be written must not stop a bot that needs no build. */
function ifPossible<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

function touch(place: string): void {
  ifPossible(() => fs.utimesSync(place, new Date(), new Date()));
}

function markInUse(build: string): void {
  const cache = path.dirname(build);
  const list = inUseLists.get(cache) ?? path.join(cache, IN_USE + randomUUID());
  if (!inUseLists.has(cache)) {
    inUseLists.set(cache, list);
    setInterval(() => touch(list), HOUR_MS).unref();
    onShutdown(() => removeFile(list));
  }
  ifPossible(() => fs.appendFileSync(list, `${path.basename(build)}\n`));
  touch(build);
}

/** Keeps the newest builds, and all that a running job uses, however many those are. */
function removeOldBuilds(cache: string): void {
  const ageOf = (name: string): number =>
    Date.now() - (fs.statSync(path.join(cache, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const entries = namesIn(cache).map((name) => ({ name, age: ageOf(name) }));
  const isOfJob = ({ name }: { name: string }): boolean => name.startsWith(IN_USE) || name.startsWith(DRAFT);
  const abandoned = entries.filter((entry) => isOfJob(entry) && entry.age > ABANDONED_MS);
  const lists = entries.filter(({ name, age }) => name.startsWith(IN_USE) && age <= ABANDONED_MS);
  const inUse = new Set(lists.flatMap(({ name }) => fs.readFileSync(path.join(cache, name), 'utf8').split('\n')));
  const old = entries
    .filter((entry) => !isOfJob(entry))
    .sort((a, b) => a.age - b.age)
    .slice(CACHED_BUILDS)
    .filter(({ name }) => !inUse.has(name) && ageOf(name) > JUST_USED_MS);
  for (const { name } of [...abandoned, ...old]) {
    // In one step, so that nobody finds half a build.
    const removed = path.join(cache, DRAFT + randomUUID());
    renamePath(path.join(cache, name), removed);
    removeNow(removed);
  }
}

function trimOnce(cache: string): void {
  if (!trimmed.has(cache)) ifPossible(() => removeOldBuilds(cache));
  trimmed.add(cache);
}

/** A new folder in the cache for as long as `use` takes. A system call that fails in it is the machine's trouble. */
export async function inDraft<Value>(use: (draft: string) => Promise<Value>): Promise<Value> {
  const cache = dataPath('cache');
  let draft: string;
  try {
    fs.mkdirSync(cache, { recursive: true });
    draft = fs.mkdtempSync(path.join(cache, DRAFT));
  } catch (error) {
    const { message } = machineError(`${cache}: bots cannot be built there`, error);
    throw new MachineError(`${message}. BLASTDECK_HOME can name another data folder`);
  }
  const cancel = onShutdown(() => removeNow(draft));
  try {
    return await use(draft);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall
      ? machineError(`${cache}: bots cannot be built there`, error)
      : error;
  } finally {
    await platform.removeFolder(draft);
    cancel();
  }
}

/** The folder that `make` fills, from the cache if it has been made for this key before. */
export function cachedFolder(key: string, make: (draft: string) => Promise<void>): Promise<string> {
  const folder = dataPath('cache', key);
  markInUse(folder);
  if (isFolder(folder)) return Promise.resolve(folder);
  const makeAndKeep = async (draft: string): Promise<string> => {
    await make(draft);
    markInUse(folder);
    try {
      renamePath(draft, folder);
    } catch (error) {
      // Another job may have finished the same build first.
      if (!isFolder(folder)) throw error;
    }
    trimOnce(path.dirname(folder));
    return folder;
  };
  const making = underWay.get(folder) ?? inDraft(makeAndKeep).finally(() => underWay.delete(folder));
  underWay.set(folder, making);
  return making;
}

/** The result of a check that was noted under this key. */
export function cachedNote(key: string): string | undefined {
  touch(dataPath('cache', key));
  return ifPossible(() => fs.readFileSync(dataPath('cache', key), 'utf8'));
}

export function cacheNote(key: string, note: string): void {
  ifPossible(() => replaceFile(dataPath('cache', key), note));
  trimOnce(dataPath('cache'));
}
