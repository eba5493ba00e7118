import { expect, it } from 'vitest';
import { placesOf, winnerOf } from '../../../src/engine/contest/result.js';
import { makeSchedule } from '../../../src/engine/contest/schedule.js';
import { headToHead, standingsOf } from '../../../src/engine/contest/standings.js';
import { formatDuration, formatRanges } from '../../../src/engine/contest/wording.js';
import { Random } from '../../../src/engine/random.js';

/** Negative points stand for a bot that crashed with that many. */
function game(points: number[], bots = [...points.keys()], number = 1) {
  const seats = points.map((score) => ({
    points: Math.abs(score),
    fault: score < 0 ? { kind: 'exit' as const, detail: '' } : null,
  }));
  return { game: number, seed: 0, map: 0, bots, turns: 1, seats };
}

it('a fault costs the game whatever the points, and all who had one share last place', () => {
  expect(placesOf(game([-900, 0, 50, -10]))).toEqual([3, 2, 1, 3]);
  expect(winnerOf(game([-900, 0], [5, 7]))).toBe(7);
});

it('nobody wins when first place is shared, or when everyone crashed', () => {
  expect([game([50, 50, 0]), game([-50, -10])].map(winnerOf)).toEqual([undefined, undefined]);
});

it('level bots share a rank, and a bot that has not played comes last', () => {
  const standings = standingsOf(['a', 'b', 'c', 'd'], [game([10, 10, 0], [1, 2, 3])]);
  expect(standings.map(({ name, rank }) => `${rank} ${name}`)).toEqual(['1 b', '1 c', '3 d', '4 a']);
});

it('a shared first place is worth more than the place behind it', () => {
  const ranks = standingsOf([...'abcd'], [game([20, 20, 10, 0])]).map(({ rank }) => rank);
  expect(ranks).toEqual([1, 1, 3, 4]);
});

it('ratings find the true order, whatever order the games finished in', () => {
  const random = new Random(1);
  const results = makeSchedule({ bots: 6, players: 4, maps: 1 }, 200, 1).map(({ game: number, bots }) =>
    game(
      bots.map((bot) => bot * 20 + random.between(0, 100)),
      [...bots],
      number,
    ),
  );
  const standings = standingsOf([...'abcdef'], results);
  expect(standings.map(({ name }) => name).join('')).toBe('fedcba');
  expect(standingsOf([...'abcdef'], random.shuffled(results))).toEqual(standings);
});

it('the head-to-head table counts who ended ahead in each game that had both', () => {
  const table = headToHead(3, [game([5, 9, 5]), game([9, 1], [0, 1])]);
  expect(Object.fromEntries(table[0])).toEqual({
    1: { ahead: 1, level: 0, behind: 1 },
    2: { ahead: 0, level: 1, behind: 0 },
  });
});

it('times and lists of games are worded shortly', () => {
  expect([4.2, 200, 7500].map(formatDuration)).toEqual(['5 s', '3 min', '2 h 5 min']);
  expect(formatRanges([1, 2, 3, 5, 6, 9, 11], 3)).toBe('1-3, 5, 6, 9, ...');
});
