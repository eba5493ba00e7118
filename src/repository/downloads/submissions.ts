import path from 'node:path';
import { archiveStem, isArchive } from '../archives/names.js';
import type { PassedOver } from '../archives/unpack.js';
import { isFile, isFolder, MEGABYTE, readStart } from '../files.js';
import { type DownloadItem, withoutResubmissionNumber } from './names.js';
import { type Student, studentKey } from './student.js';

/** All that one student handed in. */
export interface Submission {
  readonly student: Student;
  /** Each file or folder's name in the download, by the name that the student gave it. */
  readonly files: ReadonlyMap<string, string>;
  /** Why there is no program, when `files` is empty. */
  readonly problem?: string;
}

const NO_PROGRAM = {
  text: 'online text',
  link: 'a link',
  comment: 'a comment',
  feedback: "a teacher's feedback",
} as const;

/** A number that the student's other files mention, as in `weights-2.txt`, is the student's own. */
function originalName(folder: string, item: DownloadItem, items: readonly DownloadItem[]): string {
  const plain = item.student.site === 'canvas' ? withoutResubmissionNumber(item.ownName) : item.ownName;
  const mentionsIt = ({ name }: DownloadItem): boolean => {
    const file = path.join(folder, name);
    return name !== item.name && !isArchive(name) && isFile(file) && readStart(file, MEGABYTE).includes(item.ownName);
  };
  return plain === item.ownName || items.some(mentionsIt) ? item.ownName : plain;
}

function submissionOf(folder: string, items: readonly DownloadItem[], passedOver: PassedOver[]): Submission {
  const newestFirst = items.filter(({ kind }) => kind === 'file').sort((a, b) => b.upload - a.upload);
  const files = new Map<string, string>();
  for (const item of newestFirst) {
    const ownName = originalName(folder, item, newestFirst).replace(/^\.\.?$/, '_');
    const unpacked = archiveStem(item.name);
    if (files.has(ownName)) passedOver.push({ path: item.name, reason: `${files.get(ownName)} replaces it` });
    else if (unpacked !== item.name && isFolder(path.join(folder, unpacked)))
      passedOver.push({ path: item.name, reason: 'the folder of the same name is taken instead' });
    else files.set(ownName, item.name);
  }
  const others = items.flatMap(({ name, kind }) => (kind === 'file' ? [] : [{ name, what: NO_PROGRAM[kind] }]));
  if (files.size === 0) {
    const handedIn = [...new Set(others.map(({ what }) => what))].join(' and ');
    return { student: items[0].student, files, problem: `no file was handed in, only ${handedIn}` };
  }
  passedOver.push(...others.map(({ name, what }) => ({ path: name, reason: `it is ${what}, not a program` })));
  return { student: newestFirst[0].student, files };
}

/** Sorts a download's items by student. The paths of what is passed over are names in `folder`. */
export function submissionsAmong(
  folder: string,
  items: readonly DownloadItem[],
): { submissions: Submission[]; passedOver: PassedOver[] } {
  const passedOver: PassedOver[] = [];
  const byStudent = new Map<string, DownloadItem[]>();
  for (const item of items) {
    const key = studentKey(item.student);
    if (item.kind === 'feedback') passedOver.push({ path: item.name, reason: `it is ${NO_PROGRAM.feedback}` });
    else byStudent.set(key, [...(byStudent.get(key) ?? []), item]);
  }
  return { submissions: [...byStudent.values()].map((own) => submissionOf(folder, own, passedOver)), passedOver };
}
