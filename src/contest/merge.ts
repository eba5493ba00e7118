import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { GameResult } from '../engine/contest/result.js';
import { InputError, JobError } from '../engine/errors.js';
import { causeOf, earlierPath, earlierVersionsOf, isFile } from '../repository/files.js';
import type { Snapshot } from '../repository/snapshot.js';
import { botDifferences, flagDifferences, settingDifferences } from '../repository/tournaments/differences.js';
import { TournamentFolder } from '../repository/tournaments/folder.js';
import { isSameProgram } from '../repository/tournaments/identity.js';
import { isTournamentFolder } from '../repository/tournaments/layout.js';
import type { StoredWork } from '../repository/tournaments/manifest.js';
import { openManifest } from '../repository/tournaments/open.js';
import { TournamentWriter } from '../repository/tournaments/writer.js';
import { convert } from './import/convert.js';
import { RosterDraft } from './roster.js';
import { snapshotWork } from './stored.js';

export interface Merge {
  readonly merged: TournamentFolder;
  readonly shards: readonly TournamentFolder[];
  /** Games that two folders have with different results. The first folder's stands. */
  readonly disputed: readonly number[];
  readonly unrecorded: readonly number[];
}

interface Shard {
  readonly folder: TournamentFolder;
  /** Those that an old folder lacks. */
  readonly snapshots: ReadonlyMap<string, Snapshot>;
}

async function openShard(place: string): Promise<Shard> {
  const stored = openManifest(place);
  const draft = new RosterDraft(stored.manifest, place);
  await convert(stored, draft, place);
  const folder = new TournamentFolder(place, { ...stored.manifest, ...draft.roster });
  if (folder.format.add) throw new InputError(`${place}: it holds a ${folder.format.noun}, which has no shards`);
  return { folder, snapshots: draft.snapshots };
}

/** What keeps `other` from being a share of `latest`, as that is now or was before an amendment. */
function differencesOf(latest: TournamentFolder, other: TournamentFolder): string[] {
  const [ours, theirs] = [latest.manifest, other.manifest];
  const isEarlier = theirs.amendments.length < ours.amendments.length;
  const { shard, entry } = ours.settings;
  const settings = [
    ...settingDifferences(ours.settings, { ...theirs.settings, shard, ...(isEarlier && { entry }) }),
    ...flagDifferences(latest.format.flags, other.format.flags),
    ...(isEarlier ? [] : flagDifferences({ games: latest.format.gamesAsked }, { games: other.format.gamesAsked })),
  ];
  const hasSameBots =
    (isEarlier || theirs.bots.length === ours.bots.length) &&
    theirs.bots.every(
      (bot, index) =>
        ours.bots[index] &&
        isSameProgram(bot, ours.bots[index]) &&
        (isEarlier || bot.replaced === ours.bots[index].replaced),
    );
  const hasSameGames = other.format.games.every((game, index) => isDeepStrictEqual(game, latest.format.games[index]));
  if (hasSameBots && hasSameGames) return settings;
  const all = [...(hasSameBots ? [] : botDifferences(ours, theirs)), ...settings];
  return all.length > 0 ? all : ['its games have other players, from another amendment or another order of the names'];
}

function snapshotsOf({ folder, snapshots }: Shard): Map<string, Snapshot> {
  const { bots, leftOut } = folder.manifest;
  const copyOf = ({ origin, fingerprint }: StoredWork): [string, Snapshot][] => {
    if (origin.kind !== 'snapshot' || snapshots.has(origin.folder)) return [];
    const work = snapshotWork(path.join(folder.path, origin.folder), fingerprint);
    if (work instanceof InputError || !work.gathered || !work.found.snapshot) return [];
    return [[origin.folder, { ...work.gathered.files, note: work.found.snapshot }]];
  };
  return new Map([...snapshots, ...[...bots, ...leftOut].flatMap(copyOf)]);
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
  for (const earlier of earlierVersionsOf(recording)) {
    const kept = earlierVersionsOf(target);
    if (!kept.some((file) => isCopy(file, earlier))) copyRecording(earlier, earlierPath(target, kept.length + 1));
  }
  if (isFile(recording)) copyRecording(recording, target);
  return isFile(recording);
}

/** Joins the folders in `out`. Nothing is written unless they, and what it holds, are one tournament. */
export async function mergeShards(places: readonly string[], out: string): Promise<Merge> {
  const before = isTournamentFolder(out) ? openManifest(out) : undefined;
  const all: Shard[] = [];
  for (const place of [...places, ...(before ? [out] : [])]) all.push(await openShard(place));
  // The whole is as the folder with the most amendments says, and of those the one that has most of its bots' files.
  const kept = ({ folder }: Shard): number =>
    folder.manifest.bots.filter(({ origin }) => origin.kind !== 'none').length;
  const [latest] = all.toSorted(
    (a, b) => b.folder.manifest.amendments.length - a.folder.manifest.amendments.length || kept(b) - kept(a),
  );
  const refusals = all.flatMap(({ folder }) => {
    const differences = differencesOf(latest.folder, folder).join('; ');
    return differences
      ? `${folder.path}: it is not of the same tournament as ${latest.folder.path}: ${differences}`
      : [];
  });
  if (refusals.length > 0) throw new InputError(refusals.join('\n'));
  const manifest = { ...latest.folder.manifest, settings: { ...latest.folder.manifest.settings, shard: null } };
  const fingerprints = new Map(
    [...manifest.bots, ...manifest.leftOut].map(({ origin, fingerprint }) => [
      origin.kind === 'snapshot' && origin.folder,
      fingerprint,
    ]),
  );
  const lacks = ([place]: [string, Snapshot]): boolean =>
    snapshotWork(path.join(out, place), fingerprints.get(place) ?? '') instanceof InputError;
  const snapshots = new Map([...snapshotsOf(latest)].filter(lacks));
  const merged = await TournamentWriter.open(out, { manifest, before, snapshots, kept: new Map() });
  const [shards, disputed, unrecorded]: [TournamentFolder[], number[], number[]] = [
    all.slice(0, places.length).map(({ folder }) => folder),
    [],
    [],
  ];
  const outcome = ({ turns, seats }: GameResult): string =>
    JSON.stringify([turns, seats.map(({ points, fault }) => [points, fault?.kind])]);
  try {
    for (const shard of shards) {
      for (const result of shard.results()) {
        const known = merged.resultOf(result.game);
        if (known && outcome(known) !== outcome(result)) disputed.push(result.game);
        if (known) continue;
        if (!copyRecordings(shard, merged, result.game)) unrecorded.push(result.game);
        merged.add(result);
      }
    }
    merged.save();
  } finally {
    merged.release();
  }
  return { merged, shards, disputed, unrecorded };
}
