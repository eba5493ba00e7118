import type { Sheet, SheetRow } from '../../repository/csv/sheet.js';
import type { Student } from '../../repository/student.js';
import { type DownloadItem, studentOf } from '../downloads/item.js';
import { personFinder } from '../rosters/names.js';
import { idOn, type Person, type Roster } from '../rosters/roster.js';
import {
  cellIn,
  GRADE_TITLES,
  GROUP_TITLES,
  MAXIMUM_TITLES,
  NAME_TITLES,
  nameIn,
  namePairIn,
  titledAs,
  titledLike,
  titles,
} from '../rosters/titles.js';
import { namePart, type Site } from './site.js';

const ITEM = /^(.*?)(?:_(\d+))?_assign(submission|feedback)_([a-z]+)(?:_(.*))?$/s;
/** Those who are in no group share a folder without a number. Moodle's own id for them is 0. */
const DEFAULT_GROUP = '0';

function parseItem(name: string): DownloadItem | undefined {
  const [, fullName, id = DEFAULT_GROUP, area, plugin, ownName = ''] = ITEM.exec(name) ?? [];
  if (area === undefined) return undefined;
  const kind = area === 'feedback' ? area : plugin === 'file' ? plugin : plugin === 'comments' ? 'comment' : 'text';
  return { name, student: studentOf('moodle', fullName, id, fullName === 'Participant'), kind, ownName };
}

function itemsAmong(names: readonly string[]): DownloadItem[] {
  const items = names.flatMap((name) => parseItem(name) ?? []);
  const isGroupWork = items.some(({ student }) => student.id === DEFAULT_GROUP);
  return isGroupWork ? items.map((item) => ({ ...item, student: { ...item.student, isGroup: true } })) : items;
}

/** "Participant 123", in the site's language. */
const PARTICIPANT = /^(\p{L}\D*?)\s*(\d+)$/u;
const POINTS = /^\d+([.,]\d+)?$/;
const ENGLISH_STATUS = /^(Submitted|No submission|Draft|Reopened|No attempt)/i;
const NO = /^(no|nein|non|não|nee|nej|nei|ne|nie|ei|нет|tidak|hayır|いいえ|否|false)$/i;

/** In every language, the maximum or else the scale is the same in every row, and the grade stands just before it. */
function limitColumnIn(sheet: Sheet): number | undefined {
  const { rows } = sheet;
  const isLimit = (column: number): boolean => {
    const limit = cellIn(rows[0], column);
    const isGrade = (cell: string): boolean => (POINTS.test(limit) ? POINTS.test(cell) : wordsIn(limit).includes(cell));
    return (
      column > 2 &&
      (POINTS.test(limit) || wordsIn(limit).length > 1) &&
      rows.every(
        (row) => cellIn(row, column) === limit && (!cellIn(row, column - 1) || isGrade(cellIn(row, column - 1))),
      )
    );
  };
  return titledAs(sheet, [...MAXIMUM_TITLES, 'scale'])[0] ?? [...sheet.titles.keys()].findLast(isLimit);
}

function wordsIn(scale: string): string[] {
  return scale
    .split(/[\r\n]+/)
    .map((word) => word.trim())
    .filter(Boolean);
}

function participantIn(row: SheetRow, column: number): string[] {
  return PARTICIPANT.exec(cellIn(row, column)) ?? [];
}

function idColumnIn(sheet: Sheet, known: readonly Person[]): number {
  const ids = new Set(known.map(idOn('moodle')));
  return sheet.titles.findIndex((title, column) => {
    const found = sheet.rows.map((row) => participantIn(row, column)).filter((parts) => parts.length > 0);
    if (found.length * 2 < sheet.rows.length || new Set(found.map(([, word]) => word.toLowerCase())).size !== 1)
      return false;
    const hasKnownId = found.some(([, , id]) => ids.has(id));
    if (/^(particip|teilnehm)/i.test(found[0][1])) return hasKnownId || /^(identif|id$)/i.test(title);
    // In another language it takes more, since "student-7" in a plain table need not have the id 7.
    return (
      column === 0 && limitColumnIn(sheet) !== undefined && (hasKnownId || groupColumnIn(sheet, known) !== undefined)
    );
  });
}

/** The name comes second, unless marking is blind. */
function nameColumnIn(sheet: Sheet, known: readonly Person[]): number | undefined {
  const names = new Set(sheet.rows.map((row) => cellIn(row, 1)).filter((cell) => /\p{L}/u.test(cell)));
  const find = personFinder(known);
  return titledAs(sheet, NAME_TITLES)[0] ?? ([...names].some((name) => find(name).length > 0) ? 1 : undefined);
}

