import { createHash } from 'node:crypto';
import path from 'node:path';
import * as v from 'valibot';
import { InputError, messageOf } from '../../engine/errors.js';
import { exists, readText, removeDraftsOf, replaceFile } from '../../repository/files.js';
import { checkJson } from '../../repository/json.js';

// What `grade` wrote, kept beside the results, so that it can tell its own work from a teacher's.

export const RECORD_FILE = 'grades-given.json';
const RECORD_MEGABYTES = 256;

const ENTRY = v.object({
  who: v.string(),
  grade: v.optional(v.string()),
  wasOurs: v.optional(v.boolean()),
  comment: v.optional(v.string()),
});
const RUN = v.object({
  read: v.string(),
  wrote: v.string(),
  roster: v.string(),
  column: v.string(),
  entries: v.array(ENTRY),
});
const RECORD = v.object({ version: v.literal(1), runs: v.array(RUN) });

export interface RecordEntry {
  /** The student's id, or else their name. */
  readonly who: string;
  /** Absent where a teacher had given the same grade. */
  readonly grade?: string;
  /** The cell held an earlier grade of ours. */
  readonly wasOurs?: boolean;
  readonly comment?: string;
}

export interface GradingRun {
  /** The hashes of the roster and of the output. */
  readonly read: string;
  readonly wrote: string;
  /** The roster's kind. */
  readonly roster: string;
  readonly column: string;
  readonly entries: readonly RecordEntry[];
}

export function hashOf(content: Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Oldest first. */
export function readRecord(results: string): GradingRun[] {
  const file = path.join(results, RECORD_FILE);
  if (!exists(file)) return [];
  const text = readText(file, RECORD_MEGABYTES);
  try {
    return checkJson(RECORD, JSON.parse(text)).runs;
  } catch (error) {
    throw new InputError(
      `${file}: ${messageOf(error)}. Without this file, every grade in a roster counts as a teacher's.`,
    );
  }
}

export function addToRecord(results: string, run: GradingRun): void {
  const file = path.join(results, RECORD_FILE);
  const others = readRecord(results).filter(({ read, wrote }) => read !== run.read || wrote !== run.wrote);
  removeDraftsOf(file);
  replaceFile(file, `${JSON.stringify({ version: 1, runs: [...others, run] })}\n`);
}

/** What was written for one student. */
export interface Given {
  /**
   * The last grade, and any that is known to stand in this very roster. An older one does not count: a teacher who
   * gives 0 means it, even if we once gave 0 too.
   */
  readonly grades: readonly string[];
  /** This very roster was graded before, and the cell was ours then. */
  readonly wasOurs: boolean;
  readonly comments: readonly string[];
}

/** `runs` are those of one kind of roster and one column, and `roster` is the hash of the one in hand. */
export function givenIn(runs: readonly GradingRun[], roster: string): (who: string) => Given {
  const indexed = runs.map((run) => ({ run, entries: new Map(run.entries.map((entry) => [entry.who, entry])) }));
  return (who) => {
    const own = indexed.flatMap(({ run, entries }) => (entries.has(who) ? { ...run, ...entries.get(who) } : []));
    return {
      grades: own.filter((one) => one === own.at(-1) || one.wrote === roster).flatMap(({ grade }) => grade ?? []),
      wasOurs: own.some(({ read, wasOurs }) => read === roster && wasOurs),
      comments: own.flatMap(({ comment }) => comment ?? []),
    };
  };
}
