import { catchUpLineups } from '../../engine/contest/catch-up.js';
import type { ContestSize, Lineup } from '../../engine/contest/draw.js';
import { duelPairing, MAX_GAMES, makeSchedule } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { deriveSeed } from '../../engine/random.js';
import { type Amendment, type ContestSettings, currentBots, type EnteredBot, type Manifest } from './manifest.js';

// What is scheduled never depends on what has been played, since each shard has to come to the same games.

export type EntryNotes = Pick<Manifest, 'leftOut' | 'passedOver' | 'requests'>;

function sizeOf({ bots, players, maps }: Manifest): ContestSize {
  return { bots: bots.length, players, maps: maps.length };
}

function gauntletIn({ bots, gauntlet }: Manifest): number | undefined {
  return gauntlet === null ? undefined : bots.findIndex(({ name, replaced }) => name === gauntlet && !replaced);
}

/** `count` more games that the `available` bots share evenly. */
function sharedLineups(manifest: Manifest, count: number, available: readonly number[], seed: number): Lineup[] {
  const [size, gauntlet] = [sizeOf(manifest), gauntletIn(manifest)];
  if (gauntlet !== undefined)
    return catchUpLineups({ gamesOwed: new Map([[gauntlet, count]]), available, gauntlet }, size, seed);
  if (manifest.duel) {
    const pairings = Array.from({ length: count }, (_, game) =>
      duelPairing(manifest.games + game + 1, size, manifest.seed),
    );
    return pairings.map(({ map, bots }) => ({ map, bots: [...bots] }));
  }
  return makeSchedule({ ...size, bots: available.length }, count, seed).map(({ map, bots }) => ({
    map,
    bots: bots.map((bot) => available[bot]),
  }));
}

/** The most that one bot gets of `games` shared games. A gauntlet's own bot is not counted. */
function gamesEachOf({ players, gauntlet }: Manifest, games: number, bots: number): number {
  const fixed = Number(gauntlet !== null);
  return Math.ceil((games * (players - fixed)) / (bots - fixed));
}

export function firstManifest(settings: ContestSettings, entered: readonly EnteredBot[], notes: EntryNotes): Manifest {
  const bots = entered.map((bot) => ({ ...bot, version: 1, replaced: false }));
  const empty: Manifest = { ...settings, ...notes, bots, games: 0, gamesEach: 0, fromVersion1: false, batches: [] };
  const games = settings.gamesAsked;
  const lineups = sharedLineups(empty, games, [...bots.keys()], settings.seed);
  return {
    ...empty,
    games,
    gamesEach: gamesEachOf(empty, games, bots.length),
    batches: [{ amendment: null, lineups }],
  };
}

/** By bot: what those that the amendment brings in lack. An earlier version that is back has had games already. */
function gamesOwedBy(manifest: Manifest, { added, changed }: Amendment, gauntletGames: number): Map<number, number> {
  const scheduled = new Int32Array(manifest.bots.length);
  for (const { lineups } of manifest.batches) for (const { bots } of lineups) for (const bot of bots) scheduled[bot]++;
  const owed = new Map<number, number>();
  for (const [bot, { name, replaced }] of manifest.bots.entries()) {
    const due = name === manifest.gauntlet ? gauntletGames : manifest.gamesEach;
    // Where the games did not divide evenly, some had one fewer.
    const hasHadThem = scheduled[bot] > 0 && scheduled[bot] >= due - 1;
    if (!replaced && !hasHadThem && (added.includes(name) || changed.includes(name)))
      owed.set(bot, due - scheduled[bot]);
  }
  return owed;
}

/**
 * Adds a batch: first the games that new and changed bots are owed, then games for all until there are `games` in all.
 * `manifest` already has the amendment's bots, and `available` are the ones that can play.
 */
export function withBatch(manifest: Manifest, amendment: Amendment, available: readonly number[], games = 0): Manifest {
  const { players, batches } = manifest;
  const [gauntlet, seed] = [gauntletIn(manifest), deriveSeed(manifest.seed, 0, batches.length)];
  const size = currentBots(manifest).length;
  const gauntletGames = Math.floor((manifest.gamesEach * (size - 1)) / (players - 1));
  const gamesOwed = gamesOwedBy(manifest, amendment, gauntletGames);
  const owed = catchUpLineups({ gamesOwed, available, gauntlet }, sizeOf(manifest), seed);
  const sharedGames = Math.max(0, games - manifest.games - owed.length);
  const total = manifest.games + owed.length + sharedGames;
  if (total > MAX_GAMES) throw new InputError(`that would make ${total} games, and the limit is ${MAX_GAMES}`);
  const lineups = [...owed, ...(sharedGames > 0 ? sharedLineups(manifest, sharedGames, available, seed) : [])];
  return {
    ...manifest,
    games: total,
    gamesAsked: Math.max(games, manifest.gamesAsked),
    gamesEach: manifest.gamesEach + (sharedGames > 0 ? gamesEachOf(manifest, sharedGames, available.length) : 0),
    batches: [...batches, { amendment, lineups }],
  };
}
