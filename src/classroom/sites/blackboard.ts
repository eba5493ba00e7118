import type { Student } from '../../repository/student.js';
import { type DownloadItem, studentOf } from '../downloads/item.js';
import type { Site } from './site.js';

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

export const blackboard: Site = { name: 'Blackboard', download: { itemsAmong, readReceipt } };
