import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { formatTable } from '../../src/repository/csv/format.js';
import { DELIMITERS } from '../../src/repository/csv/header.js';
import { parseSheet, withChanges } from '../../src/repository/csv/sheet.js';
import type { SiteId } from '../../src/repository/student.js';
import { WORKSHEET_TITLES } from '../support/class.js';
import { after, before, bot, CANVAS, classFrom, graded, MOODLE, type Options } from './samples.js';

const GRADEBOOK = `"First name","Last name","ID number",Institution,Department,"Email address","Assignment: Bomber (Real)","Quiz: One (Real)","Course total (Real)","Last downloaded from this course"
José,Ruiz,,,,j@example.org,{->57.5},-,-,1733400000
Ed,Poe,,,,e@example.org,-,4.00,4.00,1733400000
`;
const BLACKBOARD = `"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 1,100 Score] |5"\t"Bomber [Total Pts: 100 Score] |664617"
"Ruiz"\t"José"\t"11"\t""\t{"Needs Grading">57.5}
"Na"\t"Li"\t"12"\t""\t{"">100}
`;
const BRIGHTSPACE = `OrgDefinedId,Username,Last Name,First Name,Bomber Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator
#0012,#jruiz,Ruiz,José,{57.5},#
#0013,#epoe,Poe,Ed,,#
`;

describe('only the grades change in', () => {
  it.for<[string, string, SiteId?]>([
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
    ["Moodle's gradebook", GRADEBOOK, 'moodle'],
    ["Canvas's gradebook", CANVAS, 'canvas'],
    ["Canvas's, for bots that came from elsewhere", CANVAS],
    ["Blackboard's", BLACKBOARD, 'blackboard'],
    ["Brightspace's", BRIGHTSPACE, 'brightspace'],
    ['a table whose empty column has another use', 'Name,Department{,Grade}\nLi Na,{,100}\n'],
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
      { numRuns: 40 },
    );
  });
});

it('lists whoever is in only one of roster and results', () => {
  const { onlyInRoster, onlyInResults } = graded(before(CANVAS), 'canvas');
  expect([...onlyInRoster, ...onlyInResults].map(({ name }) => name)).toEqual(['Student, Test', 'Unlisted']);
});

it("fills Moodle's own feedback column of the gradebook", () => {
  const roster = 'First name,Surname,Assignment: A (Real),Assignment: A (Feedback),Assignment: B (Real)\nLi,Na,-,,-\n';
  expect(graded(roster, 'moodle', { column: 'a', feedback: true }).text).toMatch(/Li,Na,100,"Rank 2.*",-\n/);
});

it("finds GitHub Classroom's clones by login, though both parts of their names hold hyphens", () => {
  const people = [bot('lab-1-jo-ann', 10), bot('lab-1-Ann', 20), bot('lab-1-bo', 40)];
  const roster =
    'identifier,github_username,github_id,name{,Grade}\nA,ann,1,{,80}\nB,jo-ann,2,{,50}\nC,joann,3,{,}\nD,,,{,}\n';
  expect(graded(before(roster), undefined, { people }).text).toBe(after(roster));
});

describe('a roster in a code page', () => {
  const CZECH = [bot('Jiří Dvořák', 10), bot('Tomáš Černý', 20)];
  const names = 'Name,Grade\nJiří Dvořák,{50}\nTomáš Černý,{80}\n';

  it.for([
    ['windows-1250', names, CZECH],
    ['windows-1251', 'Name,Grade\nИван Петров,{50}\nОльга Смирнова,\n', [bot('Иван Петров', 10)]],
  ] as const)('%s is graded, and written back in it', ([encoding, roster, people]) => {
    const { content } = graded(iconv.encode(before(roster), encoding), undefined, { people: [...people] });
    expect(content).toEqual(iconv.encode(after(roster), encoding));
  });

  it('is refused when the guess loses a name, until the encoding is named', () => {
    const roster = 'Name,Grade\nAnn Lee,{80}\nJiří Dvořák,{50}\n';
    const [saved, people] = [iconv.encode(before(roster), 'cp852'), [bot('Ann Lee', 20), CZECH[0]]];
    expect(() => graded(saved, undefined, { people })).toThrow(/line 3: .* fits no bot.* read as \S+.*--encoding NAME/);
    expect(graded(saved, undefined, { people, encoding: 'cp852' }).content).toEqual(
      iconv.encode(after(roster), 'cp852'),
    );
  });
});

