import { SITES } from '../sites/index.js';
import type { DownloadItem } from './item.js';

const FORMATS = Object.values(SITES).flatMap(({ download }) => download ?? []);

/** One name alone, such as a sample of an archive's. */
export function parseItemName(name: string): DownloadItem | undefined {
  return FORMATS.flatMap((format) => format.itemsAmong([name]))[0];
}

function hasOneNameEach(items: readonly DownloadItem[]): boolean {
  const nameOf = new Map(items.map(({ student }) => [student.id, student.name]));
  return items.every(({ student }) => nameOf.get(student.id) === student.name);
}

/**
 * The items of a download among a folder's names. A loose form, which `ana_2024_05_bot.py` has too, counts only if at
 * least half of all names have it, and each id has one name.
 */
export function downloadItemsAmong(names: readonly string[]): DownloadItem[] {
  const byName = new Map<string, DownloadItem>();
  for (const format of FORMATS) {
    const items = format.itemsAmong(names.filter((name) => !byName.has(name)));
    if (format.isLoose && (items.length * 2 < names.length || !hasOneNameEach(items))) continue;
    for (const item of items) byName.set(item.name, item);
  }
  return names.flatMap((name) => byName.get(name) ?? []);
}
