import path from 'node:path';
import type { GameResult } from '../../engine/contest/result.js';
import { type Pairing, shareOf } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { exists, isFile, readText } from '../files.js';
import { emptyGamesTable, type GamesTable, parseGames, recordingName } from './games-table.js';
import { type Manifest, parseManifest, scheduleOf } from './manifest.js';

export const FILES = {
  manifest: 'tournament.json',
  games: 'games.csv',
  standings: 'standings.csv',
  leftOut: 'left-out.csv',
} as const;
export const GAMES_MEGABYTES = 256;
export const MANIFEST_MEGABYTES = 16;

export function isTournamentFolder(folder: string): boolean {
  return isFile(path.join(folder, FILES.manifest));
}

export function readManifest(folder: string): Manifest {
  if (!isTournamentFolder(folder)) {
    const cause = exists(folder) ? `not a tournament's folder: it has no ${FILES.manifest}` : 'no such folder';
    throw new InputError(`${folder}: ${cause}`);
  }
  const file = path.join(folder, FILES.manifest);
  return parseManifest(readText(file, MANIFEST_MEGABYTES), file);
}

/** A tournament's folder, read. */
export class TournamentFolder {
  protected readonly table: GamesTable;

  constructor(
    readonly path: string,
    readonly manifest: Manifest = readManifest(path),
    readonly schedule: readonly Pairing[] = scheduleOf(manifest),
  ) {
    const file = this.file(FILES.games);
    const content = exists(file) ? readText(file, GAMES_MEGABYTES) : '';
    this.table = content === '' ? emptyGamesTable() : parseGames(content, file, manifest, schedule);
  }

  get played(): number {
    return this.table.results.size;
  }

  /** In the order that they were stored. */
  results(): GameResult[] {
    return [...this.table.results.values()];
  }

  resultOf(game: number): GameResult | undefined {
    return this.table.results.get(game);
  }

  /** The games of this folder's share that have no result. */
  unplayed(): Pairing[] {
    return shareOf(this.schedule, this.manifest.shard).filter(({ game }) => !this.resultOf(game));
  }

  recordingOf(game: number): string {
    return this.file(recordingName(game));
  }

  protected file(name: string): string {
    return path.join(this.path, name);
  }
}
