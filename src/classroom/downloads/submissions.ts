import path from 'node:path';
import { archiveStem, isArchive } from '../../repository/archives/names.js';
import type { SkippedFile } from '../../repository/archives/unpack.js';
import { decodeText } from '../../repository/encoding.js';
import { isFile, isFolder, MEGABYTE, readStart } from '../../repository/files.js';
import { compareAttempts, type Student, studentKey } from '../../repository/student.js';
import { SITES } from '../sites/index.js';
import type { DownloadItem } from './item.js';
import { downloadItemsAmong } from './names.js';

/** All that one student handed in. */
export interface Submission {
  readonly student: Student;
  /** Each file or folder's name in the download, by the name that the student gave it; '' for a folder of them all. */
  readonly files: ReadonlyMap<string, string>;
  /** Why there is no program, when `files` is empty. */
  readonly problem?: string;
}

export interface Download {
  readonly submissions: Submission[];
  /** Their paths are names in the download's folder. */
  readonly skipped: SkippedFile[];
  /** The names that no site gave, such as a file that the teacher added. */
  readonly others: string[];
}

const NO_PROGRAM = {
  text: 'online text',
  link: 'a link',
  comment: 'a comment',
  receipt: "the site's receipt",
  feedback: "a teacher's feedback",
} as const;

function startOf(folder: string, { name }: DownloadItem): Buffer {
  const file = path.join(folder, name);
  return !isArchive(name) && isFile(file) ? readStart(file, MEGABYTE) : Buffer.alloc(0);
}

/** A number that the student's other files mention, as in `weights-2.txt`, is the student's own. */
function originalName(folder: string, item: DownloadItem, items: readonly DownloadItem[]): string {
  const plain = SITES[item.student.site].download?.firstName?.(item.ownName) ?? item.ownName;
  const mentionsIt = (other: DownloadItem): boolean => other !== item && startOf(folder, other).includes(item.ownName);
  return plain === item.ownName || items.some(mentionsIt) ? item.ownName : plain;
}

function studentIn(folder: string, newest: DownloadItem, items: readonly DownloadItem[]): Student {
  const receipt = items.find(({ kind }) => kind === 'receipt');
  const { readReceipt } = SITES[newest.student.site].download ?? {};
  return { ...newest.student, ...(receipt && readReceipt?.(decodeText(startOf(folder, receipt)), receipt)) };
}

function submissionOf(folder: string, items: readonly DownloadItem[], skipped: SkippedFile[]): Submission {
  const newestFirst = items.filter(({ kind }) => kind === 'file').sort((a, b) => compareAttempts(b.student, a.student));
  const student = studentIn(folder, newestFirst[0] ?? items[0], items);
  const files = new Map<string, string>();
  for (const item of newestFirst) {
    const ownName = originalName(folder, item, newestFirst).replace(/^\.\.?$/, '_');
    const unpacked = archiveStem(item.name);
    if (item.student.time !== student.time) skipped.push({ path: item.name, reason: 'a later attempt replaces it' });
    else if (files.has(ownName)) skipped.push({ path: item.name, reason: `${files.get(ownName)} replaces it` });
    else if (unpacked !== item.name && isFolder(path.join(folder, unpacked)))
      skipped.push({ path: item.name, reason: 'the folder of the same name is taken instead' });
    else files.set(ownName, item.name);
  }
  const others = items.flatMap(({ name, kind }) => (kind === 'file' ? [] : [{ name, what: NO_PROGRAM[kind] }]));
  if (files.size === 0) {
    const handedIn = [...new Set(others.map(({ what }) => what))].join(' and ');
    return { student, files, problem: `no file was handed in, only ${handedIn}` };
  }
  skipped.push(...others.map(({ name, what }) => ({ path: name, reason: `it is ${what}, not a program` })));
  return { student, files };
}

/** Sorts `names`, which are in `folder`, by student. Each ends up in a submission, as skipped or among the others. */
export function readDownload(folder: string, names: readonly string[]): Download {
  const items = downloadItemsAmong(names);
  const skipped: SkippedFile[] = [];
  const byStudent = new Map<string, DownloadItem[]>();
  for (const item of items) {
    const key = studentKey(item.student);
    if (item.kind === 'feedback') skipped.push({ path: item.name, reason: `it is ${NO_PROGRAM.feedback}` });
    else byStudent.set(key, [...(byStudent.get(key) ?? []), item]);
  }
  const sitesOwn = new Set(items.flatMap(({ student }) => SITES[student.site].download?.ownFiles ?? []));
  for (const name of names) if (sitesOwn.has(name)) skipped.push({ path: name, reason: 'the site added it' });
  const itemNames = new Set(items.map(({ name }) => name));
  return {
    submissions: [...byStudent.values()].map((own) => submissionOf(folder, own, skipped)),
    skipped,
    others: names.filter((name) => !itemNames.has(name) && !sitesOwn.has(name)),
  };
}
