import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { catchUpLineups } from '../../../src/engine/contest/catch-up.js';
import { gauntletRequest } from '../../../src/engine/contest/formats/gauntlet.js';
import { startFormat } from '../../../src/engine/contest/formats/index.js';
import { defaultGames, duelPairing, makeSchedule, shareOf } from '../../../src/engine/contest/schedule.js';
import { dealtLineups } from '../../../src/engine/contest/shared-deals.js';

const fields = fc
  .record({
    bots: fc.integer({ min: 2, max: 12 }),
    players: fc.integer({ min: 2, max: 6 }),
    maps: fc.integer({ min: 1, max: 3 }),
  })
  .filter(({ bots, players }) => bots >= players);

/** For each kind of count, the largest gap that any bot has between its most and its least. */
function gaps(field, games, seed = 1) {
  const schedule = makeSchedule(field, games, seed);
  const upTo = (count) => [...Array(count).keys()];
  const gap = (counts) => Math.max(...counts) - Math.min(...counts);
  const gamesOf = upTo(field.bots).map((bot) => schedule.filter(({ bots }) => bots.includes(bot)));
  const widest = (kinds, has) =>
    Math.max(
      ...gamesOf.map((own, bot) => gap(kinds(bot).map((kind) => own.filter((game) => has(game, kind, bot)).length))),
    );
  return {
    games: gap(gamesOf.map((own) => own.length)),
    seats: widest(
      () => upTo(field.players),
      ({ bots }, seat, bot) => bots[seat] === bot,
    ),
    maps: widest(
      () => upTo(field.maps),
      (game, map) => game.map === map,
    ),
    opponents: widest(
      (bot) => upTo(field.bots).filter((other) => other !== bot),
      ({ bots }, other) => bots.includes(other),
    ),
    seatsOnMaps: widest(
      () => upTo(field.players * field.maps),
      ({ map, bots }, kind, bot) => map * field.players + bots.indexOf(bot) === kind,
    ),
  };
}

it('any schedule evens games and seats to within one', () => {
  fc.assert(
    fc.property(fields, fc.integer({ min: 1, max: 60 }), fc.nat(), (field, games, seed) => {
      const found = gaps(field, games, seed);
      expect(Math.max(found.games, found.seats)).toBeLessThanOrEqual(1);
    }),
  );
});

it('maps and opponents are mostly even to within one, and never far off', () => {
  const samples = fc.sample(fc.tuple(fields, fc.integer({ min: 1, max: 60 })), { seed: 1, numRuns: 100 });
  const widest = samples
    .map(([field, games]) => gaps(field, games))
    .map(({ maps, opponents }) => Math.max(maps, opponents));
  expect(widest.filter((gap) => gap <= 1).length).toBeGreaterThan(75);
  expect(Math.max(...widest)).toBeLessThanOrEqual(3);
});

it('every game seats different bots, and the shards share out the games', () => {
  fc.assert(
    fc.property(fields, fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 7 }), (field, games, count) => {
      const schedule = makeSchedule(field, games, 3);
      expect(schedule.map(({ bots }) => new Set(bots).size)).toEqual(Array(games).fill(field.players));
      const shares = Array.from({ length: count }, (_, index) => shareOf(schedule, { index: index + 1, count }));
      expect(shares.flat().sort((a, b) => a.game - b.game)).toEqual(schedule);
    }),
  );
});

it.each([
  [{ bots: 4, players: 2, maps: 2 }, 24],
  [{ bots: 4, players: 4, maps: 1 }, 4],
  [{ bots: 7, players: 3, maps: 1 }, 7],
  [{ bots: 41, players: 2, maps: 2 }, 820],
])('%o is perfectly even over %i games', (field, games) => {
  expect(gaps(field, games)).toEqual({ games: 0, seats: 0, maps: 0, opponents: 0, seatsOnMaps: 0 });
});

it('a class of forty gets every seat on every map equally often by default', () => {
  const field = { bots: 40, players: 4, maps: 3 };
  expect(gaps(field, defaultGames(field))).toEqual({ games: 0, seats: 0, maps: 0, opponents: 1, seatsOnMaps: 0 });
});

it('part of the way through, no bot is far ahead in games played', () => {
  const played = Array(40).fill(0);
  for (const { bots } of makeSchedule({ bots: 40, players: 4, maps: 1 }, 400, 1)) {
    for (const bot of bots) played[bot]++;
    expect(Math.max(...played) - Math.min(...played)).toBeLessThanOrEqual(3);
  }
});

it('the schedule of a seed never changes, since stored tournaments depend on it', () => {
  const schedules = [
    makeSchedule({ bots: 40, players: 4, maps: 2 }, 400, 7),
    makeSchedule({ bots: 5, players: 3, maps: 2 }, 77, 8),
  ];
  expect(createHash('sha256').update(JSON.stringify(schedules)).digest('hex').slice(0, 16)).toMatchInlineSnapshot(
    `"8f287450083292ed"`,
  );
});

// The digests are those of release 1.0.0, at sizes that reach each of the search's limits.
it.each([
  [{ bots: 300, players: 4, maps: 3 }, 3000, 'ecdf7fa8c69d'],
  [{ bots: 150, players: 10, maps: 7 }, 700, 'e10596d77d8c'],
  [{ bots: 120, players: 2, maps: 1 }, 900, '24f7fe450505'],
  [{ bots: 6, players: 6, maps: 2 }, 1001, '55e0fc2a5157'],
  [{ bots: 9, players: 4, maps: 2 }, 1500, '87225af63f6b'],
])('%o over %i games is the schedule of release 1.0', (size, games, digest) => {
  expect(
    createHash('sha256')
      .update(JSON.stringify(makeSchedule(size, games, 7)))
      .digest('hex')
      .slice(0, 12),
  ).toBe(digest);
});