describe('a team', () => {
  const MOODLE_TEAMS = [bot('Team Red', 10, 'moodle', '101'), bot('Team Blue', 20, 'moodle', '102')];
  const CANVAS_TEAMS = [bot('team_1', 10, 'canvas', '11'), bot('theblues', 20, 'canvas', '13')];
  const TEAM_GRADEBOOK =
    'Student,ID,Bot (7)\nPoints Possible,,100\n"Ruiz, Jo",11,{50}\n"Na, Li",12,{50}\n"Ali, O",13,{80}\n"Poe, Ed",14,{80}\n';

  it.for<[string, string, Options]>([
    [
      "by the worksheet's Group, though its id is a student's of the other team",
      'Identifier,Full name,Group,Grade\nParticipant 101,Ana,Team Blue,{80}\nParticipant 102,Bo,Team Red,{50}\nParticipant 103,Cy,Team Red,{50}\nParticipant 104,Di,Team Green,\n',
      { people: [...MOODLE_TEAMS, bot('Other Section', 40, 'moodle', '104')] },
    ],
    [
      'in a blind worksheet in any language',
      '識別子,状態,グループ,評点,最大評点\n参加者101,x,Team Blue,{80},100\n参加者102,x,Team Green,,100\n',
      { people: MOODLE_TEAMS },
    ],
    [
      'of which an older Moodle gives each member a copy',
      'Identifier,Full name,Group,Grade\nParticipant 1,Ana,Red,{50}\nParticipant 2,Bo,Red,{50}\n',
      { people: [bot('Red-Ana', 10, 'moodle', '1'), bot('Red-Bo', 10, 'moodle', '2')] },
    ],
    [
      'from --teams, by name or by the member who handed in',
      TEAM_GRADEBOOK,
      { people: CANVAS_TEAMS, teams: 'Student;Team\nJo Ruiz;Team 1\nLi Na;Team 1\nO Ali;Blue\nEd Poe;blue\n' },
    ],
    [
      "from Canvas's table of groups",
      TEAM_GRADEBOOK,
      { people: CANVAS_TEAMS, teams: 'canvas_user_id,sections,group_name\n11,A,Team 1\n12,A,Team 1\n13,A,B\n14,A,B\n' },
    ],
    ['in a plain table', 'Name,Team,Grade\nAna,red,{50}\nBo,red,{50}\nCy,,\n', { people: [bot('Red', 10)] }],
    ['with one row for all', 'Team,Grade\nred,{50}\nblue,\n', { people: [bot('Red', 10)] }],
    ['whose one member handed in', 'Name,Group,Grade\nAna,1,{50}\nBo,1,{50}\nCy,2,\n', { people: [bot('Ana', 10)] }],
    [
      "of GitHub Classroom's",
      'github_username,group_name{,Grade}\nana,The Reds{,50}\nbo,The Reds{,50}\ncy,Blue{,}\n',
      { people: [bot('lab-1-the-reds', 10)] },
    ],
  ])('gives each member its grade: %s', ([, template, options]) => {
    expect(graded(before(template), undefined, options).text).toBe(after(template));
  });

  it('is not a lab group whose members worked alone', () => {
    const roster = 'Name,Group,Grade\nAna,1,{50}\nBo,1,{80}\nCy,2,{100}\nDi,2,\n';
    const people = [bot('Ana', 10), bot('Bo', 20), bot('Cy', 40)];
    expect(graded(before(roster), undefined, { people }).text).toBe(after(roster));
  });

  it('with two bots gives none to a third member, and says so', () => {
    const roster = 'Name,Team,Grade\nAna,1,{50}\nBo,1,{80}\nCy,1,\n';
    const { text, warnings } = graded(before(roster), undefined, { people: [bot('Ana', 10), bot('Bo', 20)] });
    expect([text, warnings]).toEqual([after(roster), ['"1" handed in several bots, so none is taken for "Cy"']]);
  });

  it.for<[string, string, Options]>([
    [
      '101 is "Ana" here, but "Team Red" in the download',
      'Identifier,Full name,Grade\nParticipant 101,Ana,',
      { people: MOODLE_TEAMS },
    ],
    ['give the teams with --teams', before(TEAM_GRADEBOOK), { people: CANVAS_TEAMS }],
    ['group work', 'Identifier,Grade\nParticipant 1,', { people: [bot('Red', 10, 'moodle', '1', { isGroup: true })] }],
    ['line 3: "Li Na" is in both "a" and "b"', 'Name\nLi Na', { teams: 'Student,Team\nLi Na,a\nLi Na,b' }],
    ['a header such as Student,Team', 'Name\nLi Na', { teams: 'Li Na,a\nEd,b' }],
    ['no column names a student', 'Name\nLi Na', { teams: 'Student,Team\nEd,b' }],
  ])('is never guessed: %s', ([message, roster, options]) => {
    expect(() => graded(roster, undefined, options)).toThrow(message);
  });
});

