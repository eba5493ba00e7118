// Seeded tournaments between simulated bots of known strength, at the default number of games.
// A spread is the standard deviation of the true ratings. It gives:
//
// | Seats | Bots | Hold the truth: equal bots | spread 6 | spread 12 | Equal pairs apart: by ranks | by intervals |
// | ----- | ---- | -------------------------- | -------- | --------- | --------------------------- | ------------ |
// | 2     | 4    | 96.0%                      | 96.7%    | 96.6%     | 0.9%                        | 1.3%         |
// | 2     | 10   | 96.4%                      | 95.9%    | 95.6%     | 0.6%                        | 0.6%         |
// | 2     | 40   | 96.0%                      | 96.2%    | 95.5%     | 0.9%                        | 0.6%         |
// | 2     | 200  | 96.0%                      | 96.5%    | 94.6%     | 0.7%                        | 0.4%         |
// | 4     | 4    | 95.0%                      | 94.9%    | 94.7%     | 1.1%                        | 1.7%         |
// | 4     | 10   | 95.5%                      | 95.4%    | 94.9%     | 1.3%                        | 0.9%         |
// | 4     | 40   | 95.3%                      | 95.1%    | 94.9%     | 1.0%                        | 0.6%         |
// | 4     | 200  | 94.9%                      | 95.0%    | 95.0%     | 1.1%                        | 0.6%         |
// | 10    | 10   | 95.6%                      | 95.0%    | 94.3%     | 1.1%                        | 0.8%         |
// | 10    | 40   | 94.9%                      | 94.5%    | 94.3%     | 1.2%                        | 0.7%         |
// | 10    | 200  | 94.8%                      | 94.4%    | 95.2%     | 1.0%                        | 0.6%         |
//
// A bot 30 above nine others goes unbeaten in 76% of tournaments with two seats, and in 45% with four. Its interval
// holds the truth in 97.5% and 95.4% of them.
import { AVERAGE_RATING, RATING_SCALE } from '../../dist/src/engine/contest/ratings/ratings.js';
import { defaultGames, makeSchedule } from '../../dist/src/engine/contest/schedule.js';
import { computeStandings, standingsOf } from '../../dist/src/engine/contest/standings.js';
import { Random } from '../../dist/src/engine/random.js';
import { drawStrengths, simulate } from '../support/simulated-games.mjs';
import { report } from './measure.mjs';

const INTERVALS_A_CASE = 4000;
/** Standard deviations of the true ratings. */
const SPREADS = [0, 6, 12];
const random = new Random(1);

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const namesOf = (count) => Array.from({ length: count }, (_, bot) => `bot-${bot}`);

function scheduleFor(bots, players) {
  const field = { bots, players, maps: 1 };
  return makeSchedule(field, defaultGames(field), 1);
}

function holdsTruth({ bot, interval: [low, high] }, strengths) {
  const truth = AVERAGE_RATING + RATING_SCALE * strengths[bot];
  return low <= truth && truth <= high;
}

function measure(bots, schedule, spread) {
  const runs = Math.ceil(INTERVALS_A_CASE / bots);
  let [held, apart, disjoint] = [0, 0, 0];
  for (let run = 0; run < runs; run++) {
    const strengths = drawStrengths(bots, spread / RATING_SCALE, random);
    const standings = standingsOf(namesOf(bots), simulate(schedule, strengths, random));
    for (const standing of standings) {
      held += Number(holdsTruth(standing, strengths));
      apart += standing.ranks[0] - 1;
      disjoint += standings.filter(({ interval }) => interval[0] > standing.interval[1]).length;
    }
  }
  const pairs = (runs * bots * (bots - 1)) / 2;
  return { held: held / (runs * bots), apart: apart / pairs, disjoint: disjoint / pairs };
}

console.log(`  Intervals that hold the truth, for spreads of ${SPREADS.join(', ')} (target: 93 to 97%);`);
console.log('  equal pairs apart by their ranks, and by their intervals (target: at most 2%)');
for (const players of [2, 4, 10]) {
  for (const bots of [4, 10, 40, 200].filter((count) => count >= players)) {
    const schedule = scheduleFor(bots, players);
    const cases = SPREADS.map((spread) => measure(bots, schedule, spread));
    const held = cases.map(({ held }) => percent(held)).join(' ');
    report(`${players} seats, ${bots} bots`, `${held}; ${percent(cases[0].apart)} ${percent(cases[0].disjoint)}`);
  }
}

for (const players of [2, 4]) {
  const [schedule, strengths] = [scheduleFor(10, players), [4.5, ...Array(9).fill(-0.5)]];
  const leaders = Array.from(
    { length: 1000 },
    () => standingsOf(namesOf(10), simulate(schedule, strengths, random))[0],
  );
  const share = (has) => percent(leaders.filter(has).length / leaders.length);
  report(
    `${players} seats, one bot 30 above nine`,
    `unbeaten in ${share(({ wins, games }) => wins === games)}, interval right in ${share((leader) => holdsTruth(leader, strengths))}`,
  );
}

for (const [bots, games, players, target] of [
  [200, 2000, 4, ''],
  [200, 20_000, 4, ''],
  [1000, 100_000, 4, 'under 10 s'],
  [1000, 100_000, 10, 'under 10 s'],
]) {
  const everyone = [...Array(bots).keys()];
  const schedule = Array.from({ length: games }, () => ({ bots: random.shuffled(everyone).slice(0, players) }));
  const steps = computeStandings(namesOf(bots), simulate(schedule, drawStrengths(bots, 1, random), random));
  globalThis.gc?.();
  const before = process.cpuUsage();
  let longest = 0;
  for (let done = false; !done; ) {
    const start = performance.now();
    done = steps.next().done;
    longest = Math.max(longest, performance.now() - start);
  }
  const { user, system } = process.cpuUsage(before);
  report(
    `${bots} bots, ${games} games of ${players} seats`,
    `${((user + system) / 1e6).toFixed(2)} s of processor time; a live screen waits at most ${longest.toFixed(0)} ms`,
    target,
  );
}
