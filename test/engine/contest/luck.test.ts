import { expect, it } from 'vitest';
import { differBeyondLuck } from '../../../src/engine/contest/ratings/luck.js';
import { makeSchedule } from '../../../src/engine/contest/schedule.js';
import { Random } from '../../../src/engine/random.js';
import { simulate } from '../../support/simulated-games.mjs';

const alone = (count: number) => Array.from({ length: count }, (_, bot) => [bot]);
const played = (strengths: number[], players: number, games: number, seed = 1) =>
  simulate(makeSchedule({ bots: strengths.length, players, maps: 1 }, games, seed), strengths, new Random(seed));

it('equal bots seldom pass, however strong the reference bots among them', () => {
  const passes = [...Array(20).keys()].filter((seed) =>
    differBeyondLuck(alone(4), played([0, 0, 0, 0, 9, -9], 4, 15, seed)),
  );
  expect(passes.length).toBeLessThanOrEqual(3);
});

it.for([
  [2, 2],
  [6, 2],
  [6, 4],
  [30, 2],
  [30, 4],
])('one of %i bots that wins all of a dozen games of %i seats is enough', ([bots, players]) => {
  const strengths = [50, ...Array(bots - 1).fill(0)];
  expect(differBeyondLuck(alone(bots), played(strengths, players, (12 * bots) / players))).toBe(true);
});

it('bots that met only a reference bot are told apart by those games', () => {
  const schedule = Array.from({ length: 24 }, (_, game) => ({ game, bots: [game % 2, 2] }));
  const passes = (strengths: number[]) => differBeyondLuck(alone(2), simulate(schedule, strengths, new Random(1)));
  expect([passes([9, -9, 0]), passes([9, 9, 0])]).toEqual([true, false]);
});
