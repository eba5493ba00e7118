import { quoted } from '../../engine/text.js';
import { parseWhole } from '../../repository/csv/cells.js';
import { looseName, tableError } from '../../repository/csv/header.js';
import type { Sheet, SheetRow } from '../../repository/csv/sheet.js';
import type { Student } from '../../repository/student.js';
import { type DownloadItem, studentOf } from '../downloads/item.js';
import { idOn, type Person, type Roster } from '../rosters/roster.js';
import {
  cellIn,
  GRADE_TITLES,
  NAME_TITLES,
  nameIn,
  namePairIn,
  titledAs,
  titledLike,
  titles,
} from '../rosters/titles.js';
import type { Site } from './site.js';

const IDS_AND_FILE = String.raw`_(?:(?<itemId>\d+)_(?<ownName>.+)|(?<page>text|link)\.html)$`;
const ANONYMOUS = new RegExp(`^(?:LATE_)?(?<who>anon)_(?:LATE_)?(?<id>[A-Za-z\\d]+)${IDS_AND_FILE}`, 's');
const NAMED = new RegExp(`^(?:(?<who>[^A-Z]*?)[_-]|(?=LATE_))(?<late>LATE_|late_)?(?<id>\\d+)${IDS_AND_FILE}`, 's');
const NUMBERED = new RegExp(`^(?<who>(?:[^A-Z]*?[_-])?\\d+)_(?<id>\\d+)${IDS_AND_FILE}`, 's');
/** A file that is handed in again is `Bot-1.java` up to `Bot-7.java`, and then has a UUID. */
const RESUBMISSION = /(?<=.)-(\d{1,2}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.tar)?\.[^.]+$|$)/;

function parseItem(name: string, form: RegExp): DownloadItem | undefined {
  const { who = '', late, id, itemId, ownName = '', page } = form.exec(name)?.groups ?? {};
  if (id === undefined) return undefined;
  const student = {
    ...studentOf('canvas', who, id, who === 'anon'),
    late: Boolean(late) || /^(anon_)?LATE_/.test(name),
    ...(itemId && { itemId }),
  };
  return { name, student, kind: page === 'text' || page === 'link' ? page : 'file', ownName };
}

/** `team_1_21_501_Bot.java` is the group team_1's file 501, or else user 1's file 21, called `501_Bot.java`. */
function readingsOf(name: string): DownloadItem[] {
  const anonymous = parseItem(name, ANONYMOUS);
  const first = anonymous ?? parseItem(name, NAMED);
  if (!first) return [];
  const second = anonymous || first.student.late ? undefined : parseItem(name, NUMBERED);
  return second?.student.id === first.student.itemId && second ? [first, second] : [first];
}

function itemsAmong(names: readonly string[]): DownloadItem[] {
  const readings = names.map(readingsOf).filter(({ length }) => length > 0);
  const fileId = ({ student }: DownloadItem): number => Number(student.itemId);
  const sure = readings.flatMap(([item, other]) => (other || !item.student.itemId ? [] : fileId(item)));
  const typical = sure.sort((a, b) => a - b)[sure.length >> 1];
  const distance = (item: DownloadItem): number => Math.abs(Math.log(fileId(item) / typical));
  const isNumbered = (user: DownloadItem, group: DownloadItem): boolean => {
    if (group.kind !== 'file') return true;
    // The files of one assignment were uploaded at about one time, so their ids are close.
    if (typical !== undefined) return distance(group) < distance(user);
    const { id, name } = user.student;
    const hasNamesake = readings.some(([{ student }]) => student.name === name && student.id !== id);
    return hasNamesake || (id.length <= 2 && fileId(group) > fileId(user));
  };
  return readings.map(([user, group]) => (group && isNumbered(user, group) ? group : user));
}

/** An assignment's title ends with its id. */
const ASSIGNMENT_ID = /[\s_]*[(（]\d+[)）]$/;

/** A spreadsheet may have saved the id as `1234.00`, or have rounded it. */
function idIn({ file }: Sheet, row: SheetRow, column: number): string | undefined {
  const cell = cellIn(row, column);
  if (/^[A-Za-z\d]*$/.test(cell)) return cell.replace(/^0+(?=\d+$)/, '') || undefined;
  const id = parseWhole(cell);
  if (typeof id === 'string') throw tableError(file, row.line, `the ID ${quoted(cell)} ${id}`);
  return `${id}`;
}

function readGradebook(sheet: Sheet, known: readonly Person[]): Roster | undefined {
  const [idColumn] = titledAs(sheet, ['id']);
  if (idColumn === undefined) return undefined;
  const [studentColumn] = titledAs(sheet, ['student']);
  const ids = new Set(known.map(idOn('canvas')));
  const assignments = titledLike(sheet, ASSIGNMENT_ID);
  const hasKnownId = sheet.rows.some((row) => ids.has(cellIn(row, idColumn)));
  const isPointsRow = ({ cells }: SheetRow): boolean => cells.some((cell) => looseName(cell) === 'pointspossible');
  const isGradebook = assignments.length > 0 && (hasKnownId || sheet.rows.some(isPointsRow));
  if (!isGradebook && !(studentColumn !== undefined && hasKnownId)) return undefined;
  const nameColumns = [titledAs(sheet, ['student', ...NAME_TITLES]).slice(0, 1), namePairIn(sheet)].find(
    ({ length }) => length > 0,
  ) ?? [0];
  const logins = titledAs(sheet, titles('SIS Login ID, SIS User ID'));
  const rows = sheet.rows.map((row) => ({
    row,
    name: nameIn(row, nameColumns),
    id: idIn(sheet, row, idColumn),
    otherNames: logins.flatMap((column) => cellIn(row, column) || []),
  }));
  // The rows without an id give each column's points, or "(read only)".
  const underTitle = (column: number): string =>
    rows
      .map(({ row, id }) => (id === undefined ? cellIn(row, column) : ''))
      .find((cell) => /^(\d[\d.,]*|\(.+\))$/.test(cell)) ?? '';
  return {
    sheet,
    kind: 'canvas',
    site: 'canvas',
    description: 'a Canvas gradebook',
    people: rows.filter(({ row, name, id }) => id !== undefined || (name !== '' && !isPointsRow(row))),
    keyColumns: [idColumn, ...nameColumns],
    gradeColumns: assignments.length > 0 ? assignments : titledAs(sheet, GRADE_TITLES),
    isBlind: nameColumns.includes(idColumn),
    excused: /^EX$/i,
    idOf: idOn('canvas'),
    assignmentIn: (title) => title.replace(ASSIGNMENT_ID, ''),
    maximumOf: underTitle,
    isReadOnly: (column) => underTitle(column).startsWith('('),
  };
}

/** The upload takes the first two parts that are numbers as the ids. */
function pagePath({ name, id, itemId }: Student): string | undefined {
  const start = name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .slice(0, 80)
    .replace(/^\d*$/, 'student$&');
  return itemId && `${start}_${id}_${itemId}_report.html`;
}

export const canvas: Site = {
  name: 'Canvas',
  rosters: [readGradebook],
  pagePath,
  uploadAdvice: 'In Canvas, choose "Re-Upload Submissions".',
  download: { itemsAmong, isLoose: true, firstName: (ownName) => ownName.replace(RESUBMISSION, '') },
};
