import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { looseName } from '../../repository/csv/header.js';
import type { Roster } from './roster.js';
import { cellIn, FEEDBACK_TITLES, titledAs } from './titles.js';

/** One to fill in. A table that lacks it and can take it gets it at its right end. */
export interface RosterColumn {
  readonly index: number;
  readonly title: string;
  readonly isNew: boolean;
}

/** The roster has no one column that is plainly for the grades. */
export class ColumnNeeded extends InputError {
  constructor(
    file: string,
    readonly choices: readonly string[],
  ) {
    super(`${file}: name the column to fill with --column: ${choices.map(quoted).join(', ')}`);
  }
}

function titlesOf({ sheet }: Roster, columns: readonly number[]): string[] {
  return columns.map((column) => sheet.titles[column]);
}

function namedColumn(roster: Roster, name: string): RosterColumn {
  const { file, titles } = roster.sheet;
  const loose = (title: string): string => looseName(title).normalize('NFC');
  const isAssignment = (title: string): boolean => loose(roster.assignmentIn?.(title) ?? title) === loose(name);
  const tests: ((column: number) => boolean)[] = [
    (column) => titles[column] === name,
    (column) => loose(titles[column]) === loose(name),
    (column) => roster.gradeColumns.includes(column) && isAssignment(titles[column]),
    (column) => isAssignment(titles[column]),
  ];
  const found = tests.map((test) => [...titles.keys()].filter(test)).find(({ length }) => length > 0);
  if (!found) {
    const hint = didYouMean(name, titles) || ` It has ${titles.map(quoted).join(', ')}.`;
    throw new InputError(`${file}: there is no column ${quoted(name)}.${hint}`);
  }
  if (found.length > 1)
    throw new InputError(
      `${file}: ${quoted(name)} fits several columns: ${titlesOf(roster, found).map(quoted).join(', ')}`,
    );
  const [index] = found;
  if (roster.keyColumns.includes(index)) throw new InputError(`${file}: the column ${quoted(name)} says who a row is`);
  if (roster.isReadOnly?.(index))
    throw new InputError(`${file}: the column ${quoted(name)} is read-only, and the site would not take it back`);
  return { index, title: titles[index], isNew: false };
}

/** `earlier` is the title of the column that was filled last time. */
export function gradeColumnOf(roster: Roster, name: string | undefined, earlier: string | undefined): RosterColumn {
  if (name !== undefined) return namedColumn(roster, name);
  const { file, titles, header } = roster.sheet;
  const likely = roster.gradeColumns;
  const index =
    earlier !== undefined && titles.includes(earlier) ? titles.indexOf(earlier) : likely.length === 1 ? likely[0] : -1;
  if (index >= 0) return { index, title: titles[index], isNew: false };
  if (likely.length === 0 && roster.takesNewColumns) return { index: header.cells.length, title: 'Grade', isNew: true };
  const others = [...titles.keys()].filter((column) => !roster.keyColumns.includes(column));
  throw new ColumnNeeded(file, titlesOf(roster, likely.length > 0 ? likely : others));
}

/** The column for comments that goes with `grade`, if the roster has one. */
export function usualFeedbackColumn(roster: Roster, grade: RosterColumn): RosterColumn | undefined {
  const { titles } = roster.sheet;
  const assignment = roster.assignmentIn?.(grade.title);
  const isAssignments = (title: string): boolean =>
    /\(Feedback\)$/.test(title) && roster.assignmentIn?.(title) === assignment;
  const index = titledAs(roster.sheet, FEEDBACK_TITLES)[0] ?? titles.findIndex(isAssignments);
  return index < 0 || index === grade.index ? undefined : { index, title: titles[index], isNew: false };
}

export function feedbackColumnOf(roster: Roster, name: string | true, grade: RosterColumn): RosterColumn {
  const { file, header } = roster.sheet;
  const column = name === true ? usualFeedbackColumn(roster, grade) : namedColumn(roster, name);
  if (column?.index === grade.index)
    throw new InputError(`${file}: the column ${quoted(grade.title)} is for the grades`);
  if (column) return column;
  if (roster.takesNewColumns)
    return { index: header.cells.length + Number(grade.isNew), title: 'Feedback', isNew: true };
  throw new InputError(`${file}: it has no column for feedback; name one with --feedback NAME`);
}

/** Sites write at most two decimals or else at least four, so three digits after a mark are thousands. */
export function parsePoints(cell: string): number | undefined {
  const digits = cell.replace(/(?<=^[1-9][\d.,]*)[.,' \u00a0\u202f](?=\d{3}(\D|$))/g, '').replace(',', '.');
  return /^\d+(\.\d+)?$/.test(digits) ? Number(digits) : undefined;
}

/** The decimal mark of the roster's own numbers, or else the one that goes with its delimiter. */
export function decimalMarkOf(roster: Roster, { index }: RosterColumn): string {
  const { rows, delimiter } = roster.sheet;
  const cells = [
    roster.maximumOf?.(index) ?? '',
    ...rows.map((row) => cellIn(row, index)),
    ...rows.flatMap((row) => row.cells),
  ];
  const sample = cells.find((cell) => /^\d+[.,]\d\d?$/.test(cell));
  return (sample ? sample.includes(',') : delimiter === ';') ? ',' : '.';
}
