import fs from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Match } from '../engine/bomber/match.js';
import { InputError, JobError } from '../engine/errors.js';
import { causeOf, errorCode, exists, isFile, isFolder, pathsIn, removeFile, renamePath } from './files.js';
import { readMatchFile } from './recordings/reader.js';
import { TournamentFolder } from './tournaments/folder.js';
import { isTournamentFolder } from './tournaments/layout.js';

const MATCH_FILE = /\.(jsonl|log|txt)(\.gz)?$/i;

export interface FoundGame {
  readonly file: string;
  readonly match: Match;
  /** True for a game of a results folder, whose oldest recordings do not say so themselves. */
  readonly inContest?: true;
}

function recordingsOfResults(place: string, onSkip: (why: string) => void): string[] {
  const folder = new TournamentFolder(place);
  const games = folder.results().map(({ game }) => game);
  const files = games.sort((a, b) => a - b).map((game) => folder.recordingOf(game));
  const kept = files.filter(isFile);
  if (kept.length < files.length)
    onSkip(`${place}: ${files.length - kept.length} of its ${files.length} games have no recording`);
  return kept;
}

function matchFilesIn(folder: string, onSkip: (why: string) => void): string[] {
  const places = pathsIn(folder).sort(new Intl.Collator('en', { numeric: true }).compare);
  for (const inner of places.filter(isFolder)) onSkip(`${inner}: a folder is read only when you name it`);
  return places.filter((file) => MATCH_FILE.test(file) && isFile(file));
}

/** One game at a time. A file that was named must be a game; one that was found in a folder may be skipped. */
export function* gamesIn(places: readonly string[], onSkip: (why: string) => void): Generator<FoundGame> {
  const missing = places.find((place) => !exists(place));
  if (missing !== undefined) throw new InputError(`${missing}: no such file or folder`);
  for (const place of places) {
    if (!isFolder(place)) {
      yield { file: place, match: readMatchFile(place) };
      continue;
    }
    const inContest = isTournamentFolder(place) || undefined;
    for (const file of (inContest ? recordingsOfResults : matchFilesIn)(place, onSkip)) {
      try {
        yield { file, match: readMatchFile(file), inContest };
      } catch (error) {
        if (!(error instanceof InputError || error instanceof JobError)) throw error;
        onSkip(error.message);
      }
    }
  }
}

/** Where a dataset grows until it is whole. */
export function draftOf(file: string): string {
  return path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.tmp`);
}

/** Never overwrites, and the file appears only when it is whole. */
export async function writeDataset(file: string, text: Iterable<string>): Promise<void> {
  if (exists(file)) throw new InputError(`${file}: it already exists; delete it, or give --out another name`);
  const draft = draftOf(file);
  let descriptor: number;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    descriptor = fs.openSync(draft, 'w', 0o600);
  } catch (error) {
    throw new InputError(`${file}: cannot be created: ${causeOf(error)}`, { cause: error });
  }
  try {
    const output = fs.createWriteStream(draft, { fd: descriptor });
    await (/\.gz$/i.test(file) ? pipeline(text, createGzip(), output) : pipeline(text, output));
    renamePath(draft, file);
  } catch (error) {
    if (error instanceof InputError || error instanceof JobError || !errorCode(error)) throw error;
    throw new JobError(`${file}: cannot be written: ${causeOf(error)}`, { cause: error });
  } finally {
    removeFile(draft);
  }
}
