import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { safeWalks } from '../../../src/engine/bomber/escape.js';
import { deathOf } from '../../../src/engine/bomber/explain.js';
import { ALL_STAY, FORECAST_TURNS, forecastBlasts, turnsUntilFire } from '../../../src/engine/bomber/forecast.js';
import { lastEscape } from '../../../src/engine/bomber/hindsight/last-escape.js';
import { Move, WALKS } from '../../../src/engine/bomber/move.js';
import { explainDeath } from '../../../src/engine/bomber/narrate.js';
import type { GameState } from '../../../src/engine/bomber/state.js';
import { step } from '../../../src/engine/bomber/turn.js';
import { game, randomMatch, seeds } from '../../support/bomber.js';

function midGame(seed: number) {
  const { timeline } = randomMatch(seed);
  return timeline.stateAt(seed % timeline.turns);
}

function after(state: GameState, seat: number, move: Move) {
  const next = state.clone();
  step(
    next,
    Array.from(ALL_STAY, (stay, other) => (other === seat ? move : stay)),
  );
  return next;
}

describe('the forecast', () => {
  it('follows a chain', () => {
    const { state } = game('01../....').play('BDRRR', '...BD');
    const forecast = forecastBlasts(state);
    expect([0, 1, 2, 3].map((x) => turnsUntilFire(forecast, state.cellAt(x, 0)))).toEqual([4, 4, 5, 0]);
  });

  it('burns exactly the cells that do burn', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const state = midGame(seed);
        const { burning } = forecastBlasts(state);
        const burnt = new Uint16Array(burning.length);
        for (let ahead = 1; ahead <= FORECAST_TURNS; ahead++) {
          step(state, ALL_STAY);
          for (const cell of burnt.keys()) if (state.flareAt(cell) > 0) burnt[cell] |= 1 << ahead;
        }
        expect([...burning]).toEqual([...burnt]);
      }),
    );
  });

  it('calls a walk safe exactly when trying every path finds a way out', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const state = midGame(seed);
        const seat = state.status.indexOf(0);
        const outlives = (start: GameState) => {
          let states = [start];
          for (let ahead = 0; ahead < FORECAST_TURNS; ahead++) {
            const next = states
              .flatMap((now) => WALKS.map((move) => after(now, seat, move)))
              .filter((now) => now.isAlive(seat));
            states = [...new Map(next.map((now) => [now.position[seat], now])).values()];
          }
          return states.length > 0;
        };
        const walks = WALKS.filter(
          (move) => move === Move.Stay || after(state, seat, move).position[seat] !== state.position[seat],
        );
        expect(safeWalks(state, seat, forecastBlasts(state))).toEqual(
          walks.filter((move) => outlives(after(state, seat, move))),
        );
      }),
    );
  });
});

describe('the explanation of a death', () => {
  const explain = ({ match }: ReturnType<typeof game>, seat: number) =>
    explainDeath(match, deathOf(match.timeline, seat) ?? expect.unreachable());

  it('tells whose bomb it was, when it was dropped, and the last escape', () => {
    expect(explain(game('0...1').play('.B........'), 0)).toEqual([
      'killed by its own bomb on turn 9, at (0,0)',
      'its own bomb was dropped at (0,0) on turn 1',
      'last escape: MOVE RIGHT on turn 8 (it played STAY)',
    ]);
  });

  it('finds the turn before a trap closed', () => {
    const g = game('0.1..').play('', 'LBRR......');
    expect(explain(g, 0).slice(1)).toEqual([
      "bravo's bomb was dropped at (1,0) on turn 1",
      'last escape: MOVE RIGHT on turn 1 (it played STAY)',
    ]);
  });

  it('tells a chain, and a walk into a flare', () => {
    expect(explain(game('012./....').play('BDRRR.....', '...BDR'), 2)[1]).toBe(
      "bravo's bomb was dropped at (1,0) on turn 3, and set off early by a chain",
    );
    const walker = explain(game('0.1/...').play('BDR.......', '.........L'), 1);
    expect([walker[0], walker[2]]).toEqual([
      "walked into the flare of alfa's bomb on turn 9, at (1,0)",
      'last escape: STAY on turn 9 (it played MOVE LEFT)',
    ]);
  });

  it('says when there was no escape', () => {
    expect(explain(game('01').play('B........'), 1)[2]).toBe('no escape in its last 8 turns');
  });

  it('always has a bomb, and an escape that differs from what was played', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const match = randomMatch(seed);
        const { timeline, setup } = match;
        const deaths = setup.names.flatMap((_, seat) => deathOf(timeline, seat) ?? []);
        expect(deaths.filter(({ bombs }) => bombs.length === 0)).toEqual([]);
        for (const death of deaths) {
          const chance = lastEscape(match, death);
          if (chance) expect(chance.move).not.toBe(timeline.moves[chance.turn][death.seat]);
        }
      }),
    );
  });
});
