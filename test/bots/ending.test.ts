import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Champion } from '../../bots/champion/champion.js';
import { Reach, WALK_TURNS } from '../../bots/champion/reach.js';
import { Scenarios } from '../../bots/champion/scenarios.js';
import { stakesOf } from '../../bots/champion/stakes.js';
import { StallClock } from '../../bots/champion/stall-clock.js';
import { Match } from '../../src/engine/bomber/match.js';
import { Move, WALKS } from '../../src/engine/bomber/move.js';
import { addBomb, Cell, Status, startState } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { readMap } from '../../src/repository/maps.js';
import { randomMatch, seeds } from '../support/bomber.js';
import { board, bomb, decisions, movesIn, NO_HURRY, play } from './positions.js';

/** The champion is one step from its own bomb's blast, which comes on this turn. */
function besideAFire(ourScore: number, theirScore: number, right = '1.') {
  const state = board(`..0..#${right}`);
  bomb(state, 0, 0, { count: 1, range: 1, owner: 0 });
  state.score.set([ourScore, theirScore]);
  return state;
}

describe('ending the match', () => {
  it('with one opponent left, it steps into a fire as soon as it leads', () => {
    expect(movesIn(besideAFire(10, 0))).toEqual([Move.Left]);
  });

  it.each([0, 10])('it lives on when level or behind (0 to %i)', (theirScore) => {
    expect(movesIn(besideAFire(0, theirScore))).not.toContain(Move.Left);
  });

  it('it lives on while two opponents are left', () => {
    expect(movesIn(besideAFire(100, 0, '1#2'))).not.toContain(Move.Left);
  });

  it('it lives on when a dead player has more points', () => {
    const state = besideAFire(100, 0, '1#2');
    state.status[2] = Status.Dead;
    state.score[2] = 100;
    expect(movesIn(state)).not.toContain(Move.Left);
  });

  it('it counts the power-up that the opponent could take on the same turn', () => {
    const [close, clear] = [besideAFire(50, 0), besideAFire(60, 0)];
    for (const state of [close, clear]) state.cells[state.cellAt(7, 0)] = Cell.PowerUp;
    expect(movesIn(close)).not.toContain(Move.Left);
    expect(movesIn(clear)).toEqual([Move.Left]);
  });

  it.each([
    ["the opponent's", 0b10],
    ["nobody's that it knows", 0],
  ])('it keeps out of a blast that would pay for its death: the bomb is %s', (_, owners) => {
    const state = board('..0..#1.');
    addBomb(state, state.cellAt(0, 0), 1, 1, owners);
    state.score[0] = 100;
    expect(movesIn(state)).not.toContain(Move.Left);
  });

  it('a leader with nothing to break drops a bomb for the fire alone', () => {
    const state = board('0..#1', '.#.##', '...##');
    state.score[0] = 10;
    expect(play(state, 20).length).toBeLessThan(12);
    expect([state.isOver(), ...state.score]).toEqual([true, 10, 0]);
  });

  it('it takes a power-up out of the fire, when those 50 points win', () => {
    const state = board('0.B#1', '.#.##', '...##');
    state.score[1] = 50;
    play(state, 11);
    expect([state.isOver(), ...state.score]).toEqual([true, 60, 50]);
  });
});

describe('guarding against the ending', () => {
  it('it matches the points that the opponent is about to have, before it goes for more', () => {
    // The opponent's bomb breaks a wall in 9 turns. Only a drop on the spot keeps level; the far walls are too late.
    const state = board('X0....B#1.X', '#.####B####', '#.....B####');
    bomb(state, 9, 0, { count: 9, range: 1, owner: 1 });
    expect(movesIn(state)).toEqual([Move.Bomb]);
  });

  it('against itself on the duel map, neither side gets to end the match in the opening, and both score', () => {
    const state = startState(readMap('duel'), 2);
    const champions = [new Champion(1), new Champion(2)];
    while (state.turn < 20)
      step(
        state,
        champions.map((champion, seat) => champion.decide(state, seat, NO_HURRY).move),
      );
    expect([...state.status]).toEqual([Status.Alive, Status.Alive]);
    expect(Math.min(...state.score)).toBeGreaterThanOrEqual(40);
  });
});

