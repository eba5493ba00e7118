import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fillRoster } from '../../src/classroom/grading/fill.js';
import { gradeClass } from '../../src/classroom/grading/grading.js';
import { readRecord } from '../../src/classroom/grading/record.js';
import { noteOn } from '../../src/classroom/grading/wording.js';
import { writeGrades } from '../../src/classroom/grading/write.js';
import { gradeFor, gradeInterval } from '../../src/engine/contest/grades.js';
import { WORKSHEET_TITLES } from '../support/class.js';
import { scratchFile, scratchFolder } from '../support/scratch.js';
import { after, before, bot, CANVAS, classFrom, graded, MOODLE, type Options, resultsOf, SCALE } from './samples.js';

const gradesOf = (...args: Parameters<typeof graded>) => graded(...args).grades.map(({ grade }) => grade);

describe('a scale', () => {
  it("spreads a site's whole class, and a plain table's own names, from last to first", () => {
    const scale = '60..100';
    expect(gradesOf(before(MOODLE), 'moodle', { scale })).toEqual([67.5, 100, 0]);
    expect(gradesOf('Name\nJosé Ruiz\nLi Na\nOmar Ali', undefined, { scale })).toEqual([60, 100, 0]);
    expect(gradesOf('Name\nLi Na', undefined, { scale })).toEqual([100]);
  });

  it('is not stretched over ratings that differ only by luck', () => {
    const results = resultsOf([bot('Ana', 20), bot('Bo', 30)]);
    const request = { roster: scratchFile('r.csv', 'Name\nAna\nBo'), scale: '60..100' };
    expect(() => gradeClass({ ...results, games: results.games.slice(0, 20) }, request)).toThrow(
      /--amend --games 80, or .* reference bots/,
    );
  });

  it('never gives a better rating a lower grade, or a grade outside its interval', () => {
    const { scale } = graded('Name\nLi Na');
    const rating = fc.double({ min: -50, max: 90, noNaN: true });
    fc.assert(
      fc.property(rating, rating, (a, b) => {
        const [low, high] = gradeInterval({ rating: a, uncertainty: 2 }, scale);
        const isOrdered = gradeFor(Math.min(a, b), scale) <= gradeFor(Math.max(a, b), scale);
        return isOrdered && low <= gradeFor(a, scale) && gradeFor(a, scale) <= high;
      }),
    );
    expect([0, 10, 30, 90].map((at) => gradeFor(at, scale))).toEqual([50, 50, 90, 100]);
  });

  it("gives only the words of Moodle's scale", () => {
    const words = '"Fail\nPass\n""Very"" good"';
    const rows = [
      ['11,José Ruiz', 'Fail'],
      ['12,Li Na', '"""Very"" good"'],
      ['13,Omar Ali', 'Fail'],
      ['19,Unlisted', 'Pass'],
    ];
    const roster = `Identifier,Full name,Grade,Scale\n${rows.map(([who, grade]) => `Participant ${who},{${grade}},${words}\n`).join('')}`;
    const people = classFrom('moodle').with(3, bot('Unlisted', 24, 'moodle', '19'));
    const grade = (options: Options) => graded(before(roster), 'moodle', { people, ...options }).text;
    expect(grade({ scale: 'random=fail,greedy=Pass,champion="Very" good' })).toBe(after(roster));
    expect(grade({ scale: 'Fail.."Very" good' })).toBe(after(roster));
    expect(() => grade({ scale: '60..100' })).toThrow('grades are "Fail", "Pass"');
    expect(() => grade({ scale: 'Fail..Pass', latePenalty: 10 })).toThrow('its grades are words');
  });
});

it('submissions with the same files get one grade, from the games of them all', () => {
  const people = [{ ...bot('Ana', 10), work: 'x' }, { ...bot('Bo', 30), work: 'x' }, bot('Cy', 30)];
  const { grades } = graded('Name\nAna\nBo\nCy', undefined, { people });
  expect(grades.map((one) => [one.grade, noteOn(one)])).toEqual([
    [80, 'same files as Bo'],
    [80, 'same files as Ana'],
    [90, ''],
  ]);
  expect(graded('Name\nAna\nBo', undefined, { people, scale: '60..100' })).toMatchObject({
    grades: [{ grade: 100 }, { grade: 100 }],
    warnings: [expect.stringContaining('tell no student from another')],
  });
});

it("leaves an undecided student's cell, and says what to do", () => {
  const people = [bot('Ana', 10), { name: 'Bo', isBundled: false, isUndecided: true }];
  const { text, warnings } = graded('Name,Grade\nAna,\nBo,\n', undefined, { people, overwrite: true });
  expect([text, warnings]).toEqual(['Name,Grade\nAna,50\nBo,\n', [expect.stringContaining('--choices')]]);
});

it('says when the worksheet knows of work that the results lack', () => {
  const roster = `${before(MOODLE)}Participant 15,Ed Poe,Submitted for grading,,100.00,Yes,-,\n`;
  expect(graded(roster, 'moodle').warnings).toEqual([
    expect.stringContaining('1 student handed in work that is not in'),
  ]);
});

