import fs from 'node:fs';
import path from 'node:path';
import type { GameResult } from '../../engine/contest/result.js';
import type { Pairing } from '../../engine/contest/schedule.js';
import { standingsOf } from '../../engine/contest/standings.js';
import { InputError, JobError } from '../../engine/errors.js';
import type { Cell } from '../csv/cells.js';
import { formatRow, formatTable } from '../csv/format.js';
import { causeOf, errorCode, exists, isFile, namesIn, replaceFile } from '../files.js';
import { describeDifferences } from './differences.js';
import { FILES, isTournamentFolder, readManifest, TournamentFolder } from './folder.js';
import { gameCells, gameTitles } from './games-table.js';
import { type Lock, lockFolder } from './lock.js';
import { botNames, formatManifest, type Manifest, mapName } from './manifest.js';

const STANDINGS_TITLES = [
  'rank',
  'name',
  'rating',
  'uncertainty',
  'games',
  'wins',
  'faults',
  'timeouts',
  'average_points',
];

function requireSameTournament(folder: string, manifest: Manifest): void {
  if (isTournamentFolder(folder)) {
    const differences = describeDifferences(readManifest(folder), manifest);
    if (differences)
      throw new InputError(
        `${folder}: it holds another tournament: ${differences}.\nUndo that to resume it, or choose another --out.`,
      );
    return;
  }
  const clash = [...Object.values(FILES), 'recordings'].find((name) => exists(path.join(folder, name)));
  if (clash) throw new InputError(`${folder}: it is not a tournament's folder, and its ${clash} would be overwritten`);
}

/** A tournament's folder, held against other runs. A game counts once its row is whole, which is after its recording is. */
export class TournamentWriter extends TournamentFolder {
  private isTidy = false;

  private constructor(
    folder: string,
    manifest: Manifest,
    schedule: readonly Pairing[] | undefined,
    private readonly lock: Lock,
  ) {
    super(folder, manifest, schedule);
  }

  /** Starts the tournament in `folder`, or takes it up where it stands. */
  static async open(folder: string, manifest: Manifest, schedule?: readonly Pairing[]): Promise<TournamentWriter> {
    let lock: Lock | undefined;
    try {
      if (isFile(folder)) throw new InputError(`${folder}: it is a file, and results need a folder`);
      fs.mkdirSync(folder, { recursive: true });
      lock = await lockFolder(folder);
      requireSameTournament(folder, manifest);
      const writer = new TournamentWriter(folder, manifest, schedule, lock);
      writer.prepare();
      return writer;
    } catch (error) {
      lock?.release();
      if (!errorCode(error)) throw error;
      const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error) ?? '');
      throw new (isFull ? JobError : InputError)(`${folder}: results cannot be written there: ${causeOf(error)}`);
    }
  }

  add(result: GameResult): void {
    this.writing(() => {
      // The table may end in half a row, or be as a spreadsheet saved it.
      if (!this.isTidy) this.writeGames();
      this.isTidy = false;
      fs.appendFileSync(this.file(FILES.games), formatRow(this.cellsOf(result), ','));
      this.isTidy = true;
    });
    this.table.results.set(result.game, result);
  }

  /** Puts the games in order and brings the standings up to date. */
  save(): void {
    this.writing(() => {
      this.writeGames();
      const rows = standingsOf(botNames(this.manifest), this.results()).map((bot) => [
        ...[bot.rank, bot.name, bot.rating, bot.uncertainty],
        ...[bot.games, bot.wins, bot.faults, bot.timeouts, bot.averagePoints],
      ]);
      this.writeTable(FILES.standings, STANDINGS_TITLES, rows);
    });
  }

  release(): void {
    this.lock.release();
  }

  private prepare(): void {
    const { leftOut } = this.manifest;
    // What a killed run was in the middle of replacing.
    for (const name of namesIn(this.path)) {
      const isDraft = Object.values(FILES).some((file) => name.startsWith(`.${file}.`) && name.endsWith('.tmp'));
      if (isDraft) fs.rmSync(this.file(name), { force: true });
    }
    replaceFile(this.file(FILES.manifest), formatManifest(this.manifest));
    fs.mkdirSync(path.dirname(this.recordingOf(1)), { recursive: true });
    const reasons = leftOut.map(({ name, reason }) => [name, reason]);
    if (reasons.length > 0) this.writeTable(FILES.leftOut, ['name', 'reason'], reasons);
    else fs.rmSync(this.file(FILES.leftOut), { force: true });
  }

  private cellsOf(result: GameResult): Cell[] {
    const { titles, cells } = this.table.own;
    return [...gameCells(this.manifest, result), ...(cells.get(result.game) ?? titles.map(() => ''))];
  }

  private writeGames(): void {
    const results = this.results().sort((a, b) => a.game - b.game);
    const titles = [...gameTitles(this.manifest), ...this.table.own.titles];
    this.writeTable(
      FILES.games,
      titles,
      results.map((result) => this.cellsOf(result)),
    );
    this.isTidy = true;
  }

  private writeTable(name: string, titles: readonly string[], rows: readonly (readonly Cell[])[]): void {
    const content = formatTable(titles, rows, ',');
    // Excel reads UTF-8 only after a BOM, which scripts trip over; so there is one only where it is needed.
    const needsBom = /\P{ASCII}/u.test(
      [content, ...botNames(this.manifest), ...this.manifest.maps.map(mapName)].join(''),
    );
    replaceFile(this.file(name), (needsBom ? '\ufeff' : '') + content);
  }

  private writing(write: () => void): void {
    if (!this.lock.isHeld()) throw new JobError(`${this.path}: it was removed, or taken over by another run`);
    try {
      write();
    } catch (error) {
      throw errorCode(error) ? new JobError(`${this.path}: results cannot be written: ${causeOf(error)}`) : error;
    }
  }
}
