import { looseName } from '../../repository/csv/header.js';
import type { Sheet, SheetRow } from '../../repository/csv/sheet.js';

// The titles that are known by heart. In other languages, a column is told by its cells or by --column.

export function titles(list: string): readonly string[] {
  return list.split(', ').map(looseName);
}

export const NAME_TITLES: readonly string[] = titles(
  'Full name, Name, Student, Student name, Bot, Vollständiger Name, Nom complet, Nombre completo, Nome completo',
);
const FIRST_NAME_TITLES = titles('First name, Given name, First, Vorname, Prénom, Nombre, Nome');
const LAST_NAME_TITLES = titles(
  'Last name, Surname, Family name, Last, Nachname, Nom de famille, Apellido(s), Sobrenome',
);
export const GRADE_TITLES: readonly string[] = titles('Grade, Mark, Bewertung, Calificación, Nota, Nilai');
export const MAXIMUM_TITLES: readonly string[] = titles('Maximum grade');
export const FEEDBACK_TITLES: readonly string[] = titles(
  'Feedback comments, Feedback, Feedback to Learner, Feedback to User, Feedback als Kommentar, ' +
    'Feedback par commentaires, Comentarios de retroalimentación',
);
export const TEAM_TITLES: readonly string[] = titles('Team, Team name, Équipe, Equipo, Equipe, Tim');
/** A group can be a team, or only those who share a lab. */
export const GROUP_TITLES: readonly string[] = titles('Group, Group name, Gruppe, Groupe, Grupo, Kelompok');
/** Any of these marks the header among the lines above and below it. */
export const USUAL_TITLES: readonly string[] = [
  ...titles('Identifier, ID, Username, OrgDefinedId, github_username'),
  ...NAME_TITLES,
  ...LAST_NAME_TITLES,
  ...GRADE_TITLES,
];

/** The columns with any of the `wanted` titles, in the order of those. */
export function titledAs(sheet: Sheet, wanted: readonly string[]): number[] {
  const loose = sheet.titles.map((title) => looseName(title).normalize('NFC'));
  return wanted.flatMap((title) => [...loose.keys()].filter((column) => loose[column] === title));
}

export function titledLike(sheet: Sheet, pattern: RegExp): number[] {
  return [...sheet.titles.keys()].filter((column) => pattern.test(sheet.titles[column]));
}

/** The columns of the last and the first name, or none. */
export function namePairIn(sheet: Sheet): number[] {
  const pair = [LAST_NAME_TITLES, FIRST_NAME_TITLES].flatMap((wanted) => titledAs(sheet, wanted).slice(0, 1));
  return pair.length === 2 ? pair : [];
}

export function cellIn({ cells }: SheetRow, column: number | undefined): string {
  return cells[column ?? -1] ?? '';
}

/** One cell, or `Last, First`. */
export function nameIn(row: SheetRow, columns: readonly number[]): string {
  return columns.flatMap((column) => cellIn(row, column) || []).join(', ');
}