describe('the race', () => {
  it('when both can take a power-up out of a fire, it does: holding back could only lose', () => {
    const state = board('0B..#..B1', '.#.###.#.', '...###...');
    for (const [x, owner] of [
      [2, 0],
      [6, 1],
    ])
      bomb(state, x, 0, { count: 1, range: 1, owner });
    step(state, [Move.Stay, Move.Stay]);
    expect(movesIn(state)).toEqual([Move.Right]);
  });

  it('it takes a power-up at once, when the opponent leads beside an old flare', () => {
    const state = board('.0.X#.1..', '....#....');
    state.cells[state.cellAt(0, 0)] = Cell.PowerUp;
    state.score[1] = 10;
    bomb(state, 8, 0, { count: 1, range: 1, owner: 1 });
    step(state, [Move.Stay, Move.Stay]);
    expect(movesIn(state)).toEqual([Move.Left]);
  });

  it('it drops a bomb that breaks nothing, when that hastens another by the turn that wins', () => {
    // Both break a wall in 8 turns, unless ours is linked to the bomb that goes off in 4.
    const state = board('...0.X#X..1', '.#...####.#', '.....####.#');
    bomb(state, 2, 0, { count: 4, range: 1, owner: 0 });
    bomb(state, 4, 0, { count: 8, range: 1, owner: 0 });
    bomb(state, 8, 0, { count: 8, range: 1, owner: 1 });
    expect(play(state, 7)).toContain(Move.Bomb);
    expect([state.isOver(), ...state.score]).toEqual([true, 10, 0]);
  });

  it('it says what it is going for, and what it expects of the opponent', () => {
    const [{ reason }] = decisions(board('0.X#X.1', '.#####.', '..###..'));
    expect(reason).toMatch(
      /^racing P1, \d+% to win: bomb 1 wall at \(1,0\) in 1; expecting bomb 1 wall at \(5,0\) in 1$/,
    );
  });
});

describe('the stall limit', () => {
  it('it counts the quiet turns as the referee does', () => {
    fc.assert(
      fc.property(seeds, fc.integer({ min: 1, max: 30 }), (seed, stall) => {
        const played = randomMatch(seed);
        const match = new Match({ ...played.setup, stall });
        const clock = new StallClock(stall);
        while (!match.finished) {
          expect(clock.turnsLeftIn(match.timeline.latest)).toBe(stall - match.quietTurns);
          match.add(played.playedOn(match.timeline.turns));
        }
      }),
    );
  });

  it.each([
    ['one opponent', '#1'],
    ['two', '#1#2'],
  ])('when behind, it scores before the match stalls, and not more but later (%s)', (_, others) => {
    const rest = '#'.repeat(others.length);
    const state = board(`X0..B#${others}`, `#.#B##${rest}`, `#..###${rest}`);
    state.score[1] = 20;
    state.bombsInHand[1] = 0;
    expect(movesIn(state, 1000, 9)).toEqual([Move.Bomb]);
    expect(movesIn(state)).not.toContain(Move.Bomb);
  });
});

describe('the turn limit', () => {
  it('near the limit it takes the points that come in time, not the larger ones that come too late', () => {
    const state = board('X0..B#1#2', '#.#.B####', '#...B####');
    state.range[0] = 3;
    state.cells[state.cellAt(3, 2)] = Cell.PowerUp;
    expect(decisions(state, 5).map(({ drawing }) => drawing.some((line) => line.includes('orange')))).not.toContain(
      true,
    );
    expect(decisions(state).map(({ drawing }) => drawing.some((line) => line.includes('orange')))).not.toContain(false);
  });

  it('when only a kill can win, it fears a trap less as the turns run out, and a leader does not', () => {
    const state = board('0.1');
    state.score[1] = 300;
    const fear = (seat: number, turnsLeft: number) => stakesOf(state, seat, 0, turnsLeft, Infinity).trapped;
    expect(fear(0, 20)).toBeLessThan(fear(0, 500) / 4);
    expect(fear(1, 20)).toBe(fear(1, 500));
  });
});

it('the reach of a player is where walking every way, turn by turn, gets it alive', () => {
  fc.assert(
    fc.property(seeds, fc.nat(), (seed, turn) => {
      const { timeline } = randomMatch(seed);
      const state = timeline.stateAt(turn % timeline.turns).clone();
      const scenario = new Scenarios(state).root(state, 0);
      const { turns } = new Reach(state).explore(scenario, state.position[0], state.turn);
      let cells = [state.position[0]];
      for (let ahead = 0; ahead <= WALK_TURNS; ahead++) {
        if (ahead > 0) cells = cells.filter((cell) => state.flareAt(cell) === 0);
        expect(new Set([...turns.keys()].filter((cell) => (turns[cell] >> ahead) & 1))).toEqual(new Set(cells));
        cells = [...new Set(cells.flatMap((cell) => WALKS.map((walk) => state.destination(cell, walk))))];
        step(state, new Uint8Array(state.players));
      }
    }),
  );
});
