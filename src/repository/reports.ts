import type { Match } from '../engine/bomber/match.js';
import type { PlayedContest } from '../engine/contest/report/report.js';
import { type GameSummary, summarizeGame } from '../engine/contest/report/summary.js';
import type { GameResult } from '../engine/contest/result.js';
import { InputError, JobError } from '../engine/errors.js';
import { finish, type Steps } from '../engine/steps.js';
import { didYouMean, quoted } from '../engine/text.js';
import { exists } from './files.js';
import { readMatchFile } from './recordings/reader.js';
import type { TournamentFolder } from './tournaments/folder.js';
import { isSameName } from './tournaments/identity.js';
import { botNames, mapName } from './tournaments/manifest.js';

const NAMES_LISTED = 12;

/** A game whose recording is of no use. */
export interface Unreadable {
  readonly game: number;
  readonly recording: string;
  readonly problem: 'missing' | 'cut short' | 'damaged' | 'of another game';
  /** For people. It names the file. */
  readonly detail: string;
}

export interface ReadContest extends PlayedContest {
  readonly unreadable: readonly Unreadable[];
}

/** In order: the games that have ended, of those that the format records. */
export function recordedResults(folder: TournamentFolder): GameResult[] {
  return folder
    .results()
    .filter(({ game }) => folder.format.isRecorded?.(game) ?? true)
    .sort((a, b) => a.game - b.game);
}

/** The whole recording of a game that has a result, or what is wrong with it. */
export function readGame(folder: TournamentFolder, { game, seed, turns, bots }: GameResult): Match | Unreadable {
  const recording = folder.recordingOf(game);
  const unreadable = (problem: Unreadable['problem'], detail: string): Unreadable => ({
    game,
    recording,
    problem,
    detail,
  });
  if (!exists(recording)) return unreadable('missing', `${recording}: it is missing`);
  try {
    const match = readMatchFile(recording);
    if (match.setup.seed !== seed || match.setup.names.length !== bots.length)
      return unreadable('of another game', `${recording}: it is of another game`);
    if (match.timeline.turns >= turns) return match;
    return unreadable('cut short', `${recording}: it is cut short, at turn ${match.timeline.turns} of ${turns}`);
  } catch (error) {
    if (error instanceof InputError || error instanceof JobError) return unreadable('damaged', error.message);
    throw error;
  }
}

/** Reads a contest's recordings for the report, one at a time, and each only once. */
export class ContestReader {
  private readonly summaries = new Map<number, GameSummary>();
  private readonly unreadable = new Map<number, Unreadable>();

  constructor(private readonly folder: TournamentFolder) {}

  /** The recordings that have been read so far. */
  get count(): number {
    return this.summaries.size + this.unreadable.size;
  }

  private matchOf(result: GameResult): Match | undefined {
    const read = readGame(this.folder, result);
    return 'problem' in read ? undefined : read;
  }

  /** The games that have ended by now: all, or one bot's. Each step reads one recording. */
  *read(onlyBot?: number): Steps<ReadContest> {
    const { folder, summaries, unreadable } = this;
    const results = recordedResults(folder).filter(({ bots }) => onlyBot === undefined || bots.includes(onlyBot));
    for (const result of results) {
      if (summaries.has(result.game) || unreadable.has(result.game)) continue;
      const read = readGame(folder, result);
      if ('problem' in read) unreadable.set(result.game, read);
      else
        summaries.set(
          result.game,
          summarizeGame(result, read, () => this.matchOf(result)),
        );
      yield;
    }
    return {
      ...{ names: botNames(folder.manifest), maps: folder.manifest.settings.maps.map(mapName), results, summaries },
      unreadable: results.flatMap(({ game }) => unreadable.get(game) ?? []),
    };
  }
}

export function readContest(folder: TournamentFolder, onlyBot?: number): ReadContest {
  return finish(new ContestReader(folder).read(onlyBot));
}

/** The end of a refusal, for a name that is none of `names`. */
export function nameHint(typed: string, names: readonly string[]): string {
  const more = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : '';
  return didYouMean(typed, names) || ` The bots are ${names.slice(0, NAMES_LISTED).map(quoted).join(', ')}${more}.`;
}

/** The index of the bot that the user named. */
export function findBot({ path, manifest }: TournamentFolder, typed: string): number {
  const names = botNames(manifest);
  const bot = names.findIndex((name) => isSameName(name, typed));
  if (bot >= 0) return bot;
  const excluded = manifest.leftOut.find(({ name }) => isSameName(name, typed));
  if (excluded) throw new InputError(`${path}: ${quoted(typed)} was excluded, and played no game: ${excluded.reason}`);
  throw new InputError(`${path}: no bot is called ${quoted(typed)}.${nameHint(typed, names)}`);
}
