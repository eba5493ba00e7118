import { type Command, InvalidArgumentError } from 'commander';
import { readClassResults } from '../../classroom/grading/contestants.js';
import { describeKept, type FilledRoster, type FillRequest, fillRoster } from '../../classroom/grading/fill.js';
import {
  type Grade,
  type Grading,
  type GradingRequest,
  gradeClass,
  parsePercent,
} from '../../classroom/grading/grading.js';
import { readRecord } from '../../classroom/grading/record.js';
import { describeGrading, gradeText, intervalText, listUngraded, noteOn } from '../../classroom/grading/wording.js';
import { writeGrades } from '../../classroom/grading/write.js';
import type { Roster } from '../../classroom/rosters/roster.js';
import { plural, quoted } from '../../engine/text.js';
import { addExamples, jsonOption } from '../options.js';
import { printJson, printLines, printNote } from '../output/output.js';
import { printTable } from '../output/table.js';

interface GradeFlags extends GradingRequest, FillRequest {
  out?: string;
  json?: boolean;
}

function percentOption(text: string): number {
  const percent = parsePercent(text);
  if (percent !== undefined) return percent;
  throw new InvalidArgumentError('It must be a number from 0 to 100.');
}

function printGrading(grading: Grading, { column, written, kept }: FilledRoster, out: string | undefined): void {
  const { roster } = grading;
  const rowOf = (one: Grade): string[] => [
    one.row.name,
    one.contestant.name,
    one.rating?.toFixed(2) ?? '',
    roster.words ? gradeText(roster, one.grade) : one.grade.toFixed(2),
    intervalText(roster, one),
    noteOn(one),
  ];
  printLines(describeGrading(grading));
  printTable(
    [['Student', 'Bot', 'Rating', 'Grade', '95% interval', 'Note'], ...written.map(rowOf)],
    [false, false, true, true],
  );
  const what = `${plural(written.length, 'grade')} for the ${column.isNew ? 'new ' : ''}column ${quoted(column.title)}`;
  printLines([
    ...kept.map((one) => describeKept(roster, one)),
    ...listUngraded(grading),
    out === undefined ? `${what}. Nothing was written: add --out FILE.` : `Wrote ${what} to ${out}`,
  ]);
}

function gradeJson({ words }: Roster, one: Grade): object {
  const { row, contestant, rating } = one;
  const shown = (grade: number): string | number => words?.[grade] ?? grade;
  return {
    name: row.name,
    id: row.id ?? null,
    bot: contestant.name,
    team: one.team ?? null,
    rating: rating ?? contestant.standing?.rating ?? null,
    grade: shown(one.grade),
    interval: one.interval.map(shown),
    late: one.isLate,
    beforePenalty: one.beforePenalty ?? null,
    draft: row.isDraft ?? false,
    sameAs: one.copies.map(({ name }) => name),
    reason: rating === undefined ? contestant.failure : null,
  };
}

function jsonOf(grading: Grading, { column, written, kept }: FilledRoster): object {
  const { roster, scale, undecided, onlyInRoster, onlyInResults } = grading;
  return {
    roster: roster.kind,
    column: column.title,
    scale: scale.map(({ name, rating, grade }) => ({ name, rating, grade: roster.words?.[grade] ?? grade })),
    grades: written.map((grade) => gradeJson(roster, grade)),
    kept: kept.map(({ grade, cell, why }) => ({ ...gradeJson(roster, grade), cell, why })),
    undecided: undecided.map(({ name }) => name),
    onlyInRoster: onlyInRoster.map(({ name }) => name),
    onlyInResults: onlyInResults.map(({ name }) => name),
  };
}

function run(folder: string, { out, json, ...request }: GradeFlags): void {
  const results = readClassResults(folder);
  const grading = gradeClass(results, request);
  const filled = fillRoster(grading, request, readRecord(folder));
  const warnings = [
    ...filled.warnings,
    ...(out === undefined ? [] : writeGrades(out, results, filled, request.roster)),
  ];
  if (json) printJson({ ...jsonOf(grading, filled), warnings, out: out ?? null });
  else printGrading(grading, filled, out);
  for (const warning of warnings) printNote(`Warning: ${warning}.`);
}

export function define(command: Command): void {
  command
    .summary("turn a tournament's ratings into grades")
    .description(
      'Fills in the grades in a roster from Moodle, Canvas, Blackboard, Brightspace or GitHub Classroom, or in any ' +
        'table of names. It changes only empty cells and its own earlier grades. A bot that could not play gets 0.',
    )
    .argument('<results>', "a finished tournament's folder")
    .requiredOption('--roster <file>', 'the CSV file that the site exported')
    .requiredOption('--scale <scale>', "BOT=GRADE,... for reference bots, or LOW..HIGH for the class's last and first")
    .option('--out <file>', 'where the filled roster goes; without it, the grades are only shown')
    .option('--column <name>', 'the column to fill, when the roster has several')
    .option('--feedback [column]', "also write each bot's rank and record, or why it could not play")
    .option('--teams <file>', 'a table of student and team; each member gets the grade of the team')
    .option('--late-penalty <percent>', 'take this share off the grade of late work', percentOption)
    .option('--overwrite', 'also replace grades that somebody else gave, except locked and excused ones')
    .option('--encoding <name>', "the tables' encoding, such as windows-1250, when it is guessed wrong")
    .addOption(jsonOption())
    .action(run);
  addExamples(
    command,
    'blastdeck grade results --roster worksheet.csv --scale random=50,greedy=80,champion=100 --out grades.csv',
    'blastdeck grade results --roster gradebook.csv --scale 60..100 --column "Bomber bot" --late-penalty 10',
  );
}
