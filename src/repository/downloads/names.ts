import { printable } from '../../engine/text.js';
import { type Student, studentKey } from './student.js';

/** A file or folder of a download, as its name describes it. */
export interface DownloadItem {
  /** Its name in the download. */
  readonly name: string;
  readonly student: Student;
  readonly kind: 'file' | 'text' | 'link' | 'comment' | 'feedback';
  /** What the student called it. Empty for Moodle's folder of all that they sent. */
  readonly ownName: string;
  /** Canvas numbers its uploads, so the higher is the newer. */
  readonly upload: number;
}

const MOODLE = /^(.*?)_(\d+)_assign(submission|feedback)_([a-z]+)(?:_(.*))?$/s;
const CANVAS = /^([^A-Z]+?)[_-](LATE_|late_)?(\d+)_(?:(\d+)_(.+)|(text|link)\.html)$/s;
const CANVAS_ANONYMOUS = /^(?:LATE_)?(anon)_(?:LATE_)?([A-Za-z\d]+)_(?:(\d+)_(.+)|(text|link)\.html)$/s;
const MOODLE_KINDS: Readonly<Record<string, DownloadItem['kind']>> = { file: 'file', comments: 'comment' };

function studentOf(site: Student['site'], name: string, id: string, late: boolean): Student {
  const shown = printable(name).normalize('NFC').trim();
  const isAnonymous = ['Participant', 'anon', ''].includes(shown);
  return { site, id, name: isAnonymous ? `${shown} ${id}`.trim() : shown, late };
}

function parseMoodleName(name: string): DownloadItem | undefined {
  const [, fullName, id, area, plugin, ownName = ''] = MOODLE.exec(name) ?? [];
  if (id === undefined) return undefined;
  const kind = area === 'feedback' ? 'feedback' : Object.hasOwn(MOODLE_KINDS, plugin) ? MOODLE_KINDS[plugin] : 'text';
  return { name, student: studentOf('moodle', fullName, id, false), kind, ownName, upload: 0 };
}

function parseCanvasName(name: string): DownloadItem | undefined {
  const anonymous = CANVAS_ANONYMOUS.exec(name)?.toSpliced(2, 0, /^(anon_)?LATE_/.test(name) ? 'LATE_' : '');
  const [, lastFirst, late, id, upload = '0', ownName = '', page] = anonymous ?? CANVAS.exec(name) ?? [];
  if (id === undefined) return undefined;
  const kind = page === 'text' || page === 'link' ? page : 'file';
  return { name, student: studentOf('canvas', lastFirst, id, Boolean(late)), kind, ownName, upload: Number(upload) };
}

export function parseItemName(name: string): DownloadItem | undefined {
  return parseMoodleName(name) ?? parseCanvasName(name);
}

/**
 * The items of a download among a folder's names. Plain names can look like Canvas's (`ana_2024_05_bot.py`), so those
 * count only if they are at least half of all, and each id has one name.
 */
export function downloadItemsAmong(names: readonly string[]): DownloadItem[] {
  const items = names.flatMap((name) => parseItemName(name) ?? []);
  const fromCanvas = items.map(({ student }) => student).filter(({ site }) => site === 'canvas');
  const nameOf = new Map(fromCanvas.map((student) => [studentKey(student), student.name]));
  const isCanvas =
    fromCanvas.length * 2 >= names.length &&
    fromCanvas.every((student) => nameOf.get(studentKey(student)) === student.name);
  return items.filter(({ student }) => student.site === 'moodle' || isCanvas);
}

/** Canvas calls a file that is handed in again `Bot-1.java`, then `Bot-2.java`. */
export function withoutResubmissionNumber(name: string): string {
  return name.replace(/(?<=.)-\d{1,2}(?=(\.tar)?\.[^.]+$|$)/, '');
}
