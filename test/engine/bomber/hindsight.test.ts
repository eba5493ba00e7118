import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lessonsOf, marksOf } from '../../../src/engine/bomber/display/incidents.js';
import { leadOf } from '../../../src/engine/bomber/explain.js';
import { deathPosition, failureOf } from '../../../src/engine/bomber/hindsight/positions.js';
import { repeatedMove } from '../../../src/engine/bomber/hindsight/repeat.js';
import {
  lostOnPoints,
  searchTurningPoint,
  turningPointOf,
} from '../../../src/engine/bomber/hindsight/turning-point.js';
import type { Match } from '../../../src/engine/bomber/match.js';
import { Move, WALKS } from '../../../src/engine/bomber/move.js';
import { howItWentOut } from '../../../src/engine/bomber/narrate.js';
import { formatState } from '../../../src/engine/bomber/protocol.js';
import type { GameState } from '../../../src/engine/bomber/state.js';
import { step } from '../../../src/engine/bomber/turn.js';
import { game, randomMatch, seeds } from '../../support/bomber.js';

const lessons = (match: Match) => lessonsOf(match).map(({ kind, seat, explain }) => ({ kind, seat, ...explain() }));

/** Seat 1 breaks a wall with the bomb that kills it. */
const endedAhead = () => game('X0X#X1').play('', '...B........').match;

it('a death that ends the match in front is no mistake, and the loser is told its turning point', () => {
  expect(lessons(endedAhead())).toMatchObject([
    {
      kind: 'turningPoint',
      seat: 0,
      decisiveTurn: 3,
      lines: [
        'turning point: DROP BOMB on turn 3 (it played STAY)',
        'that line ends 10 ahead, not 10 behind, with 20 more points',
        'its moves: DROP BOMB, then STAY',
        expect.stringContaining('hindsight'),
      ],
      drawings: expect.arrayContaining([{ type: 'mark', at: { x: 1, y: 0 }, colour: 'green', text: 'B' }]),
    },
    {
      kind: 'winningDeath',
      seat: 1,
      lines: ['ended the match 10 ahead', 'killed by its own bomb on turn 11, at (5,0)'],
    },
  ]);
  expect(howItWentOut(endedAhead(), 1)).toMatch(/^ended the match 10 ahead/);
});

it('a death in front is a mistake while others play on, and so is one that ends the match level', () => {
  expect(lessons(game('X0..#1#2').play('B').wait(8).match)).toMatchObject([{ kind: 'death' }]);
  expect(lessons(game('0..#1').play('B').wait(8).match)).toMatchObject([{ kind: 'death' }]);
});

it('a retried bot may end the match in front', () => {
  const [recorded, attempt] = [game('X0..#1').play('RB').wait(8).match, game('X0..#1').play('B').wait(8).match];
  const position = deathPosition(recorded, 0) as Parameters<typeof failureOf>[0];
  expect([recorded, attempt].map((played) => failureOf(position, recorded, played))).toEqual([
    'killed by its own bomb on turn 9',
    undefined,
  ]);
});

it('a loser with no turning point is told so, and has no mark', () => {
  const { match } = game('0#X1').play('', 'B........');
  expect(lessons(match)[0].lines).toEqual(['ended 10 behind; the search found no turning point']);
  expect(marksOf(match).map(({ kind }) => kind)).toEqual(['winningDeath']);
});

it('a turning point can lie long before the end', () => {
  // Seat 0 can break two walls, at the end of a corridor of 60 cells.
  const { match } = game(`0${'.'.repeat(60)}X#X1../${'#'.repeat(60)}X######`)
    .play('', 'BRR')
    .wait(90)
    .play('', 'B........');
  expect(turningPointOf(match, 0)).toMatchObject({ turn: match.timeline.turns - 69, lead: 10 });
});

/** Every line of moves, with no cleverness. */
function canWin(match: Match, seat: number, state: GameState, seen = new Set<string>()): boolean {
  if (state.turn === match.timeline.turns || state.isOver()) return leadOf(match, seat, state) > 0;
  const key = `${formatState(state, match.setup.names)} ${state.bombOwners}`;
  if (seen.has(key)) return false;
  seen.add(key);
  return [...WALKS, Move.Bomb].some((move) => {
    const next = state.clone();
    step(
      next,
      match.faults.map((_, other) => (other === seat ? move : repeatedMove(match, state.turn, other))),
    );
    return canWin(match, seat, next, seen);
  });
}

it('its line wins by the rules, and no line from the turn after it does', () => {
  fc.assert(
    fc.property(seeds, (seed) => {
      const match = randomMatch(seed, 14);
      const seat = match.faults.findIndex((_, each) => lostOnPoints(match, each));
      const point = seat < 0 ? undefined : searchTurningPoint(match, seat, 100);
      fc.pre(point !== undefined);
      expect(point.lead).toBeGreaterThan(0);
      expect(point.moves[0]).not.toBe(match.timeline.moves[point.turn][seat]);
      expect(canWin(match, seat, match.timeline.stateAt(point.turn + 1))).toBe(false);
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 25) },
  );
});
