import fs from 'node:fs';
import type { GameResult } from '../../engine/contest/result.js';
import { InputError, JobError } from '../../engine/errors.js';
import { causeOf, isFile } from '../files.js';
import { describeDifferences } from './differences.js';
import { readManifest, TournamentFolder } from './folder.js';
import type { Manifest } from './manifest.js';
import type { TournamentWriter } from './writer.js';

export interface MergeNotes {
  /** Games that two folders have with different results. The first folder's stands. */
  readonly disputed: number[];
  readonly unrecorded: number[];
}

/** Reads every folder, refusing any that is not a share of the first one's tournament. */
export function readShards(folders: readonly string[]): TournamentFolder[] {
  const first = new TournamentFolder(folders[0]);
  const unsharded = (manifest: Manifest): Manifest => ({ ...manifest, shard: null });
  const others = folders.slice(1).map((folder) => {
    const manifest = readManifest(folder);
    const differences = describeDifferences(unsharded(first.manifest), unsharded(manifest));
    if (differences)
      throw new InputError(`${folder}: it is not of the same tournament as ${first.path}: ${differences}`);
    return new TournamentFolder(folder, manifest, first.schedule);
  });
  return [first, ...others];
}

function copyRecording(from: string, to: string): void {
  try {
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  } catch (error) {
    throw new JobError(`${from}: cannot be copied to ${to}: ${causeOf(error)}`);
  }
}

export function mergeShards(shards: readonly TournamentFolder[], merged: TournamentWriter): MergeNotes {
  const notes: MergeNotes = { disputed: [], unrecorded: [] };
  const outcome = ({ turns, seats }: GameResult): string =>
    JSON.stringify([turns, seats.map(({ points, fault }) => [points, fault?.kind])]);
  for (const shard of shards) {
    for (const result of shard.results()) {
      const known = merged.resultOf(result.game);
      if (known) {
        if (outcome(known) !== outcome(result)) notes.disputed.push(result.game);
        continue;
      }
      const recording = shard.recordingOf(result.game);
      if (isFile(recording)) copyRecording(recording, merged.recordingOf(result.game));
      else notes.unrecorded.push(result.game);
      merged.add(result);
    }
  }
  merged.save();
  return notes;
}
