import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { defaultGames, duelPairing, makeSchedule, shareOf } from '../../../src/engine/contest/schedule.js';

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

it("a duel's pair shares a map and a seed and swaps the seats, and the next pair moves on", () => {
  const [first, second, third] = [1, 2, 3].map((game) => duelPairing(game, 2, 9));
  expect(second).toEqual({ ...first, game: 2, bots: [1, 0] });
  expect([first.bots, first.map, third.map]).toEqual([[0, 1], 0, 1]);
  expect(third.seed).not.toBe(first.seed);
});
