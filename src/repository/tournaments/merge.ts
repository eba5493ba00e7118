import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { GameResult } from '../../engine/contest/result.js';
import { InputError, JobError } from '../../engine/errors.js';
import { causeOf, isFile } from '../files.js';
import { botDifferences, settingDifferences } from './differences.js';
import { storedManifest, type TournamentFolder } from './folder.js';
import { findByOldName, findSameBot, isSameProgram } from './identity.js';
import { currentBots, type Manifest, type StoredBot } from './manifest.js';
import { distinctRequests, wayFrom } from './requests.js';
import { TournamentWriter } from './writer.js';

type Stored = Pick<TournamentFolder, 'path' | 'manifest'>;

export interface MergeNotes {
  /** Games that two folders have with different results. The first folder's stands. */
  readonly disputed: number[];
  readonly unrecorded: number[];
}

function isSameVersion(one: StoredBot, other: StoredBot | undefined): boolean {
  if (!other || !isSameProgram(one, other)) return false;
  return Boolean(findSameBot([one], other) ?? findByOldName([one], other) ?? findByOldName([other], one));
}

/** What keeps `other` from being a share of `latest`, as that is now or was before an amendment. */
function differencesOf(latest: Manifest, other: Manifest): string[] {
  const isEarlier = other.batches.length < latest.batches.length;
  const settings = settingDifferences(latest, other, ['shard', ...(isEarlier ? ['games', 'sandbox', 'entry'] : [])]);
  const hasSameBots =
    (isEarlier || other.bots.length === latest.bots.length) &&
    other.bots.every(
      (bot, index) =>
        isSameVersion(bot, latest.bots[index]) && (isEarlier || bot.replaced === latest.bots[index].replaced),
    );
  const hasSameGames = other.batches.every(({ lineups }, index) =>
    isDeepStrictEqual(lineups, latest.batches[index].lineups),
  );
  if (hasSameBots && hasSameGames) return settings;
  const all = [
    ...(hasSameBots ? [] : botDifferences(currentBots(latest), currentBots(other), other.leftOut)),
    ...settings,
  ];
  return all.length > 0 ? all : ['its games have other players, from another amendment or another order of the names'];
}

/** The manifest of the whole: that of the folder with the most amendments, which all others have to agree with. */
function joinManifests(folders: readonly Stored[], out: string): Manifest {
  const duel = folders.find(({ manifest }) => manifest.duel);
  if (duel) throw new InputError(`${duel.path}: it holds a duel, which has no shards`);
  // Version 1 knows less about its bots.
  const depthOf = ({ manifest }: Stored): number => 2 * manifest.batches.length - Number(manifest.fromVersion1);
  const latest = folders.reduce((best, folder) => (depthOf(folder) > depthOf(best) ? folder : best));
  const refusals = folders.flatMap(({ path: folder, manifest }) => {
    const differences = differencesOf(latest.manifest, manifest).join('; ');
    return differences ? `${folder}: it is not of the same tournament as ${latest.path}: ${differences}` : [];
  });
  if (refusals.length > 0) throw new InputError(refusals.join('\n'));
  const requests = [latest, ...folders].flatMap(({ path: folder, manifest }) =>
    manifest.requests.map((request) => ({ ...request, from: wayFrom(out, path.resolve(folder, request.from)) })),
  );
  return { ...latest.manifest, requests: distinctRequests(requests), shard: null };
}

/** Opens `out` for the games of these shards. Nothing is written unless they, and what it holds, are one tournament. */
export function openMerged(shards: readonly TournamentFolder[], out: string): Promise<TournamentWriter> {
  const before = storedManifest(out);
  const folders = before ? [...shards, { path: out, manifest: before }] : shards;
  return TournamentWriter.open(out, joinManifests(folders, out), before);
}

function copyRecording(from: string, to: string): void {
  try {
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  } catch (error) {
    throw new JobError(`${from}: cannot be copied to ${to}: ${causeOf(error)}`);
  }
}

/** Copies a game's recording and its earlier ones, and overwrites none. False when the recording is gone. */
function copyRecordings(shard: TournamentFolder, merged: TournamentWriter, game: number): boolean {
  const isCopy = (one: string, other: string): boolean =>
    isFile(one) && isFile(other) && fs.readFileSync(one).equals(fs.readFileSync(other));
  const [recording, target] = [shard.recordingOf(game), merged.recordingOf(game)];
  if (!isCopy(target, recording)) merged.keepEarlierRecording(game);
  for (const earlier of shard.earlierRecordingsOf(game)) {
    const isKept = merged.earlierRecordingsOf(game).some((kept) => isCopy(kept, earlier));
    if (!isKept) copyRecording(earlier, merged.nextEarlierRecording(game));
  }
  if (isFile(recording)) copyRecording(recording, target);
  return isFile(recording);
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
      if (!copyRecordings(shard, merged, result.game)) notes.unrecorded.push(result.game);
      merged.add(result);
    }
  }
  merged.save();
  return notes;
}