describe('late work', () => {
  const worksheet = (first: string, second: string) =>
    `${WORKSHEET_TITLES}\nParticipant 11,José Ruiz,${first},,100,Yes,-,\nParticipant 12,Li Na,${second},,100,Yes,-,\n`;

  it("is known from the worksheet's status, and the note shows both figures", () => {
    const roster = worksheet('Draft (not submitted)', 'Submitted for grading - 2 days 3 hours late');
    const { grades, warnings } = graded(roster, 'moodle', { latePenalty: 12.5 });
    expect(grades.map((one) => [one.grade, noteOn(one)])).toEqual([
      [57.5, 'a draft, not submitted'],
      [87.5, 'late: 87.5 instead of 100'],
    ]);
    expect(warnings).toEqual([expect.stringContaining('draft')]);
    expect(gradesOf(roster, 'moodle')).toEqual([57.5, 100]);
  });

  it('is known from the download', () => {
    const people = [bot('Li Na', 20, 'canvas', '12', { late: true })];
    expect(gradesOf(before(CANVAS), 'canvas', { people, latePenalty: 10 })).toEqual([72]);
  });

  it('cannot be seen in another language, which is said once', () => {
    const { warnings } = graded(worksheet('Abgegeben', 'Abgegeben - 2 Tage zu spät'), 'moodle', { latePenalty: 10 });
    expect(warnings).toEqual([expect.stringContaining('not in English')]);
  });
});

describe('grading again', () => {
  const FIXED = classFrom('moodle').with(2, bot('Omar Ali', 20, 'moodle', '13'));
  const first = () => graded(before(MOODLE), 'moodle', { feedback: true });
  const omar = ({ text }: { text: string }) =>
    text
      .split('\n')
      .at(-2)
      ?.replace(/^.*?,,|,100.00,Yes,-/g, '');

  it('replaces its own grade and comment, as the site gives them back, even without --feedback', () => {
    const { text, run } = first();
    expect(omar({ text })).toBe('0,"Your bot could not play: =a&#60;b does not compile"');
    const exported = text.replace(',0,', ',0.00,').replace(/"(Your.*)&#60;(.*)"/, '"<p>$1&lt;$2</p>"');
    const again = graded(exported, 'moodle', { people: FIXED, record: [run] });
    expect(omar(again)).toMatch(/^80,"Rank 2, /);
    expect(again.warnings).toEqual(['Omar Ali had 0.00, and now gets 80']);
    expect(omar(graded(exported, 'moodle', { people: FIXED, record: [run, again.run] }))).toMatch(/^80,/);
  });

  it("keeps a teacher's grade until --overwrite, and a teacher's words always", () => {
    const { text, run } = first();
    const edited = text.replace(',0,', ',75,').replace('compile"', 'compile. See me."');
    const options: Options = { people: FIXED, record: [run], feedback: true };
    const again = graded(edited, 'moodle', options);
    expect([again.text, again.kept]).toMatchObject([edited, [{ cell: '75', why: 'not-ours', grade: { grade: 80 } }]]);
    expect(graded(edited, 'moodle', { ...options, overwrite: true }).text).toBe(edited.replace(',75,', ',80,'));
  });

  it("keeps a teacher's 0, though it once gave 0 too", () => {
    const { text, run } = first();
    const second = graded(text, 'moodle', { people: FIXED, record: [run] });
    const punished = second.text.replace(',80,', ',0,');
    expect(graded(punished, 'moodle', { people: FIXED, record: [run, second.run] }).text).toBe(punished);
  });

  it('keeps a locked or an excused grade, even with --overwrite', () => {
    const locked = MOODLE.replace('{100},100.00,Yes', ',100.00,No');
    const excused = CANVAS.replace('{100}', 'EX');
    const results = [
      graded(before(locked), 'moodle', { overwrite: true }),
      graded(before(excused), 'canvas', { overwrite: true }),
    ];
    expect(results.map(({ text, kept }) => [text, kept[0].why])).toEqual([
      [after(locked), 'locked'],
      [after(excused), 'excused'],
    ]);
  });
});

describe('--out', () => {
  function course() {
    const folder = scratchFolder({ 'roster.csv': 'Name,Grade\nLi Na,\n', 'moodle.zip': 'PK', 'results/games.csv': '' });
    const at = (name: string) => path.join(folder, name);
    const results = resultsOf(classFrom(), at('results'));
    const write = (out: string, scale = SCALE) => {
      const filled = fillRoster(gradeClass(results, { roster: at('roster.csv'), scale }), {}, readRecord(results.path));
      writeGrades(at(out), results, filled, at('roster.csv'));
      return fs.readFileSync(at(out), 'utf8');
    };
    return { at, write };
  }

  it.for(['grades.csv', 'roster.csv'])('replaces %s again and again, closed to other users', (out) => {
    const { at, write } = course();
    fs.writeFileSync(at(`.${out}.123.tmp`), 'left by a killed run');
    expect([write(out), write(out, 'random=1,champion=9')]).toEqual([
      'Name,Grade\nLi Na,100\n',
      'Name,Grade\nLi Na,9\n',
    ]);
    expect([out, 'results/grades-given.json'].map((name) => fs.statSync(at(name)).mode & 0o077)).toEqual([0, 0]);
    expect(fs.existsSync(at(`.${out}.123.tmp`))).toBe(false);
  });

  it('keeps any other file, and its own once that was corrected', () => {
    const { at, write } = course();
    fs.writeFileSync(at('grades.csv'), write('grades.csv').replace('100', '95'));
    for (const out of ['grades.csv', 'moodle.zip']) expect(() => write(out)).toThrow('so it stays');
    expect(() => write('results/games.csv')).toThrow('part of the results');
    expect(['grades.csv', 'moodle.zip'].map((name) => fs.readFileSync(at(name), 'utf8'))).toEqual([
      'Name,Grade\nLi Na,95\n',
      'PK',
    ]);
  });
});