/** Only group work has it. In an unknown language, it is the one after the status that holds the bots' names. */
function groupColumnIn(sheet: Sheet, known: readonly Person[]): number | undefined {
  const find = personFinder(known);
  const namesBots = (column: number): boolean =>
    column > 1 && sheet.rows.some((row) => /\p{L}/u.test(cellIn(row, column)) && find(cellIn(row, column)).length > 0);
  const isKnownLanguage = titledAs(sheet, NAME_TITLES).length > 0;
  return titledAs(sheet, GROUP_TITLES)[0] ?? (isKnownLanguage ? undefined : [...sheet.titles.keys()].find(namesBots));
}

function readWorksheet(sheet: Sheet, known: readonly Person[]): Roster | undefined {
  const idColumn = idColumnIn(sheet, known);
  if (idColumn < 0) return undefined;
  const [nameColumn, limitColumn] = [nameColumnIn(sheet, known), limitColumnIn(sheet)];
  const [status] = titledAs(sheet, ['status']);
  const [changeable] = titledAs(sheet, titles('Grade can be changed'));
  const isEnglish = titledAs(sheet, ['identifier']).length > 0;
  const lockColumn = changeable ?? (isEnglish || limitColumn === undefined ? undefined : limitColumn + 1);
  const people = sheet.rows.map((row) => ({
    row,
    name: cellIn(row, nameColumn) || cellIn(row, idColumn) || `line ${row.line}`,
    id: participantIn(row, idColumn)[2],
    otherNames: [cellIn(row, idColumn)],
    isLate: /\blate\b/i.test(cellIn(row, status)),
    isDraft: /^Draft\b/i.test(cellIn(row, status)),
    hasHandedIn: /^Submitted\b/i.test(cellIn(row, status)),
    isLocked: NO.test(cellIn(row, lockColumn)),
  }));
  const statuses = sheet.rows.map((row) => cellIn(row, status)).filter(Boolean);
  const isReadable = statuses.length === 0 ? isEnglish : statuses.some((cell) => ENGLISH_STATUS.test(cell));
  const limit = cellIn(sheet.rows[0], limitColumn);
  const hasScale = wordsIn(limit).length > 1 || titledAs(sheet, ['scale']).length > 0;
  const titled = titledAs(sheet, GRADE_TITLES);
  return {
    sheet,
    kind: 'moodle',
    site: 'moodle',
    description: 'a Moodle worksheet',
    people,
    keyColumns: [idColumn, nameColumn ?? idColumn],
    gradeColumns: titled.length > 0 || limitColumn === undefined ? titled : [limitColumn - 1],
    isBlind: nameColumn === undefined,
    teamColumn: groupColumnIn(sheet, known),
    hasGroupIds: true,
    words: hasScale ? wordsIn(limit) : undefined,
    showsCommentsAsHtml: true,
    notes: isReadable ? [] : ["the worksheet's status is not in English, so late work and drafts are not seen"],
    idOf: idOn('moodle'),
    maximumOf: () => (hasScale ? undefined : limit),
  };
}

/** `Assignment: NAME (Real)`, in the site's language. */
const GRADE_ITEM = /^[^:：]+[:：] ?(.+?) ?[(（][^()\d]+[)）]$/;

function readGradebook(sheet: Sheet): Roster | undefined {
  const keyColumns = namePairIn(sheet);
  const items = titledLike(sheet, GRADE_ITEM);
  if (keyColumns.length === 0 || items.length + titledLike(sheet, /^Last downloaded from|\(Real\)$/i).length === 0)
    return undefined;
  const likeliest = [
    titledLike(sheet, /^Assignment.*[(（]Real[)）]$/i),
    titledLike(sheet, /^(?!.* total \().*\(Real\)$/i),
  ];
  return {
    sheet,
    kind: 'moodle-gradebook',
    description: "Moodle's gradebook",
    people: sheet.rows.map((row) => ({ row, name: nameIn(row, keyColumns) || `line ${row.line}` })),
    keyColumns,
    gradeColumns: likeliest.find(({ length }) => length > 0) ?? items,
    ungraded: /^-$/,
    showsCommentsAsHtml: true,
    assignmentIn: (title) => GRADE_ITEM.exec(title)?.[1] ?? title.replace(/ \([^()]+\)$/, ''),
    isReadOnly: (column) => /^(ID number|Institution|Department|Course total .*)$/i.test(sheet.titles[column]),
  };
}

/** For group work the upload reads the number as a group's, as the download wrote it. The default group has none. */
function pagePath({ name, id }: Student): string | undefined {
  return id === DEFAULT_GROUP ? undefined : `${namePart(name)}_${id}_assignsubmission_file/report.html`;
}

export const moodle: Site = {
  name: 'Moodle',
  download: { itemsAmong },
  rosters: [readWorksheet, readGradebook],
  pagePath,
  uploadAdvice: 'In Moodle, choose "Upload multiple feedback files in a zip".',
};
