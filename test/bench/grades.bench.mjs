// How far grades are from the true ones, in seeded classes of known strengths at the default number of games.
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
console.log(
  '  of a grade, the error that 95% stay within, and the intervals that hold the true grade (target: 93% or more).',
);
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
