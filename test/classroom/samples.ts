import path from 'node:path';
import type { ClassResults, Contestant } from '../../src/classroom/grading/contestants.js';
import { type FillRequest, fillRoster } from '../../src/classroom/grading/fill.js';
import { type GradingRequest, gradeClass } from '../../src/classroom/grading/grading.js';
import type { GradingRun } from '../../src/classroom/grading/record.js';
import type { SiteId } from '../../src/repository/student.js';
import { WORKSHEET_TITLES } from '../support/class.js';
import { scratchFolder } from '../support/scratch.js';

export const SCALE = 'random=50,greedy=80,champion=100';

/** Under SCALE, the ratings 10, 20 and 40 give 50, 80 and 100. */
export function bot(name: string, rating: number, site?: SiteId, id = '', more = {}) {
  const standing = { rating, uncertainty: 1, games: 9, rank: 2, wins: 1, faults: 0, interval: [1, 2] };
  return { name, standing, student: site && { site, id, name, late: false, ...more }, isBundled: false } as Contestant;
}

export function classFrom(site?: SiteId) {
  return [
    bot('José Ruiz', 12.5, site, '11'),
    bot('Li Na', 45, site, '12'),
    { ...bot('Omar Ali', 0, site, '13'), standing: undefined, failure: '=a<b does not compile' },
    bot('Unlisted', 5, site, '19'),
  ];
}

/** With the reference bots, and duels that the higher rating always won. */
export function resultsOf(people: Contestant[], folder = ''): ClassResults {
  const references = Object.entries({ random: 10, greedy: 20, champion: 40 }).map(([name, at]) => ({
    ...bot(name, at),
    isBundled: true,
  }));
  const contestants = [...references, ...people].map((one, index) => ({
    ...one,
    standing: one.standing && { ...one.standing, bot: index },
  }));
  const standings = contestants.flatMap(({ standing }) => standing ?? []);
  const pairs = standings.flatMap((one) => standings.filter((other) => other !== one).map((other) => [one, other]));
  const games = Array(6)
    .fill(pairs)
    .flat()
    .map((pair, game) => ({
      game,
      map: 0,
      seed: 0,
      turns: 1,
      bots: pair.map(({ bot }) => bot),
      seats: pair.map(({ rating }) => ({ points: rating, fault: null })),
    }));
  return { path: folder, contestants, games, ownFiles: ['games.csv'] };
}

export type Options = Partial<GradingRequest & FillRequest> & { people?: Contestant[]; record?: GradingRun[] };

/** `teams` is the content of that table. */
export function graded(
  roster: string | Buffer,
  site?: SiteId,
  { people = classFrom(site), record = [], teams, ...options }: Options = {},
) {
  const folder = scratchFolder({ 'roster.csv': roster, 'teams.csv': teams ?? '' });
  const files = { roster: path.join(folder, 'roster.csv'), teams: teams && path.join(folder, 'teams.csv') };
  const grading = gradeClass(resultsOf(people), { scale: SCALE, ...files, ...options });
  const filled = fillRoster(grading, options, record);
  return { ...grading, ...filled, text: filled.content.toString() };
}

/** In a template, `{x}` is a cell that is empty before and `x` after, and `{w>x}` one that is `w` before. */
export const before = (template: string) => template.replace(/\{(?:([^{}]*?)>)?.*?\}/g, '$1');
export const after = (template: string) => template.replace(/\{(?:[^{}]*?>)?(.*?)\}/g, '$1');

export const MOODLE = `${WORKSHEET_TITLES}
"Participant 11","José Ruiz","Submitted, ""early""
 twice",{57.5},100.00,Yes,-,
"Participant 14","Li Na",=1+1,,100.00,Yes,-,
"Participant 12","Li Na", 007 ,{100},100.00,Yes,-,Well done
"Participant 13","Omar Ali",,{0},100.00,Yes,-,
`;
export const CANVAS = `Student,ID,SIS User ID,Section,Bomber bot (77),Current Score
,,,,Manual Posting,
    Points Possible,,,,100.00,(read only)
"Ruiz, José",11,0012,A,{57.5},
"Na, Li",12.00,0011,A,{100},
"Ali, Omar",13,,A,{0},88.50
"Student, Test",999,,A,,
`;
