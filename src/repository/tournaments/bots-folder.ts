import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTask } from 'node:timers/promises';
import { InputError } from '../../engine/errors.js';
import { freeName } from '../../engine/text.js';
import { exists, isFolder, namesIn, pathsIn } from '../files.js';
import { isSnapshot, type Snapshot, type SnapshotFiles, SnapshotWriter } from '../snapshot.js';
import type { Origin, Roster } from './manifest.js';

// A contest's bots/ folder, with a snapshot in each bots/NAME/VERSION.

const BOTS = 'bots';
const DRAFT = '.draft';
const MAX_NAME_LENGTH = 60;

/** Both by their folder, relative to the contest's. */
export interface SnapshotsToStore {
  readonly snapshots: ReadonlyMap<string, Snapshot>;
  /** Those that are there already, whose files new ones can share. */
  readonly kept: ReadonlyMap<string, SnapshotFiles>;
  progress?(done: number, total: number): void;
}

/** A folder for a version of a bot that every system allows, and that is no other bot's. */
export function snapshotOrigin(
  { bots, leftOut }: Pick<Roster, 'bots' | 'leftOut'>,
  name: string,
  version: string,
): Origin & { kind: 'snapshot' } {
  const owners = [...bots, ...leftOut].flatMap(({ name: owner, origin }) =>
    origin.kind === 'snapshot' ? { owner, folder: origin.folder.split('/')[1] } : [],
  );
  const plain = [...name]
    .slice(0, MAX_NAME_LENGTH)
    .join('')
    .replace(/[<>:"/\\|?*\p{Cc}]|^\.|[. ]$|(?<=^(con|prn|aux|nul|com\d|lpt\d))(\.|$)/giu, '_');
  const isTaken = (folder: string): boolean =>
    owners.some((other) => other.folder.toLowerCase() === folder.toLowerCase());
  const folder = owners.find(({ owner }) => owner === name)?.folder ?? freeName(plain, isTaken);
  return { kind: 'snapshot', folder: `${BOTS}/${folder}/${version}` };
}

/** False if bots/ is the user's own folder. An import that was killed leaves nothing but snapshots. */
export function holdsOnlySnapshots(contest: string): boolean {
  const isOwn = (place: string): boolean =>
    path.basename(place) === DRAFT || (isFolder(place) && pathsIn(place).every(isSnapshot));
  return pathsIn(path.join(contest, BOTS)).every(isOwn);
}

export async function storeSnapshots(contest: string, { snapshots, kept, progress }: SnapshotsToStore): Promise<void> {
  const [writer, draft] = [new SnapshotWriter(), path.join(contest, BOTS, DRAFT)];
  const remove = (folder: string): Promise<void> => fs.promises.rm(folder, { recursive: true, force: true });
  await remove(draft);
  for (const [place, files] of snapshots.size > 0 ? kept : []) writer.remember(files, path.join(contest, place));
  for (const [index, [place, snapshot]] of [...snapshots].entries()) {
    const folder = path.join(contest, place);
    if (namesIn(folder).length > 0 && !isSnapshot(folder))
      throw new InputError(`${folder}: it would be overwritten; move it away`);
    // No manifest names one that a killed import left here. It goes in one step, so that no half of it stays.
    if (exists(folder)) fs.renameSync(folder, draft);
    await remove(draft);
    writer.write(snapshot, folder, draft);
    progress?.(index + 1, snapshots.size);
    await nextTask();
  }
}
