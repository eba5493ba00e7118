// What an exported page holds. The page's code is in the same file, so this is no stored format.
import type { Fault } from '../engine/bomber/fault.js';
import type { LogLine, MatchSetup } from '../engine/bomber/match.js';
import type { Bracket } from '../engine/contest/bracket.js';
import type { Standing } from '../engine/contest/standings.js';

export type PackedLogLine = [
  turn: number,
  seat: number,
  kind: LogLine['kind'],
  text: string,
  colours?: LogLine['colours'],
];

export interface PackedMatch {
  readonly setup: MatchSetup;
  /** A digit for each seat on each turn. */
  readonly moves: string;
  /** As `moves`: whole milliseconds, or -1. */
  readonly times: readonly number[];
  readonly faults: readonly (Fault | null)[];
  readonly log: readonly PackedLogLine[];
}

export interface MatchPage {
  readonly kind: 'match';
  readonly title: string;
  readonly match: PackedMatch;
}

export type PackedSeat = [bot: number, points: number, fault: Fault['kind'] | null];
export type PackedGame = [game: number, map: number, turns: number, hasReplay: boolean, seats: PackedSeat[]];

export interface PageBracket {
  readonly rounds: Bracket;
  /** By seeding, as `rounds` numbers them: the bots' numbers on the page. */
  readonly bots: readonly number[];
}

export interface SitePage {
  readonly kind: 'site';
  readonly title: string;
  readonly notes: readonly string[];
  /** By the numbers that `standings` and `games` use. */
  readonly names: readonly string[];
  readonly standings: readonly Standing[];
  /** A knockout's, in the place of the standings. */
  readonly bracket?: PageBracket;
  readonly excluded: readonly string[];
  readonly maps: readonly string[];
  readonly games: readonly PackedGame[];
  /** Holds a script for each game, since a page on a disk may load scripts but not data. */
  readonly gamesFolder: string;
}

export interface PageLink {
  readonly game: number;
  readonly turn: number;
  /** The student's own. */
  readonly seat: number;
  /** Which explanation it opens on. */
  readonly about: 'fault' | 'death' | 'loss' | undefined;
  readonly note: string;
}

export interface PageSection {
  readonly title: string;
  readonly lines: readonly { readonly label: string; readonly text: string; readonly games: readonly PageLink[] }[];
}

export interface SourceLines {
  readonly file: string;
  /** The numbers of the first of `lines`, and of the one that the message names. */
  readonly first: number;
  readonly named: number;
  readonly lines: readonly string[];
}

/** The first thing that a student should do. */
export interface NextStep {
  readonly what: string;
  readonly link?: PageLink;
  /** What the compiler or the referee said. */
  readonly quote?: string;
  readonly source?: SourceLines;
  readonly fix: string;
  /** `savesGame`: it needs the link's game as a file. */
  readonly commands: readonly { readonly words: string; readonly line: string; readonly savesGame?: boolean }[];
  /** What the bot was sent on the link's turn. */
  readonly showsInput?: boolean;
}

export interface StudentPage {
  readonly kind: 'student';
  readonly title: string;
  readonly notes: readonly string[];
  /** Null for a bot that could not play. */
  readonly standing: Standing | null;
  readonly rankedBots: number;
  /** None when nothing went wrong. */
  readonly step: NextStep | undefined;
  /** The top line of the report. */
  readonly verdict: string;
  readonly sections: readonly PageSection[];
  readonly games: readonly (PageLink & { readonly match: PackedMatch })[];
}

export type PageData = MatchPage | SitePage | StudentPage;

/** The function that a game's script calls. */
export const GAME_CALLBACK = 'blastdeckGame';

/** A game that a student saves, as a transcript. */
export function gameFileName(game: number): string {
  return `game-${game}.log`;
}

export function gameScriptName(game: number): string {
  return `game-${game}.js`;
}
