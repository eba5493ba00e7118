import fc from 'fast-check';
import { expect, it } from 'vitest';
import { downloadItemsAmong } from '../../src/classroom/downloads/names.js';
import { readDownload } from '../../src/classroom/downloads/submissions.js';
import { scratchFolder } from '../support/scratch.js';

function download(names: string[], contents: Record<string, string> = {}) {
  const folder = scratchFolder(Object.fromEntries(names.map((name) => [name, contents[name] ?? ''])));
  const { submissions, skipped, others } = readDownload(folder, names);
  const files = submissions.map(({ student, files }) => [`${student.name} #${student.id}`, Object.fromEntries(files)]);
  return { submissions, files: Object.fromEntries(files), skipped: skipped.map(({ path }) => path), others };
}

it("Moodle's default group has no number, which shows that the other numbers are groups'", () => {
  const { submissions } = download(['Team Red_101_assignsubmission_file', 'Default group_assignsubmission_file']);
  expect(submissions.map(({ student }) => student)).toMatchObject([
    { name: 'Team Red', id: '101', isGroup: true },
    { name: 'Default group', isGroup: true },
  ]);
});

it('a file that was handed in to Canvas many times has its first name back', () => {
  const names = ['doejo_21_501_helper-7.py', 'doejo_21_509_helper-0b5e6c1a-7f3d-4c2b-9a10-1234567890ab.py'];
  expect(download(names).files).toEqual({ 'doejo #21': { 'helper.py': names[1] } });
});

it.for<[string[], string[]]>([
  [['team_1_4021_90501_Bot.java'], ['team_1 4021 Bot.java']],
  [
    ['team_101_4021_90501_a.py', 'team_102_4022_90502_a.py'],
    ['team_101 4021 a.py', 'team_102 4022 a.py'],
  ],
  [
    ['team_1_LATE_4021_90501_a.py', 'team_2_4022_text.html'],
    ['team_1 4021 a.py', 'team_2 4022 '],
  ],
  [['doejo_4021_90501_13520001_bot.py'], ['doejo 4021 13520001_bot.py']],
  [
    ['doejo_21_501_2024_bot.py', 'roeal_22_502_a.py'],
    ['doejo 21 2024_bot.py', 'roeal 22 a.py'],
  ],
  [
    ['_21_501_a.py', '_LATE_22_502_a.py'],
    ['21 21 a.py', '22 22 a.py'],
  ],
])("Canvas's names can hold digits, or be empty: %j", ([names, expected]) => {
  expect(downloadItemsAmong(names).map(({ student, ownName }) => `${student.name} ${student.id} ${ownName}`)).toEqual(
    expected,
  );
});

it("Blackboard's newest attempt counts, and its receipt gives the name but is no program", () => {
  const names = ['01-09-00-00_old.py', '02-08-00-00.txt', '02-08-00-00_my_bot.py'].map(
    (end) => `Lab_1_jo_doe_attempt_2024-12-${end}`,
  );
  const { files, skipped } = download(names, { [names[1]]: 'Name: Jo Doe (jo_doe)\r\nAssignment: Lab_1\r\n' });
  expect([files, skipped]).toEqual([{ 'Jo Doe #jo_doe': { 'my_bot.py': names[2] } }, names.slice(0, 2)]);
});

it('without receipts, a Blackboard username is what follows the start that all share', () => {
  const names = ['jo_doe', 'al_doe'].map((user) => `Lab_1_${user}_attempt_2024-12-01-09-00-00_a.py`);
  expect(downloadItemsAmong(names).map(({ student }) => student.id)).toEqual(['jo_doe', 'al_doe']);
});

it("Brightspace's newest attempt counts, by the clock, and its index is nobody's", () => {
  const names = [
    ...['Dec 5, 2024 1249 AM', 'Dec 5, 2024 149 PM', 'Dec 5, 2024 1149 AM', 'Nov 30, 2024 1159 PM'].map(
      (time) => `21-7 - Jo Doe-Ray - ${time}`,
    ),
    '22-7 - Al Roe - 5 December 2024 2349 - my - bot.py',
    'index.html',
    'extra.py',
  ];
  const { files, skipped, others } = download(names);
  expect(files).toEqual({ 'Jo Doe-Ray #21': { '': names[1] }, 'Al Roe #22': { 'my - bot.py': names[4] } });
  expect([skipped.includes('index.html'), others]).toEqual([true, ['extra.py']]);
});

it('attempts whose dates cannot be read are never put in an order by guessing', () => {
  const names = ['5 déc. 2024 1149', '12 déc. 2024 0900'].map((time) => `21-7 - Jo Doe - ${time}`);
  expect(download(names).files).toEqual({
    'Jo Doe #21': { '5 déc. 2024 1149': names[0], '12 déc. 2024 0900': names[1] },
  });
});

it('every name is somebody’s, skipped or another’s, and only one of these', () => {
  const [who, id, attempt] = [fc.constantFrom('jo', 'al_1'), fc.constantFrom(21, 22), fc.constantFrom(1, 2)];
  const own = fc.constantFrom('a.py', 'a-1.py', '1_b.py', 'a - b.zip');
  const sites = fc
    .tuple(who, id, attempt, own)
    .map(([who, id, attempt, own]) => [
      `${who}_${id}_assignsubmission_file_${own}`,
      `${who}_${id}_50${attempt}_${own}`,
      `Lab_${who}_attempt_2024-12-0${attempt}-09-00-00_${own}`,
      `${id}-7 - ${who} - Dec ${attempt}, 2024 1149 AM - ${own}`,
      own,
    ]);
  const name = sites.chain((names) => fc.constantFrom(...names));
  const met = { submissions: 0, skipped: 0, others: 0 };
  fc.assert(
    fc.property(fc.uniqueArray(name), (names) => {
      const download = readDownload('nowhere', names);
      const seen = [
        ...download.submissions.flatMap(({ files }) => [...files.values()]),
        ...download.skipped.map(({ path }) => path),
        ...download.others,
      ];
      expect(seen.sort()).toEqual(names.toSorted());
      for (const kind of ['submissions', 'skipped', 'others'] as const) met[kind] += download[kind].length;
    }),
  );
  expect(Object.values(met)).not.toContain(0);
});
