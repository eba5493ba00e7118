import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Contestant } from '../../src/classroom/grading/contestants.js';
import { gradeClass } from '../../src/classroom/grading/grading.js';
import { fillRoster } from '../../src/classroom/rosters/fill.js';
import { gradeFor, parseScale } from '../../src/engine/contest/grades.js';
import { formatTable } from '../../src/repository/csv/format.js';
import { DELIMITERS } from '../../src/repository/csv/header.js';
import { parseSheet, withChanges } from '../../src/repository/csv/sheet.js';
import { WORKSHEET_TITLES } from '../support/class.js';
import { scratchFile } from '../support/scratch.js';

const SCALE = 'random=50,greedy=80,champion=100';

function classFrom(site?: 'moodle' | 'canvas') {
  const rated = (rating: number) => ({ standing: { rating, games: 9, rank: 2, wins: 1, faults: 0, interval: [1, 2] } });
  const student = (name: string, id: string) => ({ name, student: site && { site, id, name, late: false } });
  return [
    ...Object.entries({ random: 10, greedy: 20, champion: 40 }).map(([name, at]) => ({
      name,
      isBundled: true,
      ...rated(at),
    })),
    { ...student('José Ruiz', '11'), ...rated(12.5) },
    { ...student('Li Na', '12'), ...rated(45) },
    { ...student('Omar Ali', '13'), failure: '=a<b does not compile' },
    { ...student('Unlisted', '19'), ...rated(5) },
  ] as Contestant[];
}

function graded(
  roster: string | Buffer,
  site?: 'moodle' | 'canvas',
  { scale = SCALE, people = classFrom(site), ...options } = {},
) {
  const grading = gradeClass(people, scratchFile('roster.csv', roster), parseScale(scale));
  const { content, warnings } = fillRoster(grading, options);
  return { ...grading, text: content.toString(), warnings };
}

/** In a template, `{x}` is a cell that is empty before and `x` after. */
const before = (template: string) => template.replace(/\{.*?\}/g, '');
const after = (template: string) => template.replace(/\{(.*?)\}/g, '$1');

const MOODLE = `${WORKSHEET_TITLES}
"Participant 11","José Ruiz","Submitted, ""late""
 twice",{57.5},100.00,Yes,-,
"Participant 14","Li Na",=1+1,,100.00,Yes,-,
"Participant 12","Li Na", 007 ,{100},100.00,Yes,-,Well done
"Participant 13","Omar Ali",,{0},100.00,Yes,-,
`;
const CANVAS = `Student,ID,SIS User ID,Section,Bomber bot (77),Current Score
,,,,Manual Posting,
    Points Possible,,,,100.00,(read only)
"Ruiz, José",11,0012,A,{57.5},
"Na, Li",12.00,0011,A,{100},
"Ali, Omar",13,,A,{0},88.50
"Student, Test",999,,A,,
`;

describe('only the grades change in', () => {
  it.for<[string, string, ('moodle' | 'canvas')?]>([
    ["Moodle's worksheet", `\ufeff${MOODLE}`, 'moodle'],
    ['one with CRLF, a title and empty rows', `Marks, 2024\n\n${MOODLE},,,\n\n`.replaceAll('\n', '\r\n'), 'moodle'],
    ['a blind one', 'Identifier,Status,Grade,Maximum Grade\nParticipant 11,,{57.5},100', 'moodle'],
    [
      'a German one from a spreadsheet',
      'sep=;\nID;Status;Bewertung;Bestwertung\nTeilnehmer/in11;Montag, 5. Mai, 10:00;{57,5};100\n',
      'moodle',
    ],
    [
      'one in any language',
      '識別子,氏名,状態,評点,最大評点,変更\n参加者11,x,,{"57,5"},"100,00",y\n参加者15,z,,70,"100,00",y\n',
      'moodle',
    ],
    ["Canvas's gradebook", CANVAS, 'canvas'],
    ['a table of names', 'No\tName\tGrade\n1\tjose_ruiz\t{57.5}\n2\tNa, Li\t{100}\n3\tEd\t\n'],
    ['one with first and last names', 'Surname,First name,Lab 3\nRuiz,Jose\u0301,{57.5}\n', 'moodle'],
    ['one with short rows', 'Name,Group,Grade\nLi Na{,,100}\n'],
    ['one with no column for them', 'Name{,Grade}\nLi Na{,100}\nEd{,}\n'],
  ])('%s', ([, template, site]) => {
    expect(graded(before(template), site).text).toBe(after(template));
  });

  it.for(['utf16le', 'latin1'] as const)('%s, which stays so', (encoding) => {
    expect(graded(Buffer.from(before(MOODLE), encoding), 'moodle').text).toBe(
      Buffer.from(after(MOODLE), encoding).toString(),
    );
  });

  it('any table', () => {
    const cell = fc.string({ unit: fc.constantFrom('é', ',', ';', '"', ' ', '\n', '\r\n', '\t', '1', '李') });
    const rows = fc.array(fc.tuple(fc.constant('x'), cell, cell), { minLength: 1 });
    fc.assert(
      fc.property(rows, fc.constantFrom(...DELIMITERS), fc.nat(3), cell, (cells, delimiter, column, value) => {
        const sheet = parseSheet(Buffer.from(formatTable(['Name', 'a', 'b'], cells, delimiter)), 't.csv', ['name']);
        const changed = withChanges(sheet, [{ row: sheet.rows[0], column, value }]);
        const expected = cells.with(0, cells[0].toSpliced(column, 1, value));
        expect(parse(changed, { delimiter, from: 2, relax_column_count: true })).toEqual(expected);
      }),
    );
  });
});

