import { type DownloadItem, studentOf } from '../downloads/item.js';
import type { Site } from './site.js';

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
  return { name, student, kind: 'file', ownName };
}

export const brightspace: Site = {
  name: 'Brightspace',
  download: { itemsAmong: (names) => names.flatMap((name) => parseItem(name) ?? []), ownFiles: ['index.html'] },
};
