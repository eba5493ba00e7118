import fs from 'node:fs';
import path from 'node:path';
import { InputError, JobError } from '../../engine/errors.js';
import {
  causeOf,
  exists,
  isFile,
  isFolder,
  MEGABYTE,
  readBytes,
  removeDraftsOf,
  replaceFile,
  sizeOf,
} from '../../repository/files.js';
import { MAX_ROSTER_MEGABYTES } from '../rosters/read.js';
import type { ClassResults } from './contestants.js';
import type { FilledRoster } from './fill.js';
import { addToRecord, hashOf, RECORD_FILE, readRecord } from './record.js';

/** Comments make the output larger than its roster. */
const MAX_OUTPUT_MEGABYTES = 4 * MAX_ROSTER_MEGABYTES;

/** Refuses a file that is neither our unchanged output nor the roster that was read. */
export function requireReplaceable(out: string, results: ClassResults, { run }: FilledRoster, roster: string): void {
  if (isFolder(out)) throw new InputError(`${out}: it is a folder; --out takes the name of a file`);
  if ([...results.ownFiles, RECORD_FILE].some((name) => path.resolve(results.path, name) === path.resolve(out)))
    throw new InputError(`${out}: this file is part of the results; choose another --out`);
  if (!exists(out) || (isFile(out) && sizeOf(out) === 0)) return;
  const isSmall = isFile(out) && sizeOf(out) <= MAX_OUTPUT_MEGABYTES * MEGABYTE;
  const hash = isSmall ? hashOf(readBytes(out, MAX_OUTPUT_MEGABYTES)) : undefined;
  if (hash === run.read && isFile(roster) && fs.realpathSync(out) === fs.realpathSync(roster)) return;
  if ([run, ...readRecord(results.path)].some(({ wrote }) => wrote === hash)) return;
  throw new InputError(
    `${out}: it is not an unchanged file of grades from these results, so it stays; choose another --out, or delete it`,
  );
}

/** Gives a warning if the grades were written and their record was not. */
export function writeGrades(out: string, results: ClassResults, filled: FilledRoster, roster: string): string[] {
  requireReplaceable(out, results, filled, roster);
  try {
    const file = exists(out) ? fs.realpathSync(out) : out;
    removeDraftsOf(file);
    replaceFile(file, filled.content);
  } catch (error) {
    throw new JobError(`${out}: cannot be written: ${causeOf(error)}`);
  }
  try {
    addToRecord(results.path, filled.run);
    return [];
  } catch (error) {
    const file = path.join(results.path, RECORD_FILE);
    return [`${file} cannot be written (${causeOf(error)}), so grading again will take these grades for a teacher's`];
  }
}
