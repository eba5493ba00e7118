import type { Sheet } from '../../repository/csv/sheet.js';
import type { Student } from '../../repository/student.js';
import { type DownloadItem, studentOf } from '../downloads/item.js';
import { idOn, type Roster } from '../rosters/roster.js';
import { cellIn, nameIn, namePairIn, titledAs, titledLike, titles } from '../rosters/titles.js';
import { namePart, type Site } from './site.js';

const ITEM = /^(.+?_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:\.txt|_(.+))$/s;

/** Both parts of `ASSIGNMENT_USERNAME` can hold underscores. The assignment is what all of them start with. */
function assignmentIn(starts: readonly string[]): string {
  const [first = ''] = starts;
  const choices = [...first.matchAll(/_(?!$)/g)].map(({ index }) => first.slice(0, index + 1));
  return choices.findLast((choice) => starts.every((start) => start.startsWith(choice))) ?? '';
}

function itemsAmong(names: readonly string[]): DownloadItem[] {
  const found = names.map((name) => ITEM.exec(name)).filter((parts) => parts !== null);
  const assignment = assignmentIn(found.map(([, start]) => start));
  return found.map(([name, start, day, time, ownName = '']) => {
    const username = start.slice(assignment.length);
    const student = { ...studentOf('blackboard', username, username), time: `${day}T${time.replaceAll('-', ':')}` };
    return { name, student, kind: ownName ? 'file' : 'receipt', ownName };
  });
}

/** A receipt starts with `Name: First Last (username)`, in the site's language. */
function readReceipt(text: string, { name }: DownloadItem): Pick<Student, 'id' | 'name'> | undefined {
  const [, fullName, id] = /^[^:\n]*:(.*)\(([^()]+)\)\s*$/.exec(text.split('\n', 1)[0].slice(0, 300)) ?? [];
  if (id === undefined || !name.includes(`_${id}_attempt_`)) return undefined;
  return { id, name: studentOf('blackboard', fullName, id).name };
}

/** `NAME [Total Pts: 10 Score] |664617`. A total, which the site computes, has `up to 10`. */
const COLUMN = /^(.*?)\s*(?:\[[^[\]:]*:\s*([^\d[\]]*)(\d[\d.,]*)[^[\]]*\])?\s*\|\s*\d+$/;

function readGradebook(sheet: Sheet): Roster | undefined {
  const columns = titledLike(sheet, COLUMN);
  const [username] = titledAs(
    sheet,
    titles("Username, Benutzername, Nombre de usuario, Nom d'utilisateur, Gebruikersnaam"),
  );
  if (columns.length === 0 || username === undefined) return undefined;
  const partsOf = (column: number): string[] => COLUMN.exec(sheet.titles[column]) ?? [];
  const isReadOnly = (column: number): boolean => Boolean(partsOf(column)[2]);
  const names = namePairIn(sheet);
  // A spreadsheet drops the zeros at the start of a username that is a number.
  const plain = (id: string | undefined): string | undefined => id?.toLowerCase().replace(/^0+(?=\d+$)/, '');
  return {
    sheet,
    kind: 'blackboard',
    site: 'blackboard',
    description: 'a Blackboard gradebook',
    people: sheet.rows.map((row) => {
      const id = cellIn(row, username);
      return { row, name: nameIn(row, names) || id, id: plain(id), otherNames: [id] };
    }),
    keyColumns: [username, ...names],
    gradeColumns: columns.filter((column) => !isReadOnly(column)),
    isBlind: names.length === 0,
    ungraded: /^(Needs (Grading|Marking)|In Progress)$/i,
    excused: /^Exempt(ed)?$/i,
    showsCommentsAsHtml: true,
    idOf: (person) => plain(idOn('blackboard')(person)),
    assignmentIn: (title) => COLUMN.exec(title)?.[1] ?? title,
    maximumOf: (column) => partsOf(column)[3],
    isReadOnly,
  };
}

export const blackboard: Site = {
  name: 'Blackboard',
  download: { itemsAmong, readReceipt },
  rosters: [readGradebook],
  pagePath: ({ name, id }) => `${namePart(name)} (${namePart(id)}).html`,
  uploadAdvice: 'Blackboard takes no files in bulk, so attach each page to its attempt.',
};
