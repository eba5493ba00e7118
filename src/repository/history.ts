import fs from 'node:fs';
import path from 'node:path';
import { bestFirst, type Match } from '../engine/bomber/match.js';
import { InputError } from '../engine/errors.js';
import type { Cell } from './csv/cells.js';
import { formatRow, formatTable } from './csv/format.js';
import { readTable, type Table } from './csv/read.js';
import type { Row } from './csv/row.js';
import { causeOf, isWithin, MEGABYTE, namesIn, replaceFile, setAside, sizeOf } from './files.js';
import { AUTOMATIC_MEGABYTES, dataPath } from './places.js';
import { holdsRecording } from './recordings/writer.js';
import { removeNow } from './remove.js';

const COLUMNS = ['started', 'map', 'seed', 'turns', 'players', 'winner', 'recording'] as const;
// Only files that have the name this module gave them are ever pruned.
const AUTOMATIC_NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-\d+\.jsonl$/;

type HistoryColumn = (typeof COLUMNS)[number];

/** All text, as it stands in the table. `winner` is empty for a match that was cut short. */
export type HistoryEntry = Readonly<Record<HistoryColumn, string>>;

const historyFile = (): string => dataPath('history.csv');
const automaticFolder = (): string => dataPath('recordings', 'automatic');

/** Oldest first. */
function automaticRecordings(): string[] {
  return namesIn(automaticFolder())
    .filter((name) => AUTOMATIC_NAME.test(name))
    .map((name) => path.join(automaticFolder(), name));
}

export function automaticRecordingFile(started: Date): string {
  return path.join(automaticFolder(), `${started.toISOString().replaceAll(':', '-')}-${process.pid}.jsonl`);
}

/** Removes the oldest automatic recordings until the rest fit. The newest always stays. */
export function pruneRecordings(maxBytes: number = AUTOMATIC_MEGABYTES * MEGABYTE): void {
  let total = 0;
  for (const [age, file] of automaticRecordings().reverse().entries()) {
    total += sizeOf(file);
    if (total > maxBytes && age > 0) removeNow(file);
  }
}

function isAsWritten(file: string): boolean {
  const bytes = fs.readFileSync(file);
  const header = Buffer.from(formatRow(COLUMNS, ','));
  return bytes.subarray(0, header.length).equals(header) && bytes.at(-1) === header.at(-1);
}

/** Relative inside the data folder, so that the folder can be moved. */
function placeOf(recording: string): string {
  const file = path.resolve(recording);
  return isWithin(file, dataPath()) ? path.relative(dataPath(), file) : file;
}

function rowOf(match: Match, started: Date, recording: string): Cell[] {
  const { map, seed, turns, finished, players } = match.result();
  const ranking = bestFirst(players).map(({ bot, score }) => `${bot} ${score}`);
  const winners = players.filter(({ rank }) => finished && rank === 1).map(({ bot }) => bot);
  return [started.toISOString(), map, seed ?? '', turns, ranking.join(', '), winners.join(', '), placeOf(recording)];
}

function readRows<T>(convert: (row: Row<HistoryColumn>) => T): Pick<Table<T>, 'rows' | 'otherColumns'> {
  return sizeOf(historyFile()) === 0 ? { rows: [], otherColumns: [] } : readTable(historyFile(), COLUMNS, convert);
}

/** Writes the table again. A spreadsheet may have saved it another way, perhaps with columns of the user's own. */
function rewrite(change: (rows: Cell[][]) => Cell[][]): void {
  const { rows, otherColumns } = readRows((old) => [...COLUMNS.map((column) => old.text(column)), ...old.otherCells()]);
  const columns = [...COLUMNS, ...otherColumns];
  const filled = change(rows).map((row) => columns.map((_, index) => row[index] ?? ''));
  replaceFile(historyFile(), formatTable(columns, filled, ','));
}

/** Makes way for a new recording at `file`, and tells where the one that was there went. The history follows it. */
export function setRecordingAside(file: string): string | undefined {
  let kept: string;
  try {
    if (!holdsRecording(file)) return undefined;
    kept = setAside(fs.lstatSync(file).isSymbolicLink() ? fs.realpathSync(file) : file);
  } catch (error) {
    throw new InputError(`${file}: cannot be recorded to: ${causeOf(error)}`, { cause: error });
  }
  const at = COLUMNS.indexOf('recording');
  const follow = (row: Cell[]): Cell[] => (row[at] === placeOf(file) ? row.with(at, placeOf(kept)) : row);
  try {
    if (readHistory().some(({ recording }) => recording === path.resolve(file))) rewrite((rows) => rows.map(follow));
  } catch {
    // A history that cannot be read or written must not stop a match.
  }
  return kept;
}

export function addToHistory(match: Match, started: Date, recording: string): void {
  const file = historyFile();
  const row = rowOf(match, started, recording);
  const size = sizeOf(file);
  if (size === 0 || !isAsWritten(file)) return rewrite((rows) => [...rows, row]);
  try {
    // One append, so that two running copies cannot lose each other's rows.
    fs.appendFileSync(file, formatRow(row, ','));
  } catch (error) {
    // Half a row, left by a full disk, would make the whole table unreadable.
    fs.truncateSync(file, size);
    throw error;
  }
}

/** Newest first, with `recording` as a full path. It includes recordings whose match was killed before it was listed. */
export function readHistory(): HistoryEntry[] {
  const { rows } = readRows(
    (row) => Object.fromEntries(COLUMNS.map((column) => [column, row.text(column)])) as HistoryEntry,
  );
  // A row that names no recording is the user's own, such as a total.
  const entries = rows.flatMap((entry) => (entry.recording ? { ...entry, recording: dataPath(entry.recording) } : []));
  const known = new Set(entries.map(({ recording }) => recording));
  for (const recording of automaticRecordings().filter((file) => !known.has(file))) {
    const started = path.basename(recording).replace(AUTOMATIC_NAME, '$1:$2:$3');
    entries.push({ started, map: '', seed: '', turns: '', players: '', winner: '', recording });
  }
  return entries.reverse().sort((a, b) => Date.parse(b.started) - Date.parse(a.started) || 0);
}