it.for([
  ['doejo', 'Doe, Jo Ann'],
  ['ruizjos', 'Ruiz, José'],
  ['jdoe Jo Doe', 'Doe, Jo'],
  ['Jiří Dvořák', 'Ji?í Dvo?ák'],
  ['anon 11', 'Doe, Jo'],
])('%s in a download can be %s in the roster', ([name, inRoster]) => {
  const roster = `Student,ID,Bot (7)\n"${inRoster}",11,{50}\n`;
  expect(graded(before(roster), undefined, { people: [bot(name, 10, 'canvas', '11')] }).text).toBe(after(roster));
});

it('fills the assignment that --column names, with or without its id', () => {
  const two = CANVAS.replace('Section', 'Quiz (76)');
  expect(() => graded(before(two), 'canvas')).toThrow('with --column: "Quiz (76)", "Bomber bot (77)"');
  expect(graded(before(two), 'canvas', { column: 'bomber bot' }).text).toBe(after(two));
});

const TWINS = [...classFrom('moodle'), { ...classFrom('moodle')[1], name: 'Li Na (14)' }];

it.for<[string, string | Buffer, SiteId?, Options?]>([
  ['fits both "Li Na" and "Li Na (14)"', 'Name\nLi Na', 'moodle', { people: TWINS }],
  ['line 3: "li na" fits "Li Na", and so does line 2', 'Name\nLi Na\nli na'],
  ['needs a header', 'Li Na\nOmar Ali'],
  ['no column holds', 'Name\nEd'],
  ['another course or assignment', 'Identifier,Grade\nParticipant 5,', 'moodle'],
  ['12 is "Bo Na" here, but "Li Na" in the download', 'Identifier,Name,Grade\nParticipant 12,Bo Na,', 'moodle'],
  ['maximum is 10', before(CANVAS).replace('100.00', '10'), 'canvas'],
  ['maximum is 10', before(BLACKBOARD).replace('Pts: 100', 'Pts: 10'), 'blackboard'],
  ['maximum is 10', before(BRIGHTSPACE).replace(':100', ':10 Weight:100'), 'brightspace'],
  ['read-only', BLACKBOARD, 'blackboard', { column: 'Total' }],
  ['read-only', GRADEBOOK, 'moodle', { column: 'Department' }],
  ['export it again', 'Username,A Points Grade,End-of-Line Indicator\n#a,,#', 'brightspace'],
  ['line 2: this is not utf-8 text', Buffer.from('Name\nJosé', 'latin1'), undefined, { encoding: 'utf-8' }],
  ['--encoding "klingon" is not known', 'Name\nLi Na', undefined, { encoding: 'klingon' }],
  ['only bundled bots played', 'Name\nLi Na', undefined, { people: [] }],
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
