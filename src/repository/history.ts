import fs from 'node:fs';
import path from 'node:path';
import { bestFirst, type Match } from '../engine/bomber/match.js';
import { formatRow, formatTable } from './csv/format.js';
import { readTable } from './csv/read.js';
import { isFile, MEGABYTE, namesIn, replaceFile } from './files.js';
import { dataPath } from './places.js';

export const AUTOMATIC_MEGABYTES = 200;
const COLUMNS = ['started', 'map', 'seed', 'turns', 'players', 'winner', 'recording'] as const;
// Only files that have the name this module gave them are ever pruned.
const AUTOMATIC_NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-\d+\.jsonl$/;

/** All text, as it stands in the table. `winner` is empty for a match that was cut short. */
export type HistoryEntry = Readonly<Record<(typeof COLUMNS)[number], string>>;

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
    total += fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    if (total > maxBytes && age > 0) fs.rmSync(file, { force: true });
  }
}

function isAsWritten(file: string): boolean {
  const bytes = fs.readFileSync(file);
  const header = Buffer.from(formatRow(COLUMNS, ','));
  return bytes.subarray(0, header.length).equals(header) && bytes.at(-1) === header.at(-1);
}

export function addToHistory(match: Match, started: Date, recording: string): void {
  const { map, seed, turns, finished, players } = match.result();
  const ranked = bestFirst(players);
  // Relative inside the data folder, so that the folder can be moved.
  const relative = path.relative(dataPath(), recording);
  const row = [
    started.toISOString(),
    map,
    seed ?? '',
    turns,
    ranked.map(({ name, score }) => `${name} ${score}`).join(', '),
    finished
      ? ranked
          .filter(({ rank }) => rank === 1)
          .map(({ name }) => name)
          .join(', ')
      : '',
    relative.startsWith('..') ? path.resolve(recording) : relative,
  ];
  const file = historyFile();
  fs.mkdirSync(dataPath(), { recursive: true });
  if (!isFile(file) || fs.statSync(file).size === 0) fs.appendFileSync(file, formatRow(COLUMNS, ','));
  // One append, so that two running copies cannot lose each other's rows.
  if (isAsWritten(file)) fs.appendFileSync(file, formatRow(row, ','));
  else {
    // A spreadsheet has saved it another way, perhaps with columns of the user's own.
    const { rows, otherColumns } = readTable(file, COLUMNS, (old) => [
      ...COLUMNS.map((column) => old.text(column)),
      ...old.otherCells(),
    ]);
    replaceFile(
      file,
      formatTable([...COLUMNS, ...otherColumns], [...rows, [...row, ...otherColumns.map(() => '')]], ','),
    );
  }
}

/** Newest first, with `recording` as a full path. It includes recordings whose match was killed before it was listed. */
export function readHistory(): HistoryEntry[] {
  const listed = isFile(historyFile())
    ? readTable(
        historyFile(),
        COLUMNS,
        (row) => Object.fromEntries(COLUMNS.map((column) => [column, row.text(column)])) as HistoryEntry,
      ).rows
    : [];
  const entries = listed.map((entry) => ({ ...entry, recording: dataPath(entry.recording) }));
  const known = new Set(entries.map(({ recording }) => recording));
  for (const recording of automaticRecordings().filter((file) => !known.has(file))) {
    const started = path.basename(recording).replace(AUTOMATIC_NAME, '$1:$2:$3');
    entries.push({ started, map: '', seed: '', turns: '', players: '', winner: '', recording });
  }
  return entries.reverse().sort((a, b) => Date.parse(b.started) - Date.parse(a.started) || 0);
}
