import type { ClassResults } from '../../classroom/grading/contestants.js';
import { type FilledRoster, type FillRequest, fillRoster, WHY_KEPT } from '../../classroom/grading/fill.js';
import { type Grading, type GradingRequest, gradeClass } from '../../classroom/grading/grading.js';
import { histogramOf } from '../../classroom/grading/histogram.js';
import { readRecord } from '../../classroom/grading/record.js';
import { gradeText, intervalText, noteOn } from '../../classroom/grading/wording.js';
import { ColumnNeeded } from '../../classroom/rosters/columns.js';
import { InputError } from '../../engine/errors.js';
import { widthOf } from '../terminal/glyphs.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { TableColumn } from '../widgets/table.js';
import { bar, fit } from '../widgets/text.js';

export type GradeSettings = Omit<GradingRequest, 'roster'> & FillRequest & { readonly roster?: string };

/** What the settings would give, or why they give nothing. */
export type Preview =
  | { readonly grading: Grading; readonly filled: FilledRoster }
  | { readonly problem: string; readonly columns?: readonly string[] };

export interface StudentRow {
  readonly name: string;
  readonly grade?: string;
  readonly interval?: string;
  readonly note: string;
}

export const STUDENT_COLUMNS: readonly TableColumn<StudentRow>[] = [
  { title: 'Student', width: 20, cell: ({ name }) => name },
  { title: 'Grade', width: 9, align: 'right', cell: ({ grade = '' }) => styled(grade, Theme.strong) },
  { title: '95% interval', width: 14, cell: ({ interval = '' }) => styled(interval, Theme.muted) },
  { title: 'Note', cell: ({ note, grade }) => (grade === undefined ? styled(note, Theme.warning) : note) },
];

export function previewOf(results: ClassResults, settings: GradeSettings): Preview {
  const { roster } = settings;
  if (roster === undefined) return { problem: 'Choose the roster to see the grades.' };
  try {
    const grading = gradeClass(results, { ...settings, roster });
    return { grading, filled: fillRoster(grading, settings, readRecord(results.path)) };
  } catch (error) {
    if (error instanceof ColumnNeeded) return { problem: 'Choose the column to fill.', columns: error.choices };
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

/** Those who get no grade come first, since they may need the teacher. */
export function studentRows(
  { roster, undecided, onlyInRoster, onlyInResults }: Grading,
  { written, kept }: FilledRoster,
): StudentRow[] {
  return [
    ...undecided.map(({ name }) => ({ name, note: 'Undecided which program plays' })),
    ...kept.map(({ grade, cell, why }) => ({ name: grade.row.name, note: `${WHY_KEPT[why]}: ${cell || 'empty'}` })),
    ...onlyInResults.map(({ name }) => ({ name, note: 'Not in the roster' })),
    ...onlyInRoster.map(({ name }) => ({ name, note: 'No submission' })),
    ...written
      .toSorted((a, b) => b.grade - a.grade)
      .map((one) => ({
        name: one.row.name,
        grade: roster.words ? gradeText(roster, one.grade) : one.grade.toFixed(2),
        interval: intervalText(roster, one),
        note: noteOn(one),
      })),
  ];
}

// Not blessed-contrib's bar chart, whose bars are only background colour, and which rounds a lone student away.
export function histogramLines({ roster }: Grading, { written }: FilledRoster, width: number, height: number): Text[] {
  const bins = histogramOf(written, roster, height);
  const most = Math.max(...bins.map(({ count }) => count));
  const labelWidth = Math.min(width >> 1, Math.max(...bins.map(({ label }) => widthOf(label))));
  const barWidth = Math.max(1, width - labelWidth - `${most}`.length - 2);
  return bins.map(({ label, count }) => [
    ...fit(label, labelWidth, 'right'),
    styled(` ${`${count}`.padStart(`${most}`.length)} `, Theme.strong),
    ...bar(1, Math.ceil((barWidth * count) / most), Theme.accent),
  ]);
}
