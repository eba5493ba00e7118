import { SITTER, WANDERER } from './contest.js';
import { zipOf } from './zip.js';

export const WORKSHEET_TITLES =
  'Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)","Feedback comments"';

/** Moodle's grading worksheet, for names by id. */
export function worksheetOf(names: Record<number, string>) {
  const rows = Object.entries(names).map(([id, name]) => `"Participant ${id}","${name}",Submitted,,100.00,Yes,-,\n`);
  return `\ufeff${WORKSHEET_TITLES}\n${rows.join('')}`;
}

/** What the teacher's guide works on. Every bot in it passes `check`. */
export function manualFiles() {
  return {
    'download.zip': zipOf({
      'student-1_1_assignsubmission_file/run.sh': SITTER,
      'student-2_2_assignsubmission_file/bot.zip': zipOf({ 'bot/run.sh': WANDERER }),
    }),
    'later.zip': zipOf({ 'student-3_3_assignsubmission_file/run.sh': WANDERER }),
    'worksheet.csv': worksheetOf({ 1: 'student-1', 2: 'student-2', 3: 'student-3', 4: 'student-4' }),
  };
}
