import { type DownloadItem, studentOf } from '../downloads/item.js';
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

export const canvas: Site = {
  name: 'Canvas',
  download: { itemsAmong, isLoose: true, firstName: (ownName) => ownName.replace(RESUBMISSION, '') },
};
