import { looseName } from '../../repository/csv/header.js';
import type { Sheet } from '../../repository/csv/sheet.js';

// The titles that are known by heart. In other languages, a column is told by its cells or by --column.

function titles(list: string): readonly string[] {
  return list.split(', ').map(looseName);
}

export const NAME_TITLES: readonly string[] = titles(
  'Full name, Name, Student, Student name, Bot, Vollständiger Name, Nom complet, Nombre completo, Nome completo',
);
export const FIRST_NAME_TITLES: readonly string[] = titles('First name, Given name, First');
export const LAST_NAME_TITLES: readonly string[] = titles('Last name, Surname, Family name, Last');
export const GRADE_TITLES: readonly string[] = titles('Grade, Mark, Bewertung, Calificación, Nota, Nilai');
const MAXIMUM_TITLES: readonly string[] = titles('Maximum grade');
export const FEEDBACK_TITLES: readonly string[] = titles(
  'Feedback comments, Feedback, Feedback als Kommentar, Feedback par commentaires, Comentarios de retroalimentación',
);
/** Any of these marks the header among the lines above and below it. */
export const USUAL_TITLES: readonly string[] = [
  ...titles('Identifier, ID'),
  ...NAME_TITLES,
  ...LAST_NAME_TITLES,
  ...GRADE_TITLES,
];

/** Canvas ends an assignment's title with its id. */
export const ASSIGNMENT_TITLE: RegExp = /[\s_]*[(（]\d+[)）]$/;
export const POINTS: RegExp = /^\d+([.,]\d+)?$/;

/** The columns with any of the `wanted` titles, in the order of those. */
export function titledAs(sheet: Sheet, wanted: readonly string[]): number[] {
  const loose = sheet.titles.map((title) => looseName(title).normalize('NFC'));
  return wanted.flatMap((title) => [...loose.keys()].filter((column) => loose[column] === title));
}

/** In every language, Moodle's maximum is the same number in every row, and the grade stands just before it. */
export function maximumColumnIn(sheet: Sheet): number | undefined {
  const { rows } = sheet;
  const isMaximum = (column: number): boolean =>
    column > 2 &&
    POINTS.test(rows[0].cells[column] ?? '') &&
    rows.every(({ cells }) => cells[column] === rows[0].cells[column] && POINTS.test(cells[column - 1] || '0'));
  return titledAs(sheet, MAXIMUM_TITLES)[0] ?? [...sheet.titles.keys()].findLast(isMaximum);
}
