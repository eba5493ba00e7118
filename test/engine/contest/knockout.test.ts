import fc from 'fast-check';
import { expect, it } from 'vitest';
import { championOf, describeTie, firstRound } from '../../../src/engine/contest/bracket.js';
import { startFormat } from '../../../src/engine/contest/formats/index.js';
import { type Knockout, knockoutRequest } from '../../../src/engine/contest/formats/knockout.js';
import type { Pairing } from '../../../src/engine/contest/schedule.js';
import { Random } from '../../../src/engine/random.js';

function start(bots: number, games: number, generatedMaps: number[] = []) {
  const entrants = Array.from({ length: bots }, (_, bot) => ({ name: `b${bot}`, replaced: false }));
  const field = { seed: 7, players: 2, maps: 2, generatedMaps, bots: entrants };
  return startFormat(knockoutRequest(games).rulesFor(field), field) as Knockout;
}

function play(knockout: Knockout, pointsOf: (bot: number, game: Pairing) => number | 'fault') {
  for (let index = 0; !knockout.isOver; index++) {
    const [pairing, most] = [knockout.games[index], knockout.mostGames];
    const seats = pairing.bots
      .map((bot) => pointsOf(bot, pairing))
      .map((points) =>
        points === 'fault' ? { points: 900, fault: { kind: 'exit' as const, detail: '' } } : { points, fault: null },
      );
    knockout.add({ ...pairing, turns: 1, seats });
    expect(knockout.mostGames <= most && knockout.mostGames >= knockout.games.length).toBe(true);
  }
  return knockout;
}

/** Each game's points, for the better seed and the worse. */
function finalOf(games: number, ...points: (number | 'fault')[][]) {
  const { bracket } = play(start(2, games), (bot, { game }) => points[game - 1][bot]);
  return `${describeTie(bracket[0][0], ['ana', 'bo'])} in ${bracket[0][0].games.length}`;
}

it('best meets worst, and byes go to the best', () => {
  const seeds = (bots: number) => firstRound(bots).map((tie) => tie.bots.map((bot) => bot + 1).join('v'));
  expect(seeds(8)).toEqual(['1v8', '4v5', '2v7', '3v6']);
  expect(seeds(5)).toEqual(['1', '4v5', '2', '3']);
  expect(seeds(2)).toEqual(['1v2']);
});

it('a tie ends once one bot cannot be caught; level, points decide, and then the seeding', () => {
  const [ana, bo, draw] = [
    [20, 10],
    [10, 20],
    [0, 0],
  ];
  expect(finalOf(5, bo, bo, bo)).toBe('bo beats ana 3-0 in 3');
  expect(finalOf(5, ana, bo, bo, ana, bo)).toBe('bo beats ana 3-2 in 5');
  expect(finalOf(5, ana, ana, draw, draw)).toBe('ana beats bo 2-0 in 4');
  expect(finalOf(2, ana, [0, 50])).toBe('bo beats ana on points, 60 to 20, after 1-1 in 2');
  expect(finalOf(3, ana, bo, draw)).toBe('ana beats bo as the better seed, after 1-1 and equal points in 3');
  expect(finalOf(1, ['fault', 0])).toBe('bo beats ana 1-0 in 1');
});

it('games in a row share a map and a seed with the seats swapped, and stored knockouts keep their games', () => {
  expect(start(2, 5).games).toMatchInlineSnapshot(`
    [
      {
        "bots": [
          0,
          1,
        ],
        "game": 1,
        "map": 0,
        "seed": 1008888879,
      },
      {
        "bots": [
          1,
          0,
        ],
        "game": 2,
        "map": 0,
        "seed": 1008888879,
      },
      {
        "bots": [
          0,
          1,
        ],
        "game": 3,
        "map": 1,
        "seed": 1029521188,
      },
    ]
  `);
});

it('on generated maps, no game of a tie mirrors another', () => {
  expect(start(2, 5, [0, 1]).games.map(({ seed }) => seed)).toMatchInlineSnapshot(`
    [
      1008888879,
      429969723,
      1029521188,
    ]
  `);
  expect(new Set(start(2, 9, [0, 1]).games.map(({ seed }) => seed)).size).toBe(5);
});

it('where the better seed always wins, the best half goes through each round', () => {
  for (const bots of [2, 3, 7, 33, 256]) {
    const { bracket } = play(start(bots, 1), (bot) => 1000 - bot);
    for (const ties of bracket)
      expect(ties.map(({ winner }) => winner as number).sort((a, b) => a - b)).toEqual([...ties.keys()]);
  }
});

it('whatever the results, all but one bot lose exactly one tie, and every scheduled game counts', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 256 }), fc.integer({ min: 1, max: 7 }), fc.nat(), (bots, games, seed) => {
      const random = new Random(seed);
      const knockout = play(start(bots, games), () => random.between(0, 2));
      const ties = knockout.bracket.flat();
      const losers = ties.flatMap((tie) => tie.bots.filter((bot) => bot !== tie.winner));
      expect(new Set([...losers, championOf(knockout.bracket)]).size).toBe(bots);
      expect(losers).toHaveLength(bots - 1);
      expect(ties.flatMap((tie) => tie.games)).toEqual(knockout.games.map(({ game }) => game));
      expect(Math.max(...ties.map((tie) => tie.games.length))).toBeLessThanOrEqual(games);
    }),
    { numRuns: 15, seed: 1 },
  );
});

it.each([1, 257])('%i bots are refused', (bots) => {
  expect(() => start(bots, 5)).toThrow(`a knockout takes 2 to 256 bots, not ${bots}`);
});
