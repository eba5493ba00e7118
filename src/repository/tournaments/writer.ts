import fs from 'node:fs';
import path from 'node:path';
import { standingsCsv } from '../../engine/contest/columns.js';
import type { GameResult } from '../../engine/contest/result.js';
import { InputError, JobError } from '../../engine/errors.js';
import type { Cell } from '../csv/cells.js';
import { formatRow, formatTable } from '../csv/format.js';
import {
  causeOf,
  errorCode,
  exists,
  isFile,
  makePrivateFolder,
  namesIn,
  removeDraftsOf,
  replaceFile,
  setAside,
} from '../files.js';
import { readMatchFile } from '../recordings/reader.js';
import { holdsOnlySnapshots, type SnapshotsToStore, storeSnapshots } from './bots-folder.js';
import { TournamentFolder } from './folder.js';
import { gameCellsFor, gameTitles, recordingName } from './games-table.js';
import { FILES } from './layout.js';
import { type Lock, lockFolder } from './lock.js';
import { botNames, type Manifest, mapName } from './manifest.js';
import { formatManifest } from './manifest-format.js';
import { manifestText, type StoredManifest } from './open.js';
import { OwnTables } from './own-tables.js';
import { withVersions } from './versions.js';

/** A contest as it is to be from now on. */
export interface ContestToStore extends SnapshotsToStore {
  readonly manifest: Manifest;
  /** The stored manifest that it was made from. */
  readonly before: StoredManifest | undefined;
}

function requireUnchanged(folder: string, before: StoredManifest | undefined): void {
  if (manifestText(folder) !== before?.content)
    throw new InputError(`${folder}: another run changed it while this one was starting; try again`);
  if (before) return;
  const clash = [...Object.values(FILES), 'recordings'].find((name) => exists(path.join(folder, name)));
  if (clash || !holdsOnlySnapshots(folder))
    throw new InputError(`${folder}: it is not a tournament's folder, and its ${clash ?? 'bots'} would be overwritten`);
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
 * A contest's folder, held against other runs. An import, a conversion or an amendment counts once the manifest is
 * replaced, which is one step, and comes after its snapshots are whole. A game counts once its row is whole, which is
 * after its recording is.
 */
export class TournamentWriter extends TournamentFolder {
  readonly ownTables: OwnTables = new OwnTables(this.path);
  private canAppend = false;
  private readonly gameCells = gameCellsFor(this.manifest, this.format);

  private constructor(
    folder: string,
    manifest: Manifest,
    private readonly lock: Lock,
  ) {
    super(folder, manifest);
  }

  static async open(folder: string, contest: ContestToStore): Promise<TournamentWriter> {
    let lock: Lock | undefined;
    try {
      if (isFile(folder)) throw new InputError(`${folder}: it is a file, and results need a folder`);
      makePrivateFolder(folder);
      lock = await lockFolder(folder);
      requireUnchanged(folder, contest.before);
      const writer = new TournamentWriter(folder, contest.manifest, lock);
      await storeSnapshots(folder, contest);
      writer.commit(contest.before);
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
    this.take(result);
  }

  /** Call it before a game is recorded. A whole recording of that game is moved aside, and this gives its new path. */
  keepEarlierRecording(game: number): string | undefined {
    return isWholeRecording(this.recordingOf(game)) ? this.writing(() => setAside(this.recordingOf(game))) : undefined;
  }

  /** Moves aside the recordings of games whose rows were deleted to have them played again. */
  keepAppealedRecordings(): { game: number; kept: string }[] {
    const games = namesIn(this.file('recordings'))
      .flatMap((name) => /^game-(\d+)\.jsonl$/.exec(name)?.[1] ?? [])
      .map(Number);
    const unplayed = new Set(this.unplayed().map(({ game }) => game));
    return games.flatMap((game) => {
      const isPlayedAgain = this.format.add ? !this.resultOf(game) : unplayed.has(game);
      const kept = isPlayedAgain && this.keepEarlierRecording(game);
      return kept ? { game, kept } : [];
    });
  }

  /** Puts the games in order and brings the standings up to date. */
  save(): void {
    this.writing(() => {
      this.writeGames();
      const { titles, rows } = standingsCsv(withVersions(this.standings(), this.manifest));
      this.ownTables.write(FILES.standings, this.tableOf(titles, rows));
    });
  }

  release(): void {
    this.lock.release();
  }

  private commit(before: StoredManifest | undefined): void {
    for (const name of [...Object.values(FILES), OwnTables.RECORD]) removeDraftsOf(this.file(name));
    const content = formatManifest(this.manifest);
    if (content !== before?.content) replaceFile(this.file(FILES.manifest), content);
    const recordings = this.file(path.dirname(recordingName(1)));
    makePrivateFolder(recordings);
    fs.chmodSync(recordings, fs.statSync(recordings).mode & 0o700);
    const reasons = this.manifest.leftOut.map(({ name, reason }) => [name, reason]);
    this.ownTables.write(FILES.excluded, reasons.length > 0 ? this.tableOf(['name', 'reason'], reasons) : undefined);
  }

  private cellsOf(result: GameResult): Cell[] {
    const { ownTitles, rows } = this.table;
    return [...this.gameCells(result), ...(rows.get(result.game)?.ownCells ?? ownTitles.map(() => ''))];
  }

  private writeGames(): void {
    const rows = this.results()
      .sort((a, b) => a.game - b.game)
      .map((result) => this.cellsOf(result));
    const titles = [...gameTitles(this.manifest, this.format), ...this.table.ownTitles];
    replaceFile(this.file(FILES.games), this.tableOf(titles, rows));
    this.canAppend = true;
  }

  private tableOf(titles: readonly string[], rows: readonly (readonly Cell[])[]): string {
    const content = formatTable(titles, rows, ',');
    // Excel reads UTF-8 only after a BOM, which scripts trip over; so there is one only where it is needed.
    const needsBom = /\P{ASCII}/u.test(
      [content, ...botNames(this.manifest), ...this.manifest.settings.maps.map(mapName)].join(''),
    );
    return (needsBom ? '\ufeff' : '') + content;
  }

  private writing<Value>(write: () => Value): Value {
    if (!this.lock.isHeld()) throw new JobError(`${this.path}: it was removed, or taken over by another run`);
    try {
      return write();
    } catch (error) {
      throw errorCode(error) ? new JobError(`${this.path}: results cannot be written: ${causeOf(error)}`) : error;
    }
  }
}
