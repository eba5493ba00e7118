import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { expect, it } from 'vitest';
import { worksheetOf } from '../support/class.js';
import { blastdeck } from '../support/command.js';
import { CRASHER, jsonOf, QUICK, rowsOf, SITTER, shellBot, WANDERER } from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';
import { zipOf } from '../support/zip.js';

const PATIENT = ['--timeout', '30000'];

function teachersFolder() {
  return scratchFolder({
    'download.zip': zipOf({
      'Ana Ruiz_1_assignsubmission_file/bot.zip': zipOf({ 'hw/run.sh': WANDERER }),
      'Ana Ruiz_1_assignsubmission_file/report.pdf': '%PDF',
      'Bo Li_2_assignsubmission_file_run.sh': shellBot(`echo '>> STAY'; echo '>> STAY'`),
      'Bo Li_3_assignsubmission_file/run.sh': CRASHER,
      'Cy_4_assignsubmission_file/bot.zip': 'not a zip',
      'Di_5_assignsubmission_onlinetext/onlinetext.html': '',
      'README.md': '',
    }),
    'later.zip': zipOf({ 'Cy_4_assignsubmission_file/run.sh': SITTER }),
    'worksheet.csv': worksheetOf({ 1: 'Ana Ruiz', 2: 'Bo Li', 3: 'Bo Li', 4: 'Cy', 5: 'Di', 6: 'Ed' }),
  });
}

it('check says who in a download plays, with which program, and why the others do not', async () => {
  const cwd = teachersFolder();
  const [text, json] = await Promise.all(
    [[], ['--json']].map((flag) => blastdeck(['check', 'download.zip', ...PATIENT, ...flag], { cwd })),
  );
  expect([text.exitCode, json.exitCode]).toEqual([1, 1]);
  const { ok, bots, passedOver } = JSON.parse(String(json.stdout));
  expect(ok).toBe(false);
  expect(bots.map(({ name, ok, plays, entry }) => [name, ok, plays, entry?.split('/').at(-1)])).toEqual([
    ['Ana Ruiz', true, true, 'run.sh'],
    ['Bo Li (2)', false, true, 'run.sh'],
    ['Bo Li (3)', false, false, 'run.sh'],
    ['Cy', false, false, undefined],
    ['Di', false, false, undefined],
  ]);
  expect(passedOver).toEqual([{ path: 'download.zip/README.md', reason: 'it is not a program' }]);
  expect(text.stdout).toMatch(/Bo Li \(2\): fails "answers once a turn"/);
  expect(text.stdout).toMatch(/Bo Li \(3\): .*NoIdeaError/);
  expect(text.stdout).toMatch(/Cy: .*not a zip/);
  expect(text.stdout).toContain('Di: no file was handed in, only online text');
  expect(text.stdout).not.toContain('blastdeck-');
});

it('a download is played, amended and graded, and a refusal changes no file', async () => {
  const cwd = teachersFolder();
  const grade = [
    'grade',
    'results',
    '--roster',
    'worksheet.csv',
    '--scale',
    'Ana Ruiz=70,Bo Li (2)=70',
    '--out',
    'grades.csv',
  ];
  const gradesNow = async () => {
    await jsonOf(cwd, ...grade);
    return rowsOf(cwd, 'grades.csv').map(({ Grade }) => Grade);
  };
  await jsonOf(cwd, 'tournament', 'download.zip', ...QUICK, ...PATIENT, '--games=6', '--seed=1', '--out=results');
  expect(await gradesNow()).toEqual(['70', '70', '0', '0', '0', '']);
  await jsonOf(cwd, 'tournament', 'later.zip', '--out', 'results', '--amend');
  expect(await gradesNow()).toEqual(['70', '70', '0', '70', '0', '']);

  const games = path.join(cwd, 'results/games.csv');
  // A level scale shows who is graded. With points that tell the bots apart, the grades must follow them.
  const points = { 'Ana Ruiz': 10, 'Bo Li (2)': 20, Cy: 30 };
  const rows = rowsOf(games).map((row) => ({
    ...row,
    points_0: points[row.bot_0] ?? 0,
    points_1: points[row.bot_1] ?? 0,
  }));
  fs.writeFileSync(games, stringify(rows, { header: true }));
  const { grades } = await jsonOf(cwd, ...grade.slice(0, 5), 'Ana Ruiz=60,Cy=90');
  expect(grades.map((one) => one.grade)).toEqual([60, expect.toSatisfy((bo) => bo > 60 && bo < 90), 0, 90, 0]);
  fs.writeFileSync(games, fs.readFileSync(games, 'utf8').replace(/[^\n]*\n$/, ''));
  fs.writeFileSync(path.join(cwd, 'grades.csv'), 'kept');
  expect(await blastdeck(grade, { cwd })).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('unfinished') });
  expect(fs.readFileSync(path.join(cwd, 'grades.csv'), 'utf8')).toBe('kept');
});

it('copies get one grade and an undecided student none, and a timeout in doubt stops the grading', async () => {
  const cwd = scratchFolder({
    'class/Ana/run.sh': WANDERER,
    'class/Bo/run.sh': WANDERER,
    'class/Cy/first.sh': `${SITTER}\n# one`,
    'class/Cy/second.sh': `${SITTER}\n# two`,
    'class/Di/run.sh': SITTER,
    'class/Ed/run.sh': `${SITTER}\n# own`,
    'roster.csv': 'Name,Grade\nAna,\nBo,\nCy,\n',
  });
  const grade = ['grade', 'results', '--roster', 'roster.csv', '--scale', '60..100'];
  await jsonOf(cwd, 'tournament', 'class', ...QUICK, ...PATIENT, '--games', '6', '--out', 'results');
  expect(await jsonOf(cwd, ...grade)).toMatchObject({
    grades: [
      { grade: 100, sameAs: ['Bo'] },
      { grade: 100, sameAs: ['Ana'] },
    ],
    undecided: ['Cy'],
  });

  const file = path.join(cwd, 'results/games.csv');
  const games = rowsOf(file);
  games[1].fault_0 = 'timeout in doubt: the machine was busy';
  fs.writeFileSync(file, stringify(games, { header: true }));
  expect(await blastdeck(grade, { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("machine's fault in game 2"),
  });
});
