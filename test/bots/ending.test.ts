import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Champion } from '../../bots/champion/champion.js';
import { Reach, WALK_TURNS } from '../../bots/champion/reach.js';
import { Scenarios } from '../../bots/champion/scenarios.js';
import { stakesOf } from '../../bots/champion/stakes.js';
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

  it('against itself on the duel map, neither side is ever behind while a fire burns in the opening', () => {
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
    const fear = (seat: number, turnsLeft: number) => stakesOf(state, seat, 0, turnsLeft).trapped;
    expect(fear(0, 20)).toBeLessThan(fear(0, 500) / 4);
    expect(fear(1, 20)).toBe(fear(1, 500));
  });
});

it('the reach of a player is where walking every way, turn by turn, gets it alive and with a way out', () => {
  fc.assert(
    fc.property(seeds, fc.nat(), (seed, turn) => {
      const { timeline } = randomMatch(seed);
      const state = timeline.stateAt(turn % timeline.turns).clone();
      const scenario = new Scenarios(state).root(state, 0);
      const { turns } = new Reach(state).explore(scenario, state.position[0], state.turn);
      let cells = [state.position[0]];
      for (let ahead = 0; ahead <= WALK_TURNS; ahead++) {
        cells = cells.filter((cell) => scenario.survives(cell, state.turn));
        expect(new Set([...turns.keys()].filter((cell) => (turns[cell] >> ahead) & 1))).toEqual(new Set(cells));
        cells = [...new Set(cells.flatMap((cell) => WALKS.map((walk) => state.destination(cell, walk))))];
        step(state, new Uint8Array(state.players));
      }
    }),
  );
});
