import path from 'node:path';
import { DuelScore } from '../../engine/contest/duel.js';
import { describeDuel } from '../../engine/contest/duel-wording.js';
import type { GameResult } from '../../engine/contest/result.js';
import { type Pairing, shareOf } from '../../engine/contest/schedule.js';
import { type Standing, standingsOf } from '../../engine/contest/standings.js';
import { InputError } from '../../engine/errors.js';
import { decodeWestern } from '../code-pages.js';
import { exists, isFile, readBytes, readText } from '../files.js';
import { emptyGamesTable, type GamesTable, parseGames, recordingName } from './games-table.js';
import { botNames, type Manifest, ratedBots, scheduleOf } from './manifest.js';
import { parseManifest } from './manifest-format.js';

export const FILES = {
  manifest: 'tournament.json',
  games: 'games.csv',
  standings: 'standings.csv',
  leftOut: 'left-out.csv',
} as const;
export const GAMES_MEGABYTES = 256;
export const MANIFEST_MEGABYTES = 16;

/** True for a duel's folder too. */
export function isTournamentFolder(folder: string): boolean {
  return isFile(path.join(folder, FILES.manifest));
}

/** A run reads its manifest several times before it starts, and a large one is slow to check. */
let lastRead: { content: string; manifest: Manifest } | undefined;

export function readManifest(folder: string): Manifest {
  if (!isTournamentFolder(folder)) {
    const cause = exists(folder) ? `not a tournament's folder: it has no ${FILES.manifest}` : 'no such folder';
    throw new InputError(`${folder}: ${cause}`);
  }
  const file = path.join(folder, FILES.manifest);
  const content = readText(file, MANIFEST_MEGABYTES);
  if (lastRead?.content !== content) lastRead = { content, manifest: parseManifest(content, file) };
  return lastRead.manifest;
}

/** Undefined where a contest is yet to start. */
export function storedManifest(folder: string): Manifest | undefined {
  return isTournamentFolder(folder) ? readManifest(folder) : undefined;
}

/** The folder of a tournament or a duel, read. */
export class TournamentFolder {
  readonly kind: 'tournament' | 'duel';
  /** Every game that was ever scheduled. */
  readonly schedule: readonly Pairing[];
  readonly duelScore: DuelScore | undefined;
  protected readonly table: GamesTable;
  private rated: { played: number; standings: readonly Standing[] } | undefined;
  private readonly gamesInShare: number;

  constructor(
    readonly path: string,
    readonly manifest: Manifest = readManifest(path),
  ) {
    const { duel, games, maps, bots, shard } = manifest;
    const file = this.file(FILES.games);
    const content = exists(file) ? decodeWestern(readBytes(file, GAMES_MEGABYTES)) : '';
    this.kind = duel ? 'duel' : 'tournament';
    this.schedule = scheduleOf(manifest);
    this.table = content === '' ? emptyGamesTable() : parseGames(content, file, manifest, this.schedule);
    this.gamesInShare = this.played + shareOf(this.schedule, shard).filter((game) => this.isWaiting(game)).length;
    if (!duel) return;
    this.duelScore = new DuelScore({ ...duel, games, maps: maps.length, hasField: bots.length > 2 });
    for (const result of this.table.results.values()) this.duelScore.add(result);
  }

  get played(): number {
    return this.table.results.size;
  }

  /** The games that are played, and those of this folder's share that are still to be. */
  get total(): number {
    return this.duelScore?.end ? this.played : this.gamesInShare;
  }

  /** No game is left, in this shard or in another. */
  get isFinished(): boolean {
    return this.duelScore ? this.duelScore.end !== undefined : !this.schedule.some((game) => this.isWaiting(game));
  }

  /** In the order that they were stored. */
  results(): GameResult[] {
    return [...this.table.results.values()];
  }

  /** Best first. Kept until another game ends, since rating many bots takes seconds. */
  standings(): readonly Standing[] {
    const { played } = this;
    if (this.rated?.played !== played)
      this.rated = { played, standings: standingsOf(ratedBots(this.manifest), this.results()) };
    return this.rated.standings;
  }

  resultOf(game: number): GameResult | undefined {
    return this.table.results.get(game);
  }

  /** The games of this folder's share that are still to be played. */
  unplayed(): Pairing[] {
    return this.duelScore?.end
      ? []
      : shareOf(this.schedule, this.manifest.shard).filter((game) => this.isWaiting(game));
  }

  /** A duel's score and verdict in words. A tournament has none. */
  verdictLines(): string[] {
    return this.duelScore ? describeDuel(this.duelScore, botNames(this.manifest), this.manifest.seed) : [];
  }

  recordingOf(game: number): string {
    return this.file(recordingName(game));
  }

  /** Of a game that was played again, oldest first. */
  earlierRecordingsOf(game: number): string[] {
    const files: string[] = [];
    while (isFile(this.earlierRecording(game, files.length + 1)))
      files.push(this.earlierRecording(game, files.length + 1));
    return files;
  }

  nextEarlierRecording(game: number): string {
    return this.earlierRecording(game, this.earlierRecordingsOf(game).length + 1);
  }

  protected file(name: string): string {
    return path.join(this.path, name);
  }

  private earlierRecording(game: number, number: number): string {
    return this.recordingOf(game).replace(/\.jsonl$/, `.earlier-${number}.jsonl`);
  }

  /** A game is called off when one of its bots is replaced before it was played. */
  private isWaiting({ game, bots }: Pairing): boolean {
    return !this.resultOf(game) && !bots.some((bot) => this.manifest.bots[bot].replaced);
  }
}
