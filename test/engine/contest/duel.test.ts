import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DuelScore } from '../../../src/engine/contest/duel.js';
import { duelPairing } from '../../../src/engine/contest/schedule.js';
import { estimateElo, verdictOf } from '../../../src/engine/contest/sprt.js';
import { Random } from '../../../src/engine/random.js';

const RULES = { games: 400, maps: 1, marginElo: 30, hasField: false };
const TWO = { bots: 2, players: 2, maps: 1 };

/** `winner` is a bot, or undefined for a draw. */
function played(game: number, winner: number | undefined, digest = `${game}`) {
  const pairing = duelPairing(game, TWO, 0);
  const seats = pairing.bots.map((bot) => ({ points: bot === winner ? 10 : 0, fault: null }));
  return { ...pairing, turns: 1, seats, digest };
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
      : duelPairing(game, TWO, 0).bots[Number(random.fraction() > firstSeatShare)];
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

it('there is no verdict while one pair only repeats itself', () => {
  expect(
    duel(
      () => 0,
      (game) => `${game % 2}`,
    ),
  ).toMatchObject({ end: 'repeats', games: 22, repeatedPairs: 10 });
});

it('a bot that wins the same way each time beats one that wins less often and in many ways', () => {
  const random = new Random(7);
  for (let run = 0; run < 50; run++) {
    const isVaried = Array.from({ length: RULES.games }, () => random.fraction() < 0.35);
    const score = duel(
      (game) => Number(isVaried[game - 1]),
      (game) => (isVaried[game - 1] ? `${game}` : 'same'),
    );
    expect(score.end).toBe('first');
    expect(score.pairs.reduce((sum, count) => sum + count)).toBe(score.games / 2);
  }
});

it('two bots that always fail stop a duel after ten games, unless one of them once does not', () => {
  const endWith = (soundGame: number) => {
    const score = new DuelScore(RULES);
    for (let game = 1; !score.end; game++) {
      const seat = { points: 0, fault: game === soundGame ? null : { kind: 'exit' as const, detail: 'oh' } };
      score.add({ ...played(game, undefined), seats: [seat, seat] });
    }
    return score;
  };
  expect(endWith(0)).toMatchObject({ end: 'faults', games: 10, faults: [{ count: 10, first: 'oh' }, { count: 10 }] });
  expect(endWith(10).end).toBe('even');
});

it.each([
  ['the better place, with fewer points', [20, 10, 0], [50, 60, 0], 'wins'],
  ['the points, in the same place', [20, 30, 0], [25, 30, 0], 'losses'],
  ['nobody, when both are equal', [20, 30, 0], [20, 40, 10], 'draws'],
  ['last place against a fault', [0, 30, 10], ['fault', 'fault', 10], 'wins'],
])('in a field, a pair goes to %s', (_, first, second, count) => {
  const score = new DuelScore({ ...RULES, hasField: true });
  for (const [bot, outcomes] of [first, second].entries()) {
    const seats = outcomes.map((points) =>
      points === 'fault' ? { points: 99, fault: { kind: 'exit', detail: '' } } : { points, fault: null },
    );
    score.add({ game: bot + 1, seed: 1, map: 0, bots: [bot, 2, 3], turns: 1, seats });
  }
  expect(score).toMatchObject({ games: 2, wins: 0, losses: 0, draws: 0, [count]: 1 });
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
