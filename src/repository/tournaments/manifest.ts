import { GENERATED } from '../../engine/bomber/generate.js';
import type { BomberMap } from '../../engine/bomber/map.js';
import type { Lineup } from '../../engine/contest/draw.js';
import { duelSeed, type Pairing, type Shard } from '../../engine/contest/schedule.js';
import { deriveSeed } from '../../engine/random.js';
import { plural, printable } from '../../engine/text.js';
import type { Student } from '../student.js';

/** Of all bots together, the replaced ones too. */
export const MAX_VERSIONS = 2000;

/** `generated` stands for a new map each game. */
export type ContestMap = BomberMap | typeof GENERATED;

export interface LeftOut {
  readonly name: string;
  readonly reason: string;
  readonly student?: Student;
}

/** A bot as it was found at the start of a run. */
export interface EnteredBot {
  readonly name: string;
  readonly student: Student | null;
  /** The program that was run. Release 1.0 did not store it. */
  readonly entry: string | null;
  readonly fingerprint: string;
  /** What release 1.0 would have stored, by which its shards are recognised. */
  readonly oldFingerprint: string | null;
}

/** One version of a bot. */
export interface StoredBot extends EnteredBot {
  /** Counted from 1 among the bots of its name. */
  readonly version: number;
  /** It plays no more and has no standing, but the games that it played still count for the others. */
  readonly replaced: boolean;
}

export interface Amendment {
  readonly time: string;
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly leftOut: readonly string[];
}

/** Games that were scheduled together. They are numbered on from the batch before, and never change. */
export interface Batch {
  /** Null for the first batch. */
  readonly amendment: Amendment | null;
  readonly lineups: readonly Lineup[];
}

/** The bots as they were typed, in the folder `from`, which is relative to the tournament's. */
export interface BotArguments {
  readonly from: string;
  readonly bots: readonly string[];
  readonly entry: string | null;
}

export interface ContestSettings {
  readonly seed: number;
  readonly players: number;
  readonly timeoutMs: number;
  readonly turnLimit: number;
  readonly stall: number | null;
  readonly sandbox: boolean;
  readonly entry: string | null;
  /** The name of the bot that is in every game. */
  readonly gauntlet: string | null;
  /** A duel is between the first two bots, and any others are its field. */
  readonly duel: { readonly marginElo: number } | null;
  readonly shard: Shard | null;
  readonly maps: readonly ContestMap[];
  /** The latest `--games`. Late bots add games beyond it. */
  readonly gamesAsked: number;
}

/** What a tournament or a duel is. Runs with equal manifests play the same games. */
export interface Manifest extends ContestSettings {
  /** In all batches. */
  readonly games: number;
  /** What a bot that joins now is owed. */
  readonly gamesEach: number;
  /** A tournament's first bots are sorted by name, so that the order of arguments does not matter. */
  readonly bots: readonly StoredBot[];
  /** Release 1.0 chose these bots, and it passed over some that can play today. */
  readonly fromVersion1: boolean;
  readonly leftOut: readonly LeftOut[];
  readonly passedOver: readonly { readonly path: string; readonly reason: string }[];
  /** Newest first. A bot that is not named again is looked for in these. */
  readonly requests: readonly BotArguments[];
  readonly batches: readonly Batch[];
}

export function mapName(map: ContestMap): string {
  return map === GENERATED ? map : printable(map.name);
}

/** By bot, and distinct. */
export function botNames({ bots }: Manifest): string[] {
  return bots.map(({ name, version, replaced }) => (replaced ? `${name} (version ${version})` : name));
}

export function currentBots({ bots }: Pick<Manifest, 'bots'>): StoredBot[] {
  return bots.filter(({ replaced }) => !replaced);
}

export function ratedBots({ bots }: Manifest): (Pick<StoredBot, 'name' | 'entry' | 'replaced'> & { late: boolean })[] {
  return bots.map(({ name, entry, replaced, student }) => ({ name, entry, replaced, late: student?.late ?? false }));
}

export function scheduleOf({ batches, seed, duel }: Manifest): Pairing[] {
  const seedOf = duel ? duelSeed : deriveSeed;
  return batches
    .flatMap(({ lineups }) => lineups)
    .map(({ map, bots }, index) => ({ game: index + 1, seed: seedOf(seed, index + 1), map, bots }));
}

/** Oldest first, each with the number of games that it added. */
export function amendmentsOf({ batches }: Manifest): (Amendment & { games: number })[] {
  return batches.flatMap(({ amendment, lineups }) => (amendment ? { ...amendment, games: lineups.length } : []));
}

export function amendmentLines(manifest: Manifest): string[] {
  return amendmentsOf(manifest).map(({ time, added, changed, leftOut, games }) => {
    const changes = Object.entries({ added, changed, 'left out': leftOut }).flatMap(([what, names]) =>
      names.length > 0 ? `${what} ${names.join(', ')}` : [],
    );
    return `${time.slice(0, 16).replace('T', ' ')} UTC: ${[...changes, plural(games, 'more game')].join('; ')}`;
  });
}
