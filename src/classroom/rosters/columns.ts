import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import type { Numeral } from '../../repository/csv/cells.js';
import { looseName } from '../../repository/csv/header.js';
import type { Roster } from './roster.js';
import { ASSIGNMENT_TITLE, FEEDBACK_TITLES, GRADE_TITLES, maximumColumnIn, POINTS, titledAs } from './titles.js';

/** One to fill in. A plain table that lacks it gets it at its right end. */
export interface RosterColumn {
  readonly index: number;
  readonly title: string;
  readonly isNew: boolean;
}

function cellsIn({ people }: Roster, column: number): string[] {
  return people.map(({ row }) => row.cells[column] ?? '');
}

/** What stands under a column of Canvas's in the Points Possible row: a number, or "(read only)". */
function canvasPointsFor({ sheet, people }: Roster, column: number): string {
  const students = new Set(people.flatMap(({ row, id }) => (id === undefined ? [] : row)));
  const cells = sheet.rows.flatMap((row) => (students.has(row) ? [] : (row.cells[column] ?? '')));
  return cells.find((cell) => POINTS.test(cell) || /^\(.+\)$/.test(cell)) ?? '';
}

function likelyGradeColumns(roster: Roster): number[] {
  const { sheet, kind } = roster;
  const all = [...sheet.titles.keys()];
  const assignments = kind === 'canvas' ? all.filter((column) => ASSIGNMENT_TITLE.test(sheet.titles[column])) : [];
  const titled = assignments.length > 0 ? assignments : titledAs(sheet, GRADE_TITLES);
  if (titled.length > 0) return titled;
  const maximum = kind === 'moodle' ? maximumColumnIn(roster.sheet) : undefined;
  if (maximum !== undefined) return [maximum - 1];
  const isFree = (column: number): boolean =>
    sheet.titles[column] !== '' &&
    !cellsIn(roster, column).some(Boolean) &&
    !titledAs(sheet, FEEDBACK_TITLES).includes(column);
  return kind === 'plain' ? all.filter(isFree) : [];
}

function listOf({ sheet }: Roster, columns: readonly number[]): string {
  return columns.map((column) => quoted(sheet.titles[column])).join(', ');
}

function namedColumn(roster: Roster, name: string): RosterColumn {
  const { file, titles } = roster.sheet;
  const all = [...titles.keys()];
  const loose = (title: string): string => looseName(title).normalize('NFC');
  const tests: ((title: string) => boolean)[] = [
    (title) => title === name,
    (title) => loose(title) === loose(name),
    (title) => loose(title.replace(ASSIGNMENT_TITLE, '')) === loose(name),
  ];
  const found = tests.map((test) => all.filter((column) => test(titles[column]))).find(({ length }) => length > 0);
  if (!found) {
    const hint = didYouMean(name, titles) || ` It has ${listOf(roster, all)}.`;
    throw new InputError(`${file}: there is no column ${quoted(name)}.${hint}`);
  }
  if (found.length > 1) throw new InputError(`${file}: ${quoted(name)} fits several columns: ${listOf(roster, found)}`);
  const [index] = found;
  if (roster.keyColumns.includes(index)) throw new InputError(`${file}: the column ${quoted(name)} says who a row is`);
  if (roster.kind === 'canvas' && canvasPointsFor(roster, index).startsWith('('))
    throw new InputError(`${file}: the column ${quoted(name)} is read-only, and Canvas would not take it back`);
  return { index, title: titles[index], isNew: false };
}

export function gradeColumnOf(roster: Roster, name: string | undefined): RosterColumn {
  if (name !== undefined) return namedColumn(roster, name);
  const { file, titles, header } = roster.sheet;
  const likely = likelyGradeColumns(roster);
  if (likely.length === 1) return { index: likely[0], title: titles[likely[0]], isNew: false };
  if (likely.length === 0 && roster.kind === 'plain')
    return { index: header.cells.length, title: 'Grade', isNew: true };
  const choices = listOf(roster, likely.length > 0 ? likely : [...titles.keys()]);
  throw new InputError(`${file}: name the column to fill with --column: ${choices}`);
}

export function feedbackColumnOf(roster: Roster, name: string | undefined, grade: RosterColumn): RosterColumn {
  const { file, titles, header } = roster.sheet;
  const [titled] = titledAs(roster.sheet, FEEDBACK_TITLES);
  const title = name ?? titles[titled];
  if (title === undefined && roster.kind === 'plain')
    return { index: header.cells.length + Number(grade.isNew), title: 'Feedback', isNew: true };
  if (title === undefined)
    throw new InputError(`${file}: it has no column for feedback; name one with --feedback NAME`);
  const column = namedColumn(roster, title);
  if (column.index === grade.index) throw new InputError(`${file}: the column ${quoted(title)} is for the grades`);
  return column;
}

function maximumCellFor(roster: Roster, { index }: RosterColumn): string {
  if (roster.kind === 'canvas') return canvasPointsFor(roster, index);
  return roster.kind === 'moodle' ? cellsIn(roster, maximumColumnIn(roster.sheet) ?? -1)[0] : '';
}

/** The most that the site's assignment is worth. */
export function maximumGradeOf(roster: Roster, column: RosterColumn): number | undefined {
  const cell = maximumCellFor(roster, column);
  return /^\d+([.,]\d\d?)?$/.test(cell) ? Number(cell.replace(',', '.')) : undefined;
}

/** Writes grades with the decimal mark of the roster's own numbers, or else the one that goes with its delimiter. */
export function gradeWriter(roster: Roster, column: RosterColumn): (grade: number) => Numeral {
  const { rows, delimiter } = roster.sheet;
  const cells = [maximumCellFor(roster, column), ...cellsIn(roster, column.index), ...rows.flatMap((row) => row.cells)];
  const sample = cells.find((cell) => /^\d+[.,]\d\d?$/.test(cell));
  const usesComma = sample ? sample.includes(',') : delimiter === ';';
  return (grade) => ({ numeral: usesComma ? `${grade}`.replace('.', ',') : `${grade}` });
}