it('lists whoever is in only one of roster and results', () => {
  const { onlyInRoster, onlyInResults } = graded(before(CANVAS), 'canvas');
  expect([...onlyInRoster, ...onlyInResults].map(({ name }) => name)).toEqual(['Student, Test', 'Unlisted']);
});

it("spreads a site's whole class, and a plain table's own names, from last to first", () => {
  const gradesOf = (...args: [string, 'moodle'?]) =>
    graded(args[0], args[1], { scale: '60..100' }).grades.map(({ grade }) => grade);
  expect(gradesOf(before(MOODLE), 'moodle')).toEqual([67.5, 100, 0]);
  expect(gradesOf('Name\nJosé Ruiz\nLi Na\nOmar Ali')).toEqual([60, 100, 0]);
  expect(gradesOf('Name\nLi Na')).toEqual([100]);
});

it('a better rating never gets a lower grade', () => {
  const { scale } = graded('Name\nLi Na');
  const rating = fc.double({ min: -50, max: 90, noNaN: true });
  fc.assert(fc.property(rating, rating, (a, b) => gradeFor(Math.min(a, b), scale) <= gradeFor(Math.max(a, b), scale)));
  expect([0, 10, 30, 90].map((at) => gradeFor(at, scale))).toEqual([50, 50, 90, 100]);
});

it('says which grades it replaces, and keeps the feedback that is there', () => {
  const { text, warnings } = graded(before(MOODLE.replace('{0}', '40')), 'moodle', { feedback: true });
  expect(warnings).toEqual(['Li Na already has feedback, which is kept', 'Omar Ali had 40, and now gets 0']);
  expect(text).toContain(',Well done\n');
  expect(text).toContain(',0,100.00,Yes,-,"Your bot could not play: =a&#60;b does not compile"\n');
});

it('fills the assignment that --column names, with or without its id', () => {
  const two = CANVAS.replace('Section', 'Quiz (76)');
  expect(() => graded(before(two), 'canvas')).toThrow('with --column: "Quiz (76)", "Bomber bot (77)"');
  expect(graded(before(two), 'canvas', { column: 'bomber bot' }).text).toBe(after(two));
});

const TWINS = [...classFrom('moodle'), { ...classFrom('moodle')[4], name: 'Li Na (14)' }];

it.for<[string, string | Buffer, ('moodle' | 'canvas')?, object?]>([
  ['fits both "Li Na" and "Li Na (14)"', 'Name\nLi Na', 'moodle', { people: TWINS }],
  ['line 3: "li na" fits "Li Na", and so does line 2', 'Name\nLi Na\nli na'],
  ['needs a header', 'Li Na\nOmar Ali'],
  ['no column holds', 'Name\nEd'],
  ['another course or assignment', 'Identifier,Grade\nParticipant 5,', 'moodle'],
  ['not played from a Moodle download', MOODLE, 'canvas'],
  ['line 5: the ID "1.2E+14" may have lost digits', CANVAS.replace('12.00', '1.2E+14'), 'canvas'],
  ['read-only', CANVAS, 'canvas', { column: 'Current Score' }],
  ['says who a row is', CANVAS, 'canvas', { column: 'ID' }],
  ['Did you mean "Grade"', MOODLE, 'moodle', { column: 'Grde' }],
  ['maximum is 10', before(MOODLE).replaceAll('100.00', '10.00'), 'moodle'],
  ['line 3: a quote is never closed', 'Name,Grade\nLi Na,\n"Ed,'],
  ['"Jr" stands beyond', 'Name,Grade\nLi Na,\nEd,,Jr'],
  ['save the table as CSV', Buffer.from('PK\x03\x04')],
  ['the file is empty', '\n'],
  ['limit of 1000000 cells', `Name,Grade\n${'a,\n'.repeat(500_000)}`],
  ['no rows below its header', WORKSHEET_TITLES],
  ['no column holds the ids or names', 'Name,Grade\nstudent-11,', 'moodle'],
  ['gives random a higher grade than greedy', MOODLE, 'moodle', { scale: 'greedy=50,random=80' }],
  ['Did you mean "greedy"', MOODLE, 'moodle', { scale: 'random=50,gredy=80' }],
  ['"Omar Ali" could not play', MOODLE, 'moodle', { scale: 'Omar Ali=50,greedy=80' }],
  ['two bots or more', MOODLE, 'moodle', { scale: 'random=50' }],
  ['named twice', MOODLE, 'moodle', { scale: 'random=50,random=60' }],
  ['lower grade comes first', MOODLE, 'moodle', { scale: '100..60' }],
  ['write it as', MOODLE, 'moodle', { scale: '60-100' }],
])('refuses: %s', ([message, roster, site, options]) => {
  expect(() => graded(roster, site, options)).toThrow(message);
});
