import { InputError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import { type CellChange, withChanges } from '../../repository/csv/sheet.js';
import type { Contestant } from '../grading/contestants.js';
import type { Grading } from '../grading/grading.js';
import { feedbackColumnOf, gradeColumnOf, gradeWriter, maximumGradeOf, type RosterColumn } from './columns.js';

export interface FilledRoster {
  readonly content: Buffer;
  readonly column: RosterColumn;
  readonly warnings: readonly string[];
}

function feedbackFor({ standing, failure }: Contestant): string {
  if (failure || !standing) return `Your bot could not play: ${failure}`;
  const { rank, rating, interval, games, wins, faults } = standing;
  const record = [plural(games, 'game'), plural(wins, 'win'), `${faults} lost by a crash or a timeout`];
  return `Rank ${rank}, rating ${rating} (95% interval ${interval.join(' to ')}). ${record.join(', ')}.`;
}

function checkMaximum({ roster, grades }: Grading, column: RosterColumn): string[] {
  const maximum = maximumGradeOf(roster, column) ?? Infinity;
  const over = grades.find(({ grade }) => grade > maximum);
  if (!over) return [];
  const message = `${over.row.name} would get ${over.grade}, and the assignment's maximum is ${maximum}`;
  // Canvas takes more than the maximum as extra credit.
  if (roster.kind === 'canvas') return [message];
  throw new InputError(`${roster.sheet.file}: ${message}, so Moodle would refuse it; lower the --scale`);
}

/** The roster with its grades. `feedback` is a column's name, or true for the usual one; only its empty cells are filled. */
export function fillRoster(grading: Grading, options: { column?: string; feedback?: string | true }): FilledRoster {
  const { roster, grades } = grading;
  const column = gradeColumnOf(roster, options.column);
  const feedback =
    options.feedback === undefined
      ? undefined
      : feedbackColumnOf(roster, options.feedback === true ? undefined : options.feedback, column);
  const warnings = checkMaximum(grading, column);
  const write = gradeWriter(roster, column);
  const changes: CellChange[] = [];
  const { header, rows } = roster.sheet;
  const gradedRows = new Set(grades.map(({ row }) => row.row));
  for (const added of [column, feedback].flatMap((one) => (one?.isNew ? one : []))) {
    changes.push({ row: header, column: added.index, value: added.title });
    for (const row of rows) if (!gradedRows.has(row)) changes.push({ row, column: added.index, value: '' });
  }
  for (const { row: person, contestant, grade } of grades) {
    const { row, name } = person;
    const before = row.cells[column.index];
    if (before && Number(before.replace(',', '.')) !== grade)
      warnings.push(`${name} had ${before}, and now gets ${grade}`);
    changes.push({ row, column: column.index, value: write(grade) });
    if (!feedback) continue;
    // Moodle shows a comment as HTML, and a compiler's message quotes the student's code.
    const text = feedbackFor(contestant).replace(/[&<>]/g, (sign) =>
      roster.kind === 'moodle' ? `&#${sign.charCodeAt(0)};` : sign,
    );
    if (!row.cells[feedback.index]) changes.push({ row, column: feedback.index, value: text });
    else if (row.cells[feedback.index] !== text) warnings.push(`${name} already has feedback, which is kept`);
  }
  return { content: withChanges(roster.sheet, changes), column, warnings };
}
