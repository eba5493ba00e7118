import path from 'node:path';
import { connectedGroups } from '../../engine/contest/connections.js';
import type { Format } from '../../engine/contest/formats/format.js';
import { startFormat } from '../../engine/contest/formats/index.js';
import type { GameResult } from '../../engine/contest/result.js';
import { type Pairing, shareOf } from '../../engine/contest/schedule.js';
import { type Standing, standingsOf } from '../../engine/contest/standings.js';
import { decodeWestern } from '../code-pages.js';
import { tableError } from '../csv/header.js';
import { exists, readBytes } from '../files.js';
import { type GameRow, type GamesTable, parseGames, recordingName } from './games-table.js';
import { FILES } from './layout.js';
import { botNames, fieldOf, isRetired, type Manifest, ratedBots, type StoredWork } from './manifest.js';
import { inManifest, openManifest } from './open.js';

const GAMES_MEGABYTES = 256;

/** A contest's folder, read. */
export class TournamentFolder {
  /** It has been given the results so far. */
  readonly format: Format;
  protected readonly table: GamesTable;
  private readonly resultsByGame = new Map<number, GameResult>();
  /** How many results the format has had. */
  private counted = 0;
  private waiting = 0;
  private rated: { played: number; standings: readonly Standing[] } | undefined;

  constructor(
    readonly path: string,
    readonly manifest: Manifest = openManifest(path).manifest,
  ) {
    const file = this.file(FILES.games);
    this.format = inManifest(path, () => startFormat(manifest.format, fieldOf(manifest)));
    this.table = parseGames(
      exists(file) ? decodeWestern(readBytes(file, GAMES_MEGABYTES)) : '',
      file,
      manifest,
      this.format,
    );
    for (const [, row] of [...this.table.rows].sort(([a], [b]) => a - b)) this.take(this.resultFrom(row, file));
    this.waiting = this.unplayed().length;
  }

  get played(): number {
    return this.resultsByGame.size;
  }

  /** The games that are played, and the most that this folder's share can still have. */
  get total(): number {
    const { format, played } = this;
    return format.isOver ? played : format.add ? format.mostGames : played + this.waiting;
  }

  /** No game is left, in this shard or in another. */
  get isFinished(): boolean {
    return this.format.isOver || !this.format.games.some((game) => this.isWaiting(game));
  }

  results(): GameResult[] {
    return [...this.resultsByGame.values()];
  }

  /** Best first. Kept until another game ends, since rating many bots takes seconds. */
  standings(): readonly Standing[] {
    const { played } = this;
    if (this.rated?.played !== played)
      this.rated = { played, standings: standingsOf(ratedBots(this.manifest), this.results()) };
    return this.rated.standings;
  }

  /** The ranked bots that no chain of games connects with most others, so that their ratings cannot be compared. */
  unconnected(): string[] {
    const { bots } = this.manifest;
    const ranked = [...bots.keys()].filter((bot) => !isRetired(bots[bot]));
    const [, ...apart] = connectedGroups(ranked, this.resultsByGame.values());
    return apart.flat().map((bot) => bots[bot].name);
  }

  resultOf(game: number): GameResult | undefined {
    return this.resultsByGame.get(game);
  }

  /** The games of this folder's share that are known and still to be played, from game `first`. */
  unplayed(first: number = 1): Pairing[] {
    const { isOver, games } = this.format;
    return isOver
      ? []
      : shareOf(games.slice(first - 1), this.manifest.settings.shard).filter((game) => this.isWaiting(game));
  }

  /** Where the contest stands in words, if its format has more to say than the standings. */
  verdictLines(): string[] {
    return this.format.verdict?.(botNames(this.manifest)) ?? [];
  }

  recordingOf(game: number): string {
    return this.file(recordingName(game));
  }

  /** The folder with a bot's files, if they were kept. */
  snapshotOf({ origin }: StoredWork): string | undefined {
    return origin.kind === 'snapshot' ? this.file(origin.folder) : undefined;
  }

  protected file(name: string): string {
    return path.join(this.path, name);
  }

  protected take(result: GameResult): void {
    const { format, resultsByGame } = this;
    resultsByGame.set(result.game, result);
    this.waiting--;
    while (format.add && !format.isOver && resultsByGame.has(this.counted + 1))
      format.add(resultsByGame.get(++this.counted) as GameResult);
  }

  private resultFrom({ outcome, line }: GameRow, file: string): GameResult {
    const { game, seed } = outcome;
    const { games, mostGames } = this.format;
    const pairing = games[game - 1];
    if (pairing?.seed === seed) return { ...pairing, ...outcome };
    if (pairing)
      throw tableError(file, line, `game ${game} is not this ${this.format.noun}'s: its seed is ${pairing.seed}`);
    const dependsOnMissing = game > 0 && game <= mostGames && !this.format.isOver;
    const cause = dependsOnMissing
      ? `game ${game} depends on game ${this.counted + 1}, which has no row; delete the rows after that one too`
      : `there is no game ${game} among the ${games.length}`;
    throw tableError(file, line, cause);
  }

  /** A game is called off when one of its bots is replaced before it was played. */
  private isWaiting({ game, bots }: Pairing): boolean {
    return !this.resultOf(game) && !bots.some((bot) => isRetired(this.manifest.bots[bot]));
  }
}
