// How far grades are from the true ones, in seeded classes of known strengths at the default number of games.
// For each scale: the median error, the error that 95% stay within, and the intervals that hold the true grade.
//
// Students  Spread  Reference bots   60..100           Pass the test for luck
// 6         0       2.1, 6.3, 92.1%                    17 of 500
// 6         3       2.2, 6.7, 93.9%  3.3, 14.4, 96.3%  402 of 500
// 6         6       2.1, 6.7, 94.8%  1.8, 9.4, 97.3%   494 of 500
// 6         12      1.7, 6.6, 97.4%  1.0, 5.5, 97.4%   499 of 500
// 12        0       2.0, 6.4, 93.4%                    14 of 250
// 12        3       2.2, 6.7, 94.6%  3.7, 12.3, 96.6%  241 of 250
// 12        6       2.2, 7.2, 94.8%  2.2, 7.6, 96.0%   250 of 250
// 12        12      1.9, 7.4, 95.8%  1.4, 5.2, 96.2%   250 of 250
// 30        0       2.0, 6.3, 93.4%                    5 of 100
// 30        3       2.1, 6.4, 94.9%  3.4, 10.1, 97.0%  100 of 100
// 30        6       2.2, 7.3, 94.6%  1.9, 6.2, 96.9%   100 of 100
// 30        12      1.8, 7.1, 96.7%  1.4, 4.4, 96.7%   100 of 100
// 80        0       2.0, 6.3, 93.1%                    1 of 38
// 80        3       2.0, 6.2, 95.4%  3.0, 8.6, 95.7%   38 of 38
// 80        6       2.4, 7.6, 93.4%  2.0, 6.0, 94.6%   38 of 38
// 80        12      1.7, 7.1, 96.9%  1.7, 4.5, 94.3%   38 of 38
// 200       0       1.8, 5.6, 95.3%                    1 of 15
// 200       3       2.4, 7.4, 93.3%  2.4, 7.1, 97.9%   15 of 15
// 200       6       2.2, 7.3, 94.5%  1.7, 5.2, 94.8%   15 of 15
// 200       12      1.7, 6.8, 95.9%  1.3, 3.9, 99.2%   15 of 15
import { gradeFor, gradeInterval, spreadOver } from '../../dist/src/engine/contest/grades.js';
import { differBeyondLuck } from '../../dist/src/engine/contest/ratings/luck.js';
import { RATING_SCALE } from '../../dist/src/engine/contest/ratings/ratings.js';
import { defaultGames, makeSchedule } from '../../dist/src/engine/contest/schedule.js';
import { standingsOf } from '../../dist/src/engine/contest/standings.js';
import { Random } from '../../dist/src/engine/random.js';
import { drawStrengths, simulate } from '../support/simulated-games.mjs';
import { report } from './measure.mjs';

const GRADES_A_CASE = 3000;
const SPREAD = { lowest: 60, highest: 100 };
/** Each reference bot's lead in rating over the class's mean, and its grade. */
const REFERENCES = [
  [-15, 50],
  [0, 80],
  [15, 100],
];
const random = new Random(1);
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

function playClass(size, spread, schedule) {
  const strengths = [
    ...drawStrengths(size, spread / RATING_SCALE, random),
    ...REFERENCES.map(([lead]) => lead / RATING_SCALE),
  ];
  const games = simulate(schedule, strengths, random);
  const seen = standingsOf(
    strengths.map((_, bot) => `${bot}`),
    games,
  ).toSorted((a, b) => a.bot - b.bot);
  const truth = strengths.map((strength) => ({ rating: strength * RATING_SCALE }));
  return { games, seen, truth };
}

const SCALES = {
  'reference bots': (bots, size) => bots.slice(size).map((bot, index) => ({ ...bot, grade: REFERENCES[index][1] })),
  '60..100': (bots, size) => spreadOver(bots.slice(0, size), SPREAD),
};

function errorsOf(classes, size, scaleOf) {
  let held = 0;
  const errors = classes.flatMap(({ seen, truth }) => {
    const [scale, trueScale] = [scaleOf(seen, size), scaleOf(truth, size)];
    return seen.slice(0, size).map((standing, bot) => {
      const right = gradeFor(truth[bot].rating, trueScale);
      const [low, high] = gradeInterval(standing, scale);
      held += Number(low <= right && right <= high);
      return Math.abs(gradeFor(standing.rating, scale) - right);
    });
  });
  errors.sort((a, b) => a - b);
  const at = (share) => errors[Math.floor(share * errors.length)].toFixed(1);
  return `${at(0.5)}, ${at(0.95)}, ${percent(held, errors.length)}`;
}

console.log(
  "  Four seats. A spread is the standard deviation of the class's true ratings. For each scale: the median error",
);
console.log('  of a grade, the error that 95% stay within, and the intervals that hold the true grade.');
for (const size of [6, 12, 30, 80, 200]) {
  const field = { bots: size + REFERENCES.length, players: 4, maps: 1 };
  const schedule = makeSchedule(field, defaultGames(field), 1);
  const members = Array.from({ length: size }, (_, bot) => [bot]);
  for (const spread of [0, 3, 6, 12]) {
    const classes = Array.from({ length: Math.ceil(GRADES_A_CASE / size) }, () => playClass(size, spread, schedule));
    const passed = classes.filter(({ games }) => differBeyondLuck(members, games));
    const figures = [`reference bots ${errorsOf(classes, size, SCALES['reference bots'])}`];
    if (spread > 0) figures.push(`60..100 ${errorsOf(passed, size, SCALES['60..100'])}`);
    const passes = `pass the test for luck: ${passed.length} of ${classes.length}`;
    report(`${size} students, spread ${spread}`, [...figures, passes].join('; '), spread === 0 ? 'about 5% pass' : '');
  }
}
