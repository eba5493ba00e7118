import path from 'node:path';
import type { Match } from '../engine/bomber/match.js';
import { labelSeats, ownName } from '../engine/bomber/names.js';
import { InputError, JobError } from '../engine/errors.js';
import { quoted } from '../engine/text.js';
import { exists, isFile, pathsIn } from './files.js';
import { findMatchFile, type MatchFile, openMatchFile } from './recordings/reader.js';
import { nameHint } from './reports.js';
import { TournamentFolder } from './tournaments/folder.js';
import { isSameName } from './tournaments/identity.js';
import { isTournamentFolder } from './tournaments/layout.js';
import { botNames } from './tournaments/manifest.js';

/** Whose lines are wanted, and what they are called. */
export interface Speakers {
  /** By seat. */
  readonly names: readonly string[];
  readonly seats: readonly number[];
}

/** One game of a folder: its number in a contest, else its file's name. */
export type LoggedGame = { readonly game: number | string } & (
  | (Speakers & { readonly file: MatchFile; readonly match: Match })
  | { readonly problem: 'missing' }
  | { readonly problem: 'unreadable'; readonly detail: string }
);

/** By seat: all that it may be called. */
function aliasesIn({ shownNames, setup }: Match): string[][] {
  return shownNames.map((name, seat) => [name, ownName(shownNames, seat), setup.names[seat]]);
}

function isCalled(aliases: readonly string[], typed: string): boolean {
  return aliases.some((name) => isSameName(name, typed));
}

/** With no `bots`, everybody. */
function seatsOf(aliases: readonly (readonly string[])[], bots: readonly string[]): number[] {
  return [...aliases.keys()].filter((seat) => bots.length === 0 || bots.some((bot) => isCalled(aliases[seat], bot)));
}

function requireKnown(place: string, aliases: readonly (readonly string[])[], bots: readonly string[]): void {
  const unknown = bots.find((bot) => seatsOf(aliases, [bot]).length === 0);
  const names = [...new Set(aliases.map(([name]) => name))];
  if (unknown !== undefined)
    throw new InputError(`${place}: no bot is called ${quoted(unknown)}.${nameHint(unknown, names)}`);
}

/** In a single match, a bot may be given by its seat too. */
export function speakersIn(file: string, match: Match, bots: readonly string[]): Speakers {
  const named = aliasesIn(match);
  const aliases = named.map((own, seat) => (isCalled(named.flat(), String(seat)) ? own : [...own, String(seat)]));
  requireKnown(file, aliases, bots);
  return { names: match.shownNames, seats: seatsOf(aliases, bots) };
}

function unlessUnreadable(game: number | string, read: () => LoggedGame[]): LoggedGame[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError || error instanceof JobError)) throw error;
    return [{ game, problem: 'unreadable', detail: error.message }];
  }
}

/** The table tells the names: in a recording, many students may be called `Bot`. */
function* inContest(folder: TournamentFolder, bots: readonly string[]): Generator<LoggedGame> {
  const aliases = botNames(folder.manifest).map((name, bot) => [name, folder.manifest.bots[bot].name]);
  requireKnown(folder.path, aliases, bots);
  for (const { game, bots: seated } of folder.results().sort((a, b) => a.game - b.game)) {
    const [own, recording] = [seated.map((bot) => aliases[bot]), folder.recordingOf(game)];
    const seats = seatsOf(own, bots);
    if (seats.length === 0) continue;
    yield* unlessUnreadable(game, () => {
      if (!exists(recording)) return [{ game, problem: 'missing' }];
      const file = openMatchFile(recording);
      const match = file.read();
      if (match.setup.names.length !== own.length) throw new InputError(`${recording}: it is not game ${game}`);
      return [{ game, file, match, seats, names: labelSeats(own.map(([name]) => name)) }];
    });
  }
}

/** The games of a contest, or the recordings and transcripts that lie in any other folder. It reads one at a time. */
export function* loggedGamesIn(folder: string, bots: readonly string[]): Generator<LoggedGame> {
  if (isTournamentFolder(folder)) return yield* inContest(new TournamentFolder(folder), bots);
  const seen = new Map<string, string[]>();
  for (const place of pathsIn(folder).filter(isFile)) {
    const game = path.basename(place);
    if (!/^[^.].*\.(jsonl|log|txt|gz)$/i.test(game)) continue;
    yield* unlessUnreadable(game, () => {
      const file = findMatchFile(place);
      if (!file) return [];
      const match = file.read();
      const aliases = aliasesIn(match);
      for (const own of aliases) seen.set(own.join('\n'), own);
      return [{ game, file, match, seats: seatsOf(aliases, bots), names: match.shownNames }];
    });
  }
  if (seen.size === 0) throw new InputError(`${folder}: it is no contest's folder, and holds no recording`);
  requireKnown(folder, [...seen.values()], bots);
}
