import type { GenericSchema } from 'valibot';
import type { GameResult } from '../result.js';
import type { Pairing } from '../schedule.js';

/** All that a format knows about its contest. Games name bots and maps by their index. */
export interface Field {
  readonly seed: number;
  readonly players: number;
  readonly maps: number;
  /** Those that are made anew from each game's seed. */
  readonly generatedMaps: readonly number[];
  /** Every version of every bot. */
  readonly bots: readonly { readonly name: string; readonly replaced: boolean }[];
}

/** A format's own settings, as JSON. The store keeps them and does not look inside. */
export interface FormatRules {
  readonly kind: string;
}

/** Settings by their flag, without its dashes, as a user would type them. */
export type Flags = Readonly<Record<string, string | number>>;

export interface FieldChange {
  /** The bots that are new, changed or back. */
  readonly arrived: readonly number[];
  /** The bots that can be given new games. */
  readonly available: readonly number[];
  /** The games in all that were asked for, or 0. */
  readonly games: number;
}

/** Says which games come next, given the results so far, and when the contest is done. */
export interface Format {
  /** What messages call such a contest. */
  readonly noun: string;
  readonly flags: Flags;
  /** The games that are known so far, from game 1. Results may add to them. */
  readonly games: readonly Pairing[];
  /** The latest `--games`. */
  readonly gamesAsked: number;
  /** How many games there can be in the end. */
  readonly mostGames: number;
  /** No result will count any more, though `games` may hold some that were not played. */
  readonly isOver: boolean;
  /** Results come in the order of the games. A fixed schedule has no use for them, and only that can be sharded. */
  add?(result: GameResult): void;
  /** Its results have a `digest`. */
  readonly needsDigest?: boolean;
  /** Without it, every game is recorded. */
  isRecorded?(game: number): boolean;
  /** Where the contest stands, with the conclusion last. */
  verdict?(names: readonly string[]): string[];
  /** The rules that go on to a larger `--games`, for a format that can simply do so. */
  extend?(games: number): FormatRules;
  /** The rules with more games for a changed field, for a format that takes amendments. */
  amend?(change: FieldChange): FormatRules;
}

/** A row of the table of formats. */
export interface FormatKind<Rules extends FormatRules> {
  readonly kind: Rules['kind'];
  readonly schema: GenericSchema<unknown, Rules>;
  start(rules: Rules, field: Field): Format;
}

/** A format as a command asks for it, before its bots are known. */
export interface FormatRequest {
  readonly noun: string;
  /** To compare with a stored contest's. One that is missing was not typed. */
  readonly flags: Flags;
  readonly games: number | undefined;
  /** It takes classes, excludes bots that cannot play, and sorts the rest by name. Any other format takes just the bots given, in order. */
  readonly isOpenToAll: boolean;
  readonly defaultMap: string;
  /** The most seats that a game can have among this many bots. */
  mostSeats(bots: number): number;
  rulesFor(field: Field): FormatRules;
}
