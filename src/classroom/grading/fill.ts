import { InputError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import { type CellChange, withChanges } from '../../repository/csv/sheet.js';
import {
  decimalMarkOf,
  feedbackColumnOf,
  gradeColumnOf,
  parsePoints,
  type RosterColumn,
  usualFeedbackColumn,
} from '../rosters/columns.js';
import type { Roster } from '../rosters/roster.js';
import { cellIn } from '../rosters/titles.js';
import type { Grade, Grading } from './grading.js';
import { type Given, type GradingRun, givenIn, hashOf, type RecordEntry } from './record.js';
import { authorOf, commentOn, gradeText } from './wording.js';

export interface FillRequest {
  readonly column?: string;
  /** A column's name, or true for the usual one. */
  readonly feedback?: string | true;
  /** Also replace the grades that somebody else gave. */
  readonly overwrite?: boolean;
}

/** A grade that is not written, since its cell stays as it is. */
export interface Kept {
  readonly grade: Grade;
  readonly cell: string;
  readonly why: 'locked' | 'excused' | 'not-ours';
}

export interface FilledRoster {
  readonly content: Buffer;
  readonly column: RosterColumn;
  readonly written: readonly Grade[];
  readonly kept: readonly Kept[];
  readonly warnings: readonly string[];
  /** For the record, once `content` is written. */
  readonly run: GradingRun;
}

export const WHY_KEPT: Readonly<Record<Kept['why'], string>> = {
  locked: 'Locked on the site',
  excused: 'Excused',
  'not-ours': 'Graded by somebody else',
};

export function describeKept(roster: Roster, { grade: { row, grade }, cell, why }: Kept): string {
  const has = cell === '' ? 'no grade' : cell;
  return `${WHY_KEPT[why]}, so left as it was: ${row.name} has ${has}, and would get ${gradeText(roster, grade)}`;
}

function requireWithinMaximum({ roster, grades }: Grading, column: RosterColumn): void {
  const maximum = parsePoints(roster.maximumOf?.(column.index) ?? '') ?? Infinity;
  const over = grades.find(({ grade }) => grade > maximum);
  if (!over) return;
  const cause = `${over.row.name} would get ${over.grade}, and the assignment's maximum is ${maximum}`;
  throw new InputError(`${roster.sheet.file}: ${cause}; lower the --scale`);
}

/** A site gives 57.5 back as 57.50. */
function isSameGrade(cell: string, grade: string): boolean {
  return cell === grade || (parsePoints(cell) ?? Number.NaN) === parsePoints(grade);
}

/** A site may give a comment back in a paragraph, and with other escapes. */
function wordsOf(comment: string): string {
  return comment.replace(/<\/?p\b[^>]*>|&#?\w+;|[^\p{L}\p{N}]/giu, '');
}

/** Replaces a comment of ours, fills an empty cell if that was asked for, and gives nothing where the cell stays. */
function commentFor(
  roster: Roster,
  grade: Grade,
  cell: string,
  given: Given,
  { feedback, overwrite }: FillRequest,
): string | undefined {
  // A compiler's message quotes the student's code.
  const text = commentOn(grade).replace(/[&<>]/g, (sign) =>
    roster.showsCommentsAsHtml ? `&#${sign.charCodeAt(0)};` : sign,
  );
  if (cell === '') return feedback === undefined ? undefined : text;
  const isOurs =
    [text, ...given.comments].some((comment) => wordsOf(comment) === wordsOf(cell)) ||
    authorOf(cell) === 'blastdeck' ||
    (overwrite && given.comments.length === 0 && authorOf(cell) === 'perhaps blastdeck');
  return isOurs ? text : undefined;
}

function newColumns(
  { sheet }: Roster,
  columns: readonly (RosterColumn | undefined)[],
  changes: readonly CellChange[],
): CellChange[] {
  return columns.flatMap((column) => {
    if (!column?.isNew) return [];
    const filled = new Set(changes.filter((change) => change.column === column.index).map(({ row }) => row));
    const empty = sheet.rows.filter((row) => !filled.has(row)).map((row) => ({ row, column: column.index, value: '' }));
    return [{ row: sheet.header, column: column.index, value: column.title }, ...empty];
  });
}

function warningsOn(
  { undecided, onlyInRoster, warnings }: Grading,
  written: readonly Grade[],
  kept: readonly Kept[],
): string[] {
  const count = (number: number, noun: string, rest: string): string[] =>
    number === 0 ? [] : [`${plural(number, noun)} ${rest}`];
  return [
    ...warnings,
    ...count(
      onlyInRoster.filter(({ hasHandedIn }) => hasHandedIn).length,
      'student',
      'handed in work that is not in the results. Download again, and add it with "tournament --amend"',
    ),
    ...count(
      undecided.length,
      'student',
      'got no grade, since the submission holds several programs. Choose with "check --choices FILE", and play them with "tournament --amend --choices FILE"',
    ),
    ...count(
      kept.filter(({ why }) => why === 'not-ours').length,
      'grade',
      'that blastdeck did not give stayed; --overwrite replaces such grades',
    ),
    ...count(written.filter(({ row }) => row.isDraft).length, 'grade', 'went to a draft that was never submitted'),
    ...count(
      written.filter(({ contestant }) => contestant.isHandOut).length,
      'grade',
      'went to nothing but the hand-out',
    ),
  ];
}

/** The roster with its grades. Only empty cells change, and those that `record` shows to be ours. */
export function fillRoster(grading: Grading, request: FillRequest, record: readonly GradingRun[]): FilledRoster {
  const { roster } = grading;
  const runs = record.filter((run) => run.roster === roster.kind);
  const column = gradeColumnOf(roster, request.column, runs.at(-1)?.column);
  const feedback =
    request.feedback === undefined
      ? usualFeedbackColumn(roster, column)
      : feedbackColumnOf(roster, request.feedback, column);
  requireWithinMaximum(grading, column);
  const read = hashOf(roster.sheet.content);
  const givenTo = givenIn(
    runs.filter((run) => run.column === column.title),
    read,
  );
  const mark = roster.words ? '.' : decimalMarkOf(roster, column);
  const [changes, entries, written, kept, notes]: [CellChange[], RecordEntry[], Grade[], Kept[], string[]] = [
    [],
    [],
    [],
    [],
    [],
  ];
  for (const grade of grading.grades) {
    const { row, id, name, isLocked } = grade.row;
    const [who, text, cell] = [id ?? name, gradeText(roster, grade.grade), cellIn(row, column.index)];
    const given = givenTo(who);
    const isEmpty = cell === '' || Boolean(roster.ungraded?.test(cell));
    const wasOurs = !isEmpty && (given.wasOurs || given.grades.some((earlier) => isSameGrade(cell, earlier)));
    const isSame = isSameGrade(cell, text);
    const mayChange = isEmpty || wasOurs || request.overwrite;
    const why = isLocked
      ? 'locked'
      : roster.excused?.test(cell)
        ? 'excused'
        : mayChange || isSame
          ? undefined
          : 'not-ours';
    if (why) {
      kept.push({ grade, cell, why });
      continue;
    }
    written.push(grade);
    if (!isSame) changes.push({ row, column: column.index, value: { numeral: text.replace('.', mark) } });
    if (!isSame && !isEmpty) notes.push(`${name} had ${cell}, and now gets ${text}`);
    const comment = feedback && commentFor(roster, grade, cellIn(row, feedback.index), given, request);
    if (feedback && comment) changes.push({ row, column: feedback.index, value: comment });
    else if (request.feedback !== undefined) notes.push(`${name} already has feedback, which is kept`);
    entries.push({ who, grade: mayChange ? text : undefined, wasOurs: wasOurs || undefined, comment });
  }
  const content = withChanges(roster.sheet, [...changes, ...newColumns(roster, [column, feedback], changes)]);
  const run = { read, wrote: hashOf(content), roster: roster.kind, column: column.title, entries };
  return { content, column, written, kept, warnings: [...notes, ...warningsOn(grading, written, kept)], run };
}
