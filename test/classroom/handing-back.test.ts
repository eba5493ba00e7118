import { expect, it } from 'vitest';
import { planHandingBack } from '../../src/classroom/handing-back.js';
import type { Person } from '../../src/classroom/rosters/roster.js';
import { scratchFile } from '../support/scratch.js';
import { bot } from './samples.js';

const plan = (people: Person[], roster?: string) =>
  planHandingBack(people, roster ? { roster: scratchFile('r.csv', roster) } : undefined);
const moodlePage = (start: string) => `${start}_assignsubmission_file/report.html`;

it.for<[string, Person[], string | undefined, string[]]>([
  [
    'Moodle, with no underscore or slash in the name',
    [bot('../Jo_Doe', 1, 'moodle', '7')],
    undefined,
    [moodlePage('Jo Doe_7')],
  ],
  [
    'Moodle, for bots from elsewhere',
    [bot('jo_doe', 1)],
    'Identifier,Name,Grade\nParticipant 7,Jo Doe,',
    [moodlePage('Jo Doe_7')],
  ],
  [
    "Moodle's group work, which reads the number as a group's",
    [bot('Red', 1, 'moodle', '101'), bot('Blue', 1, 'moodle', '102')],
    'Identifier,Name,Group,Grade\nParticipant 102,Ana,Red,\nParticipant 5,Bo,Red,\nParticipant 101,Cy,Blue,',
    [moodlePage('Red_101'), moodlePage('Blue_102')],
  ],
  [
    'Canvas, with no number before the ids',
    [bot('2024', 1, 'canvas', '7', { itemId: '501' })],
    undefined,
    ['student2024_7_501_report.html'],
  ],
  [
    "Canvas's teams",
    [bot('team_1', 1, 'canvas', '7', { itemId: '501' })],
    'Student,ID,Team,Bot (1)\n"Doe, Jo",7,Team 1,\n"Roe, Al",8,Team 1,',
    ['doejo_7_501_report.html', 'roeal_8_501_report.html'],
  ],
  ['Brightspace', [bot('Jo Doe', 1, 'brightspace', '7', { itemId: '3' })], undefined, ['7-3 - Jo Doe - report.html']],
  ['no site', [bot('Jo', 1), bot('jo', 1)], undefined, ['Jo.html', 'jo (2).html']],
])('pages are named for %s', ([, people, roster, paths]) => {
  expect([...plan(people, roster).pathsOf.values()].flat()).toEqual(paths);
});

it('says who gets no page', () => {
  const { pathsOf, warnings } = plan([
    bot('Red', 1, 'moodle', '1'),
    bot('Default group', 1, 'moodle', '0'),
    bot('by-mail', 1),
  ]);
  expect([...pathsOf.keys()]).toEqual(['Red']);
  expect(warnings).toEqual([expect.stringContaining('"Default group"'), expect.stringContaining('"by-mail"')]);
});

it("never gives Moodle a member's number where it reads a group's", () => {
  expect(() => plan([bot('red', 1)], 'Identifier,Name,Group,Grade\nParticipant 5,Bo,Red,')).toThrow(
    'no page can be named',
  );
});
