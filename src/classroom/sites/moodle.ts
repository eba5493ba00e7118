import { type DownloadItem, studentOf } from '../downloads/item.js';
import type { Site } from './site.js';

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

export const moodle: Site = { name: 'Moodle', download: { itemsAmong } };
