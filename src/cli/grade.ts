import path from 'node:path';
import type { Command } from 'commander';
import { contestantsOf } from '../classroom/grading/contestants.js';
import { type Grade, type Grading, gradeClass } from '../classroom/grading/grading.js';
import { type FilledRoster, fillRoster } from '../classroom/rosters/fill.js';
import { parseScale } from '../engine/contest/grades.js';
import { InputError, JobError } from '../engine/errors.js';
import { plural, quoted } from '../engine/text.js';
import { causeOf, isFolder, replaceFile } from '../repository/files.js';
import { FILES, TournamentFolder } from '../repository/tournaments/folder.js';
import { addExamples, jsonOption } from './options.js';
import { printJson, printLines, printNote } from './output.js';
import { printTable } from './table.js';

interface GradeFlags {
  roster: string;
  scale: string;
  out?: string;
  column?: string;
  feedback?: string | true;
  json?: boolean;
}

const ROSTER_KINDS = {
  moodle: 'a Moodle worksheet, matched by id',
  canvas: 'a Canvas gradebook, matched by id',
  plain: 'a plain table, matched by name',
} as const;

function save(out: string, results: string, content: Buffer): void {
  if (isFolder(out)) throw new InputError(`${out}: it is a folder; --out takes the name of a file`);
  if (Object.values(FILES).some((name) => path.resolve(results, name) === path.resolve(out)))
    throw new InputError(`${out}: this file is part of the results; choose another --out`);
  try {
    replaceFile(out, content);
  } catch (error) {
    throw new JobError(`${out}: cannot be written: ${causeOf(error)}`);
  }
}

function tableRow({ row, contestant: { name, standing, failure, student }, grade }: Grade): (string | number)[] {
  const notes = [student?.late && 'late', failure && `could not play: ${failure}`].filter(Boolean);
  const rating = standing && !failure ? standing.rating.toFixed(2) : '';
  return [row.name, name, rating, grade.toFixed(2), notes.join('; ')];
}

function printGrading(grading: Grading, { column }: FilledRoster, out: string | undefined): void {
  const { roster, scale, grades, onlyInRoster, onlyInResults } = grading;
  const points = scale.map(({ name, rating, grade }) => `${grade} at rating ${rating.toFixed(2)} (${name})`);
  printLines([
    `${roster.sheet.file} is ${ROSTER_KINDS[roster.kind]}.`,
    `Scale: ${points.join(', ') || 'nobody played'}`,
  ]);
  printTable([['Student', 'Bot', 'Rating', 'Grade', 'Note'], ...grades.map(tableRow)], [false, false, true, true]);
  const what = `${plural(grades.length, 'grade')} for the ${column.isNew ? 'new ' : ''}column ${quoted(column.title)}`;
  printLines([
    ...onlyInRoster.map(({ name, row }) => `No submission, so left as it was: ${name} (line ${row.line})`),
    ...onlyInResults.map(({ name }) => `Not in the roster, so not graded: ${name}`),
    out === undefined ? `${what}. Nothing was written: add --out FILE.` : `Wrote ${what} to ${out}`,
  ]);
}

function jsonOf({ roster, scale, grades, onlyInRoster, onlyInResults }: Grading, filled: FilledRoster): object {
  return {
    roster: roster.kind,
    column: filled.column.title,
    scale,
    grades: grades.map(({ row, contestant: { name, standing, failure, student }, grade }) => ({
      name: row.name,
      id: row.id ?? null,
      bot: name,
      rating: standing?.rating ?? null,
      grade,
      late: student?.late ?? false,
      reason: failure ?? null,
    })),
    onlyInRoster: onlyInRoster.map(({ name }) => name),
    onlyInResults: onlyInResults.map(({ name }) => name),
    warnings: filled.warnings,
  };
}

function run(results: string, { roster, scale, out, json, ...columns }: GradeFlags): void {
  const grading = gradeClass(contestantsOf(new TournamentFolder(results)), roster, parseScale(scale));
  const filled = fillRoster(grading, columns);
  if (out !== undefined) save(out, results, filled.content);
  if (json) printJson({ ...jsonOf(grading, filled), out: out ?? null });
  else printGrading(grading, filled, out);
  for (const warning of filled.warnings) printNote(`Warning: ${warning}.`);
}

export function define(command: Command): void {
  command
    .summary("turn a tournament's ratings into grades")
    .description(
      "Fills in the grades in a roster from Moodle or Canvas, or in any table of names. The roster's other cells stay " +
        'as they are, so that the site takes it back. A bot that could not play gets 0.',
    )
    .argument('<results>', "a finished tournament's folder")
    .requiredOption('--roster <file>', 'the CSV file that the site exported')
    .requiredOption('--scale <scale>', 'BOT=GRADE,... for bots that played, or LOW..HIGH for the last and the first')
    .option('--out <file>', 'where the filled roster goes; without it, the grades are only shown')
    .option('--column <name>', 'the column to fill, when it is not plain which')
    .option('--feedback [column]', "also write each bot's rank and record, or why it could not play")
    .addOption(jsonOption())
    .action(run);
  addExamples(
    command,
    'blastdeck grade results --roster worksheet.csv --scale random=50,greedy=80,champion=100 --out grades.csv',
    'blastdeck grade results --roster gradebook.csv --scale 60..100 --column "Bomber bot"',
  );
}
