import { InputError } from '../../engine/errors.js';
import { parseSheet, type Sheet } from '../../repository/csv/sheet.js';
import { readBytes } from '../../repository/files.js';
import { SITES } from '../sites/index.js';
import { plainRoster } from './plain.js';
import type { Person, Roster } from './roster.js';
import { USUAL_TITLES } from './titles.js';

export const MAX_ROSTER_MEGABYTES = 16;

export function readSheet(
  file: string,
  encoding: string | undefined,
  usualTitles: readonly string[] = USUAL_TITLES,
): Sheet {
  const sheet = parseSheet(readBytes(file, MAX_ROSTER_MEGABYTES), file, usualTitles, encoding);
  if (sheet.rows.length === 0) throw new InputError(`${file}: the table has no rows below its header`);
  return sheet;
}

export function rosterOf(sheet: Sheet, known: readonly Person[]): Roster {
  for (const read of Object.values(SITES).flatMap(({ rosters }) => rosters)) {
    const roster = read(sheet, known);
    if (roster) return roster;
  }
  return plainRoster(sheet, known);
}
