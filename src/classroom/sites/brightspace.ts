import { InputError } from '../../engine/errors.js';
import type { Sheet } from '../../repository/csv/sheet.js';
import type { Student } from '../../repository/student.js';
import { type DownloadItem, studentOf } from '../downloads/item.js';
import type { Person, Roster } from '../rosters/roster.js';
import { cellIn, nameIn, namePairIn, titledAs, titledLike, titles } from '../rosters/titles.js';
import { namePart, type Site } from './site.js';

const ITEM = /^(\d+)-(\d+) - (.+?) ?- ([^-]*\b\d{4},? \d{1,2}[_:]?\d\d(?: ?[AP]M)?)(?: - (.+))?$/is;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** `Dec 5, 2024 1149 AM` or `5 December 2024 2349`. Nothing for a month that is not English. */
function parseTime(text: string): string | undefined {
  const [, date, year, hour, minute, half] = /^(.*)(\d{4}),? (\d{1,2})[_:]?(\d\d) ?([AP]M)?$/i.exec(text) ?? [];
  const month = MONTHS.findIndex((name) => date.toLowerCase().includes(name));
  const day = /\d+/.exec(date)?.[0];
  if (month < 0 || day === undefined) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : Number(hour);
  return new Date(Date.UTC(Number(year), month, Number(day), hours, Number(minute))).toISOString().slice(0, 19);
}

function parseItem(name: string): DownloadItem | undefined {
  const [, id, itemId, fullName, when, ownName = ''] = ITEM.exec(name) ?? [];
  if (id === undefined) return undefined;
  const time = parseTime(when);
  const student = { ...studentOf('brightspace', fullName, id), itemId, ...(time && { time }) };
  // Attempts that cannot be put in order all stay, each under its date, so that the teacher is asked.
  return { name, student, kind: 'file', ownName: time ? ownName : [when, ownName].filter(Boolean).join('/') };
}

/** `NAME Points Grade <Numeric MaxPoints:100 Weight:10>`. */
const COLUMN = /^(.*?)\s*Points Grade(?:\s*<.*>)?$/i;

/** The id in the download is not in the gradebook, so rows are matched by name. */
function readGradebook(sheet: Sheet, known: readonly Person[]): Roster | undefined {
  const [end] = titledAs(sheet, titles('End-of-Line Indicator'));
  if (end === undefined) return undefined;
  const [names, ids] = [namePairIn(sheet), titledAs(sheet, titles('Username, OrgDefinedId'))];
  if (names.length === 0 && known.some(({ student }) => student?.site === 'brightspace'))
    throw new InputError(`${sheet.file}: it has no names; export it again with "Last Name" and "First Name"`);
  return {
    sheet,
    kind: 'brightspace',
    description: 'a Brightspace gradebook',
    people: sheet.rows.map((row) => {
      const otherNames = ids.map((column) => cellIn(row, column).replace(/^#/, ''));
      return { row, name: nameIn(row, names) || otherNames[0] || `line ${row.line}`, otherNames };
    }),
    keyColumns: [...ids, ...names, end],
    gradeColumns: titledLike(sheet, COLUMN),
    excused: /^Exempt$/i,
    assignmentIn: (title) => COLUMN.exec(title)?.[1] ?? title,
    maximumOf: (column) => /[<\s]MaxPoints:\s*([\d.,]+)/i.exec(sheet.titles[column])?.[1],
  };
}

function pagePath({ name, id, itemId }: Student): string | undefined {
  return itemId && `${id}-${itemId} - ${namePart(name)} - report.html`;
}

export const brightspace: Site = {
  name: 'Brightspace',
  rosters: [readGradebook],
  pagePath,
  uploadAdvice: 'In Brightspace, choose "Add Feedback Files".',
  download: { itemsAmong: (names) => names.flatMap((name) => parseItem(name) ?? []), ownFiles: ['index.html'] },
};