const countOf = (lineups, ...bots) => lineups.filter((game) => bots.every((bot) => game.bots.includes(bot))).length;
const spread = (counts) => Math.max(...counts) - Math.min(...counts);

it('late bots get at least the games that they are owed, and every game has one of them', () => {
  fc.assert(
    fc.property(
      fields,
      fc.integer({ min: 1, max: 12 }),
      fc.integer({ min: 1, max: 30 }),
      fc.nat(),
      (size, late, games, seed) => {
        const available = [...Array(size.bots).keys()];
        const gamesOwed = new Map(available.slice(-late).map((bot) => [bot, games]));
        const lineups = catchUpLineups({ gamesOwed, available }, size, seed);
        expect(
          lineups.every(({ bots }) => new Set(bots).size === size.players && bots.some((bot) => gamesOwed.has(bot))),
        ).toBe(true);
        const counts = [...gamesOwed.keys()].map((bot) => countOf(lineups, bot));
        expect(Math.min(...counts)).toBe(games);
        if (size.bots - late >= size.players - 1) expect(Math.max(...counts)).toBe(games);
      },
    ),
  );
});

it('a gauntlet meets every opponent equally often, and each meets every seat and map evenly', () => {
  fc.assert(
    fc.property(fields, fc.integer({ min: 1, max: 60 }), fc.nat(), (size, games, seed) => {
      const opponents = [...Array(size.bots).keys()].slice(1);
      const lineups = dealtLineups(
        { gauntlet: 0, meetings: new Map(opponents.map((bot) => [bot, 0])), games },
        size,
        seed,
      );
      expect(lineups.map(({ bots }) => bots.includes(0) && new Set(bots).size)).toEqual(
        Array(games).fill(size.players),
      );
      expect(spread(opponents.map((bot) => countOf(lineups, bot)))).toBeLessThanOrEqual(1);
      const deals = [...new Map(lineups.map((lineup) => [lineup.deal, lineup])).values()];
      const upTo = (count, has) =>
        Array.from({ length: count }, (_, kind) => deals.filter((game) => has(game, kind)).length);
      expect(spread(upTo(size.players, ({ bots }, seat) => bots[seat] === 0))).toBeLessThanOrEqual(1);
      expect(spread(upTo(size.maps, (game, map) => game.map === map))).toBeLessThanOrEqual(1);
    }),
  );
});

it("a gauntlet's opponents meet the same maps, seeds and seats, and so does one that joins later", () => {
  const fieldOf = (names: string[]) => ({
    seed: 5,
    players: 2,
    maps: 2,
    generatedMaps: [],
    bots: names.map((name) => ({ name, replaced: false })),
  });
  const [first, later] = [fieldOf(['g', 'a', 'b']), fieldOf(['g', 'a', 'b', 'c'])];
  const rules = gauntletRequest('g', 16).rulesFor(first);
  const { games } = startFormat(
    startFormat(rules, later).amend({ arrived: [3], available: [0, 1, 2, 3], games: 0 }),
    later,
  );
  const [a, b, c] = [1, 2, 3].map((bot) =>
    games.filter(({ bots }) => bots.includes(bot)).map(({ map, seed, bots }) => [seed, map, bots.indexOf(bot)]),
  );
  expect([b, c]).toEqual([a, a]);
  expect([new Set(a.map(([seed]) => seed)).size, new Set(a.map(([, ...place]) => `${place}`)).size]).toEqual([8, 4]);
});

it('in a field, the games of a pair differ only in which of the two plays, and every seat and opponent comes up', () => {
  const games = Array.from({ length: 100 }, (_, index) => duelPairing(index + 1, { bots: 7, players: 4, maps: 2 }, 9));
  const firsts = games.filter(({ game }) => game % 2 === 1);
  for (const first of firsts)
    expect(games[first.game]).toEqual({ ...first, game: first.game + 1, bots: first.bots.map((bot) => bot || 1) });
  expect(new Set(firsts.map(({ bots }) => bots.indexOf(0)))).toEqual(new Set([0, 1, 2, 3]));
  expect(new Set(firsts.flatMap(({ bots }) => bots))).toEqual(new Set([0, 2, 3, 4, 5, 6]));
});

it("a duel's pair shares a map and a seed and swaps the seats, and the next pair moves on", () => {
  const [first, second, third] = [1, 2, 3].map((game) => duelPairing(game, { bots: 2, players: 2, maps: 2 }, 9));
  expect(second).toEqual({ ...first, game: 2, bots: [1, 0] });
  expect([first.bots, first.map, third.map]).toEqual([[0, 1], 0, 1]);
  expect(third.seed).not.toBe(first.seed);
});

it('on a generated map each game of a duel has a seed of its own, unless there is a field', () => {
  const seedsOf = (bots: number) =>
    [1, 2, 3, 4].map((game) => duelPairing(game, { bots, players: 2, maps: 2 }, 9, [0]).seed);
  const sharesSeed = (seeds: number[]) => [seeds[0] === seeds[1], seeds[2] === seeds[3]];
  expect([2, 3].map(seedsOf).map(sharesSeed)).toEqual([
    [false, true],
    [true, true],
  ]);
});
