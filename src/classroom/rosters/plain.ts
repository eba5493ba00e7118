import { looseName, tableError } from '../../repository/csv/header.js';
import type { Sheet } from '../../repository/csv/sheet.js';
import { personFinder } from './names.js';
import type { Person, Roster } from './roster.js';
import {
  cellIn,
  FEEDBACK_TITLES,
  GRADE_TITLES,
  GROUP_TITLES,
  MAXIMUM_TITLES,
  NAME_TITLES,
  nameIn,
  namePairIn,
  TEAM_TITLES,
  titledAs,
  titles,
  USUAL_TITLES,
} from './titles.js';

const TEAMS = [...TEAM_TITLES, ...GROUP_TITLES];
/** Often empty, and never meant for a grade. */
const OTHER_USES = [
  ...titles(
    'ID, ID number, Student ID, Institution, Department, Email, Email address, Section, Note, Notes, Comment, Comments',
  ),
  ...FEEDBACK_TITLES,
  ...TEAMS,
];

/** The column, or the pair of last and first name, that names the most people in the results. */
function nameColumnsOf(sheet: Sheet, isKnown: (name: string) => boolean): number[] {
  const teams = titledAs(sheet, TEAMS);
  const singles = [...new Set([...titledAs(sheet, NAME_TITLES), ...sheet.titles.keys()])];
  const choices = [namePairIn(sheet), ...singles.filter((one) => !teams.includes(one)).map((one) => [one])].filter(
    (columns) => sheet.rows.some((row) => nameIn(row, columns)),
  );
  const counts = choices.map((columns) => sheet.rows.filter((row) => isKnown(nameIn(row, columns))).length);
  const most = counts.reduce((highest, count) => Math.max(highest, count), 0);
  const best = choices[counts.indexOf(most)] ?? [0];
  return most === 0 && titledAs(sheet, GRADE_TITLES).includes(best[0]) ? [0] : best;
}

export function plainRoster(sheet: Sheet, known: readonly Person[]): Roster {
  const find = personFinder(known);
  const isKnown = (name: string): boolean => find(name).length > 0;
  const keyColumns = nameColumnsOf(sheet, isKnown);
  const hasUsualTitles = keyColumns.every((column) => USUAL_TITLES.includes(looseName(sheet.titles[column])));
  if (isKnown(nameIn(sheet.header, keyColumns)) && !hasUsualTitles)
    throw tableError(sheet.file, sheet.header.line, 'the table needs a header above the names, such as Name,Grade');
  const taken = titledAs(sheet, OTHER_USES);
  const isFree = (column: number): boolean =>
    sheet.titles[column] !== '' && !taken.includes(column) && !sheet.rows.some((row) => cellIn(row, column));
  const titled = titledAs(sheet, GRADE_TITLES);
  return {
    sheet,
    kind: 'plain',
    description: 'a plain table',
    people: sheet.rows.map((row) => ({ row, name: nameIn(row, keyColumns) || `line ${row.line}` })),
    keyColumns,
    gradeColumns: titled.length > 0 ? titled : [...sheet.titles.keys()].filter(isFree),
    takesNewColumns: true,
    maximumOf: () => cellIn(sheet.rows[0], titledAs(sheet, MAXIMUM_TITLES)[0]),
  };
}
