import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import { parseWhole } from '../../repository/csv/cells.js';
import { looseName, tableError } from '../../repository/csv/header.js';
import { parseSheet, type Sheet, type SheetRow } from '../../repository/csv/sheet.js';
import { readBytes } from '../../repository/files.js';
import type { Student } from '../../repository/student.js';
import { isNameIn } from './match.js';
import {
  ASSIGNMENT_TITLE,
  FIRST_NAME_TITLES,
  LAST_NAME_TITLES,
  maximumColumnIn,
  NAME_TITLES,
  titledAs,
  USUAL_TITLES,
} from './titles.js';

const MAX_ROSTER_MEGABYTES = 16;

export interface RosterRow {
  readonly row: SheetRow;
  readonly name: string;
  /** The site's id. A plain table has none. */
  readonly id?: string;
}

export interface Roster {
  readonly sheet: Sheet;
  readonly kind: 'moodle' | 'canvas' | 'plain';
  readonly people: readonly RosterRow[];
  /** Those that say who a row is, which are never filled in. */
  readonly keyColumns: readonly number[];
}

/** Somebody in the results. */
export interface Person {
  readonly name: string;
  readonly student?: Student;
}

/** "Participant 123", in the site's language. */
const PARTICIPANT = /^(\p{L}\D*?)\s*(\d+)$/u;

function moodleRoster(sheet: Sheet, known: readonly Person[]): Roster | undefined {
  const ids = new Set(known.flatMap(({ student }) => (student?.site === 'moodle' ? student.id : [])));
  const partsIn = (row: SheetRow, column: number): string[] => PARTICIPANT.exec(row.cells[column] ?? '') ?? [];
  const holdsIds = (title: string, column: number): boolean => {
    const found = sheet.rows.map((row) => partsIn(row, column)).filter((parts) => parts.length > 0);
    if (found.length * 2 < sheet.rows.length || new Set(found.map(([, word]) => word.toLowerCase())).size !== 1)
      return false;
    const hasKnownId = found.some(([, , id]) => ids.has(id));
    if (/^(particip|teilnehm)/i.test(found[0][1])) return hasKnownId || /^(identif|id$)/i.test(title);
    // In another language it takes more, since "student-7" in a plain table need not have the id 7.
    return hasKnownId && column === 0 && maximumColumnIn(sheet) !== undefined;
  };
  const idColumn = sheet.titles.findIndex(holdsIds);
  if (idColumn < 0) return undefined;
  const nameColumn = titledAs(sheet, NAME_TITLES)[0] ?? idColumn;
  const people = sheet.rows.map((row) => {
    const name = row.cells[nameColumn] || row.cells[idColumn] || `line ${row.line}`;
    return { row, name, id: partsIn(row, idColumn)[2] };
  });
  return { sheet, kind: 'moodle', people, keyColumns: [idColumn, nameColumn] };
}

/** A spreadsheet may have saved the id as `1234.00`, or have rounded it. */
function canvasIdIn({ file }: Sheet, { cells, line }: SheetRow, column: number): string | undefined {
  const cell = cells[column] ?? '';
  if (/^[A-Za-z\d]*$/.test(cell)) return cell.replace(/^0+(?=\d+$)/, '') || undefined;
  const id = parseWhole(cell);
  if (typeof id === 'string') throw tableError(file, line, `the ID ${quoted(cell)} ${id}`);
  return `${id}`;
}

function canvasRoster(sheet: Sheet, known: readonly Person[]): Roster | undefined {
  const [idColumn] = titledAs(sheet, ['id']);
  if (idColumn === undefined) return undefined;
  const [studentColumn] = titledAs(sheet, ['student']);
  const ids = new Set(known.flatMap(({ student }) => (student?.site === 'canvas' ? student.id : [])));
  const isGradebook = sheet.titles.some((title) => ASSIGNMENT_TITLE.test(title));
  const hasKnownId = sheet.rows.some(({ cells }) => ids.has(cells[idColumn]));
  const hasPointsRow = sheet.rows.some(({ cells }) => looseName(cells[studentColumn] ?? '') === 'pointspossible');
  if (!(isGradebook && (hasKnownId || hasPointsRow)) && !(studentColumn !== undefined && hasKnownId)) return undefined;
  const nameColumn = studentColumn ?? titledAs(sheet, NAME_TITLES)[0] ?? 0;
  const rows = sheet.rows.map((row) => ({
    row,
    name: row.cells[nameColumn] ?? '',
    id: canvasIdIn(sheet, row, idColumn),
  }));
  const people = rows.filter(({ name, id }) => id !== undefined || !['', 'pointspossible'].includes(looseName(name)));
  return { sheet, kind: 'canvas', people, keyColumns: [idColumn, nameColumn] };
}

/** The names are in the column, or the pair of first and last name, that names the most people in the results. */
function plainRoster(sheet: Sheet, known: readonly Person[]): Roster {
  const isKnown = isNameIn(known);
  const [[first], [last]] = [titledAs(sheet, FIRST_NAME_TITLES), titledAs(sheet, LAST_NAME_TITLES)];
  const singles = new Set([...titledAs(sheet, NAME_TITLES), ...sheet.titles.keys()]);
  const choices = [
    ...(first === undefined || last === undefined ? [] : [[last, first]]),
    ...[...singles].map((one) => [one]),
  ];
  const nameIn = ({ cells }: SheetRow, columns: number[]): string =>
    columns.flatMap((column) => cells[column] || []).join(', ');
  const counts = choices.map((columns) => sheet.rows.filter((row) => isKnown(nameIn(row, columns))).length);
  const most = counts.reduce((highest, count) => Math.max(highest, count), 0);
  const keyColumns = choices[counts.indexOf(most)];
  if (
    isKnown(nameIn(sheet.header, keyColumns)) &&
    !keyColumns.every((column) => USUAL_TITLES.includes(looseName(sheet.titles[column])))
  )
    throw tableError(sheet.file, sheet.header.line, 'the table needs a header above the names, such as Name,Grade');
  if (most === 0) {
    const some = known.slice(0, 3).map(({ name }) => quoted(name));
    throw new InputError(`${sheet.file}: no column holds the ids or names in the results, such as ${some.join(', ')}`);
  }
  const people = sheet.rows.map((row) => ({ row, name: nameIn(row, keyColumns) || `line ${row.line}` }));
  return { sheet, kind: 'plain', people, keyColumns };
}

/** `known` are the people in the results, by whom a table in another language is recognised. */
export function readRoster(file: string, known: readonly Person[]): Roster {
  const sheet = parseSheet(readBytes(file, MAX_ROSTER_MEGABYTES), file, USUAL_TITLES);
  if (sheet.rows.length === 0) throw new InputError(`${file}: the table has no rows below its header`);
  return moodleRoster(sheet, known) ?? canvasRoster(sheet, known) ?? plainRoster(sheet, known);
}
