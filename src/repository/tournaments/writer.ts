import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { standingsCsv } from '../../engine/contest/columns.js';
import type { GameResult } from '../../engine/contest/result.js';
import { InputError, JobError } from '../../engine/errors.js';
import type { Cell } from '../csv/cells.js';
import { formatRow, formatTable } from '../csv/format.js';
import { causeOf, errorCode, exists, isFile, namesIn, replaceFile } from '../files.js';
import { readMatchFile } from '../recordings/reader.js';
import { FILES, storedManifest, TournamentFolder } from './folder.js';
import { gameCellsFor, gameTitles, recordingName } from './games-table.js';
import { type Lock, lockFolder } from './lock.js';
import { botNames, type Manifest, mapName } from './manifest.js';
import { formatManifest } from './manifest-format.js';

function requireUnchanged(folder: string, before: Manifest | undefined): void {
  if (!isDeepStrictEqual(storedManifest(folder), before))
    throw new InputError(`${folder}: another run changed it while this one was starting; try again`);
  const clash = !before && [...Object.values(FILES), 'recordings'].find((name) => exists(path.join(folder, name)));
  if (clash) throw new InputError(`${folder}: it is not a tournament's folder, and its ${clash} would be overwritten`);
}

function isWholeRecording(file: string): boolean {
  try {
    return isFile(file) && readMatchFile(file).finished;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/**
 * A contest's folder, held against other runs. An amendment counts once the manifest is replaced, which is one step.
 * A game counts once its row is whole, which is after its recording is.
 */
export class TournamentWriter extends TournamentFolder {
  private canAppend = false;
  private readonly gameCells = gameCellsFor(this.manifest);

  private constructor(
    folder: string,
    manifest: Manifest,
    private readonly lock: Lock,
  ) {
    super(folder, manifest);
  }

  /** Starts `manifest` in the folder, or continues with it from `before`, the stored manifest that it was made from. */
  static async open(folder: string, manifest: Manifest, before: Manifest | undefined): Promise<TournamentWriter> {
    let lock: Lock | undefined;
    try {
      if (isFile(folder)) throw new InputError(`${folder}: it is a file, and results need a folder`);
      fs.mkdirSync(folder, { recursive: true });
      lock = await lockFolder(folder);
      requireUnchanged(folder, before);
      const writer = new TournamentWriter(folder, manifest, lock);
      writer.prepare(before);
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
      if (!this.canAppend) this.writeGames();
      this.canAppend = false;
      fs.appendFileSync(this.file(FILES.games), formatRow(this.cellsOf(result), ','));
      this.canAppend = true;
    });
    this.table.results.set(result.game, result);
    this.duelScore?.add(result);
  }

  /** Call it before a game is recorded. A whole recording of that game is moved aside, and this gives its new path. */
  keepEarlierRecording(game: number): string | undefined {
    if (!isWholeRecording(this.recordingOf(game))) return undefined;
    const kept = this.nextEarlierRecording(game);
    this.writing(() => fs.renameSync(this.recordingOf(game), kept));
    return kept;
  }

  /** Moves aside the recordings of games whose rows were deleted to have them played again. */
  keepAppealedRecordings(): { game: number; kept: string }[] {
    const recorded = new Set(namesIn(path.dirname(this.recordingOf(1))));
    return this.unplayed().flatMap(({ game }) => {
      const kept = recorded.has(path.basename(recordingName(game))) && this.keepEarlierRecording(game);
      return kept ? { game, kept } : [];
    });
  }

  /** Puts the games in order and brings the standings up to date. */
  save(): void {
    this.writing(() => {
      this.writeGames();
      const { titles, rows } = standingsCsv(this.standings());
      this.writeTable(FILES.standings, titles, rows);
    });
  }

  release(): void {
    this.lock.release();
  }

  private prepare(before: Manifest | undefined): void {
    // What a killed run was in the middle of replacing.
    for (const name of namesIn(this.path)) {
      const isDraft = Object.values(FILES).some((file) => name.startsWith(`.${file}.`) && name.endsWith('.tmp'));
      if (isDraft) fs.rmSync(this.file(name), { force: true });
    }
    // So a folder that is only resumed stays one that release 1.0 can open.
    if (!isDeepStrictEqual(this.manifest, before))
      replaceFile(this.file(FILES.manifest), formatManifest(this.manifest));
    fs.mkdirSync(path.dirname(this.recordingOf(1)), { recursive: true });
    const reasons = this.manifest.leftOut.map(({ name, reason }) => [name, reason]);
    if (reasons.length > 0) this.writeTable(FILES.leftOut, ['name', 'reason'], reasons);
    else fs.rmSync(this.file(FILES.leftOut), { force: true });
  }

  private cellsOf(result: GameResult): Cell[] {
    const { titles, cells } = this.table.own;
    return [...this.gameCells(result), ...(cells.get(result.game) ?? titles.map(() => ''))];
  }

  private writeGames(): void {
    const rows = this.results()
      .sort((a, b) => a.game - b.game)
      .map((result) => this.cellsOf(result));
    this.writeTable(FILES.games, [...gameTitles(this.manifest), ...this.table.own.titles], rows);
    this.canAppend = true;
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
