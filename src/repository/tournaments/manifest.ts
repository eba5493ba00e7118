import { GENERATED } from '../../engine/bomber/generate.js';
import type { BomberMap } from '../../engine/bomber/map.js';
import type { Field, FormatRules } from '../../engine/contest/formats/format.js';
import type { Shard } from '../../engine/contest/schedule.js';
import type { RatedBot } from '../../engine/contest/standings.js';
import { plural, printable } from '../../engine/text.js';
import type { Student } from '../student.js';

/** Of all bots together, the replaced ones too. */
export const MAX_VERSIONS = 2000;

/** `generated` stands for a new map each game. */
export type ContestMap = BomberMap | typeof GENERATED;

/** Where a contest finds a bot's program. */
export type Origin =
  /** `folder` is relative to the contest's. */
  | { readonly kind: 'snapshot'; readonly folder: string }
  | { readonly kind: 'bundled'; readonly name: string; readonly number: number }
  /** It runs in one of `folders`: the same place as a full path, and relative to the contest's folder. */
  | { readonly kind: 'command'; readonly line: string; readonly folders: readonly string[] }
  /** Nothing of it was kept. */
  | { readonly kind: 'none' };

/** What is known of anybody's work, whether or not it can play. */
export interface StoredWork {
  readonly name: string;
  readonly student: Student | null;
  /** What pages call a submission. It never changes. Null for a bot that did not come in a class. */
  readonly alias: string | null;
  readonly origin: Origin;
  /** Of all its files, arguments and variables. */
  readonly fingerprint: string;
  readonly entry: string | null;
  /** The program that the teacher chose. It holds for later versions that have that file. */
  readonly choice: string | null;
}

/** Work that cannot play. */
export interface ExcludedBot extends StoredWork {
  readonly reason: string;
  /** Only for one that is undecided, and so not at fault: the programs that could be the bot. */
  readonly candidates?: readonly string[];
}

/** One version of a bot. */
export interface StoredBot extends StoredWork {
  /** Counted from 1 among the bots of its name. */
  readonly version: number;
  /** A newer version has its name. The games that it played still count for the others. */
  readonly replaced: boolean;
  /** Though replaced, it plays on and is ranked, as `NAME@VERSION`. */
  readonly isKept?: boolean;
  /** Its name came from `name=`. */
  readonly isNamed: boolean;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** When its newest file was written. */
  readonly date: string | null;
  /** Equal for bots that run the same bytes, whatever their files are called. */
  readonly contentHash: string;
  /** Its program, and all that this uses, is the course's hand-out unchanged. */
  readonly isHandOut: boolean;
  /** What earlier versions of the format knew it by. */
  readonly oldFingerprints: readonly string[];
}

export interface Amendment {
  readonly time: string;
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly leftOut: readonly string[];
  /** How many it added. */
  readonly games: number;
}

export interface ContestSettings {
  readonly seed: number;
  readonly players: number;
  readonly timeoutMs: number;
  readonly turnLimit: number;
  readonly stall: number | null;
  /** Every bot is confined, and not only the submissions. */
  readonly sandbox: boolean;
  readonly entry: string | null;
  readonly shard: Shard | null;
  readonly maps: readonly ContestMap[];
}

/** Who is in a contest, and what was decided about them. */
export interface Roster {
  /** Each version keeps its index, which the games refer to. */
  readonly bots: readonly StoredBot[];
  readonly leftOut: readonly ExcludedBot[];
  /** Work that was excluded and then replaced, so that an old download cannot bring it back. */
  readonly superseded: readonly Pick<StoredWork, 'name' | 'fingerprint'>[];
  /** Hashes of the files that the course handed out. */
  readonly handOut: readonly string[];
  /** The files in a class that are nobody's bot. */
  readonly passedOver: readonly { readonly path: string; readonly reason: string }[];
}

/** What a contest is. Runs with equal manifests play the same games. */
export interface Manifest extends Roster {
  readonly settings: ContestSettings;
  readonly format: FormatRules;
  /** Oldest first. */
  readonly amendments: readonly Amendment[];
}

export function mapName(map: ContestMap): string {
  return map === GENERATED ? map : printable(map.name);
}

/** By bot, and distinct. */
export function botNames({ bots }: Pick<Roster, 'bots'>): string[] {
  return bots.map(({ name, version, replaced, isKept }) =>
    isKept ? `${name}@${version}` : replaced ? `${name} (version ${version})` : name,
  );
}

/** It plays no more, and has no standing. */
export function isRetired({ replaced, isKept }: StoredBot): boolean {
  return replaced && !isKept;
}

export function playingBots({ bots }: Pick<Roster, 'bots'>): StoredBot[] {
  return bots.filter((bot) => !isRetired(bot));
}

export function currentBots({ bots }: Pick<Roster, 'bots'>): StoredBot[] {
  return bots.filter(({ replaced }) => !replaced);
}

export function ratedBots(roster: Pick<Roster, 'bots'>): RatedBot[] {
  const names = botNames(roster);
  return roster.bots.map(({ entry, student, isHandOut }, bot) => ({
    name: names[bot],
    entry,
    replaced: isRetired(roster.bots[bot]),
    isHandOut,
    late: student?.late ?? false,
  }));
}

export function fieldOf({ settings, bots }: Pick<Manifest, 'settings' | 'bots'>): Field {
  const { seed, players, maps } = settings;
  const names = botNames({ bots });
  const generatedMaps = [...maps.keys()].filter((map) => maps[map] === GENERATED);
  return {
    seed,
    players,
    maps: maps.length,
    generatedMaps,
    bots: bots.map((bot, at) => ({ name: names[at], replaced: isRetired(bot) })),
  };
}

export function amendmentLines({ amendments }: Manifest): string[] {
  return amendments.map(({ time, added, changed, leftOut, games }) => {
    const changes = Object.entries({ added, changed, excluded: leftOut }).flatMap(([what, names]) =>
      names.length > 0 ? `${what} ${names.join(', ')}` : [],
    );
    return `${time.slice(0, 16).replace('T', ' ')} UTC: ${[...changes, plural(games, 'more game')].join('; ')}`;
  });
}
