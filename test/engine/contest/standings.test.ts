import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shownColumns, standingJson, standingsCsv } from '../../../src/engine/contest/columns.js';
import { placesOf, winnerOf } from '../../../src/engine/contest/result.js';
import { makeSchedule } from '../../../src/engine/contest/schedule.js';
import { headToHead, standingsOf } from '../../../src/engine/contest/standings.js';
import { formatDuration, formatRanges } from '../../../src/engine/contest/wording.js';
import { Random } from '../../../src/engine/random.js';
import { drawStrengths, simulate } from '../../support/simulated-games.mjs';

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

it('ratings find the true order', () => {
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
});

const anyGames = fc.array(
  fc
    .tuple(
      fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 2 }),
      fc.array(fc.integer({ min: -1, max: 3 }), { minLength: 6, maxLength: 6 }),
    )
    .map(([bots, points]) => game(points.slice(0, bots.length), bots)),
  { maxLength: 60, size: 'max' },
);

it('shuffling and renumbering the games changes no digit', () => {
  fc.assert(
    fc.property(anyGames, fc.nat(), (results, seed) => {
      const shuffled = new Random(seed).shuffled(results).map((result, index) => ({ ...result, game: index + 1 }));
      expect(standingsOf([...'abcdef'], shuffled)).toEqual(standingsOf([...'abcdef'], results));
    }),
  );
});

it('whatever was played, a rating lies within its interval and a rank within its range', () => {
  fc.assert(
    fc.property(anyGames, (results) => {
      for (const { rating, interval, rank, ranks } of standingsOf([...'abcdef'], results)) {
        expect([interval[0] < rating, rating < interval[1], Number.isFinite(interval[1])]).toEqual([true, true, true]);
        expect([ranks[0] <= rank, rank <= ranks[1]]).toEqual([true, true]);
      }
    }),
  );
});

it('in a balanced schedule, more wins rank higher and equal records share a rank', () => {
  const schedule = makeSchedule({ bots: 6, players: 2, maps: 1 }, 60, 1);
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const standings = standingsOf([...'abcdef'], simulate(schedule, Array(6).fill(0), new Random(seed)));
      for (const { rank, wins } of standings)
        expect(rank).toBe(1 + standings.filter((other) => other.wins > wins).length);
    }),
  );
});

const wins = (count: number, winner: number, loser: number) => Array(count).fill(game([1, 0], [winner, loser]));

it('a lead of 6 in rating is odds of e to 1, around an average of 25', () => {
  const [first, second] = standingsOf([...'ab'], [...wins(2718, 0, 1), ...wins(1000, 1, 0)]);
  expect([first.rating, second.rating]).toEqual([28, 22]);
  // Half the standard error of the log of the odds.
  expect(first.uncertainty).toBeCloseTo(3 * Math.sqrt(1 / 2718 + 1 / 1000), 2);
});

it('12 wins to 7 do not tell two bots apart, and 10 to 0 do', () => {
  const ranksAfter = (won: number, lost: number) =>
    standingsOf([...'ab'], [...wins(won, 0, 1), ...wins(lost, 1, 0)]).map(({ ranks }) => ranks.join('-'));
  expect([ranksAfter(12, 7), ranksAfter(3, 0), ranksAfter(10, 0)]).toEqual([
    ['1-2', '1-2'],
    ['1-2', '1-2'],
    ['1-1', '2-2'],
  ]);
});

it('bots that won or lost everything have the widest intervals, clear of the middle', () => {
  const schedule = makeSchedule({ bots: 8, players: 4, maps: 1 }, 80, 1);
  const standings = standingsOf([...'abcdefgh'], simulate(schedule, [40, 0, 0, 0, 0, 0, 0, -40], new Random(1)));
  const [top, middle, bottom] = [standings[0], standings[3], standings[7]];
  expect([top.wins, top.ranks, bottom.ranks]).toEqual([40, [1, 1], [8, 8]]);
  expect(Math.min(top.uncertainty, bottom.uncertainty)).toBeGreaterThan(3 * middle.uncertainty);
  expect(top.interval[0]).toBeGreaterThan(middle.interval[1]);
});

it('about 95% of intervals hold the truth, although the pairs of a game are not independent', () => {
  const [schedule, random] = [makeSchedule({ bots: 10, players: 10, maps: 1 }, 40, 1), new Random(1)];
  const held = Array.from({ length: 100 }, () => {
    const strengths = drawStrengths(10, 1, random);
    return standingsOf([...'abcdefghij'], simulate(schedule, strengths, random)).filter(
      ({ bot, interval: [low, high] }) => low <= 25 + 6 * strengths[bot] && 25 + 6 * strengths[bot] <= high,
    );
  }).flat();
  expect(held.length).toBeGreaterThanOrEqual(930);
  expect(held.length).toBeLessThanOrEqual(970);
});

it("an old version's games inform the others, and it is neither ranked nor part of the average", () => {
  const results = [...wins(18, 1, 0), ...wins(2, 0, 1), ...wins(10, 2, 0), ...wins(10, 0, 2)];
  const [first, second, ...rest] = standingsOf([{ name: 'old', replaced: true }, 'a', 'b'], results);
  expect([first.name, first.games, second.name, second.rank, rest]).toEqual(['a', 20, 'b', 2, []]);
  expect(first.rating + second.rating).toBeCloseTo(50);
  expect(first.rating - second.rating).toBeCloseTo(6 * Math.log(9), 0);
});

it('in a gauntlet, bots that never met are ranked through the one that they all met', () => {
  const results = [5, 50, 95].flatMap((won, other) => [...wins(won, other + 1, 0), ...wins(100 - won, 0, other + 1)]);
  const standings = standingsOf(['mine', 'weak', 'equal', 'strong'], results);
  expect(standings.map(({ name, ranks }) => `${name} ${ranks}`)).toEqual([
    'strong 1,1',
    'mine 2,3',
    'equal 2,3',
    'weak 4,4',
  ]);
});

it('groups that never met are not told apart', () => {
  const results = [0, 2].flatMap((bot) => [...wins(300 + 100 * bot, bot, bot + 1), ...wins(100, bot + 1, bot)]);
  expect(standingsOf([...'abcd'], results).map(({ ranks }) => `${ranks}`)).toEqual(['1,3', '1,3', '2,4', '2,4']);
});

it('CSV and JSON have every column, and people see only the columns that say something', () => {
  const standings = standingsOf([{ name: 'a', entry: 'src/A.java', late: true }, 'b'], wins(10, 0, 1));
  const { titles, rows } = standingsCsv(standings);
  expect(titles.join()).toBe(
    'rank,name,rating,uncertainty,interval_low,interval_high,best_rank,worst_rank,games,wins,faults,timeouts,average_points,late,entry,only_hand_out,program,version,date',
  );
  expect(
    rows.map((row) => ['best_rank', 'worst_rank', 'late', 'entry'].map((title) => row[titles.indexOf(title)])),
  ).toEqual([
    [1, 1, 'yes', 'src/A.java'],
    [2, 2, '', ''],
  ]);
  const { bot: _, ...fields } = standings[0];
  expect(standingJson(standings[0])).toEqual(fields);
  const lastTitle = (shown: typeof standings) => shownColumns(shown).at(-1)?.title;
  expect([lastTitle(standings), lastTitle(standings.slice(1))]).toEqual(['Program', 'Avg points']);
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
