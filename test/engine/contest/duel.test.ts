import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DuelScore } from '../../../src/engine/contest/duel.js';
import { duelPairing } from '../../../src/engine/contest/schedule.js';
import { estimateElo, verdictOf } from '../../../src/engine/contest/sprt.js';
import { Random } from '../../../src/engine/random.js';

const RULES = { games: 400, maps: 1, marginElo: 30 };

/** `winner` is a bot, or undefined for a draw. */
function played(game: number, winner: number | undefined, digest = `${game}`) {
  const pairing = duelPairing(game, 1, 0);
  const seats = pairing.bots.map((bot) => ({ points: bot === winner ? 10 : 0, fault: null }));
  return { result: { ...pairing, turns: 1, seats }, digest };
}

function duel(winnerOf: (game: number) => number | undefined, digestOf?: (game: number) => string) {
  const score = new DuelScore(RULES);
  for (let game = 1; !score.end; game++) score.add(played(game, winnerOf(game), digestOf?.(game)));
  return score;
}

it.each([
  ['no draws', 0, 0.5],
  ['many draws', 0.6, 0.5],
  ['a seat that mostly wins', 0.1, 0.85],
])('equal bots are called different in at most one duel in twenty, with %s', (_, drawShare, firstSeatShare) => {
  const random = new Random(5);
  const winnerOf = (game) =>
    random.fraction() < drawShare
      ? undefined
      : duelPairing(game, 1, 0).bots[Number(random.fraction() > firstSeatShare)];
  const ends = Array.from({ length: 500 }, () => duel(winnerOf).end);
  expect(ends.filter((end) => end === 'first' || end === 'second').length).toBeLessThanOrEqual(25);
});

it('a bot that wins seven games in ten is found stronger, on either side', () => {
  const random = new Random(6);
  for (const [stronger, end] of ['first', 'second'].entries()) {
    const ends = Array.from({ length: 50 }, () => duel(() => (random.fraction() < 0.7 ? stronger : 1 - stronger)).end);
    expect(new Set(ends)).toEqual(new Set([end]));
  }
});

it('a rout is decided in 18 games, and endless draws are called even', () => {
  expect(duel(() => 0)).toMatchObject({ end: 'first', games: 18, wins: 18 });
  expect(duel(() => undefined)).toMatchObject({ end: 'even', wins: 0 });
});

it('a pair that repeats an earlier one is no evidence', () => {
  expect(
    duel(
      () => 0,
      (game) => `${game % 2}`,
    ),
  ).toMatchObject({ end: 'repeats', pairs: [0, 0, 0, 0, 1], repeatedPairs: 10 });
});

it('games count in schedule order, so one that ends early waits for those before it', () => {
  const score = new DuelScore(RULES);
  for (let game = 60; game > 1; game--) score.add(played(game, game <= 18 ? 0 : 1));
  expect(score.games).toBe(0);
  score.add(played(1, 0));
  expect(score).toMatchObject({ end: 'first', wins: 18, losses: 0 });
});

it('three points in four is 191 Elo', () => {
  expect(estimateElo([0, 0, 0, 40, 0]).elo).toBeCloseTo(190.85, 1);
});

it('the interval holds the estimate, and leaves out zero exactly when a bot is called stronger', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.nat(30), fc.nat(10_000)), { minLength: 5, maxLength: 5 }), (pairs) => {
      const { elo, low, high } = estimateElo(pairs);
      expect(low <= elo && elo <= high).toBe(true);
      expect(verdictOf(pairs, 0)).toBe(low > 0 ? 'first' : high < 0 ? 'second' : undefined);
    }),
  );
});
