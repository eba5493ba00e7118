import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Move, parseAnswer } from '../../../src/engine/bomber/move.js';
import { labelSeats } from '../../../src/engine/bomber/names.js';
import { inferOwners } from '../../../src/engine/bomber/owners.js';
import { parseState } from '../../../src/engine/bomber/parse-state.js';
import { formatState, inputFor } from '../../../src/engine/bomber/protocol.js';
import type { GameState } from '../../../src/engine/bomber/state.js';
import { step } from '../../../src/engine/bomber/turn.js';
import { game, mangled, outcomeOf, randomMatch, seeds } from '../../support/bomber.js';

describe('what a bot reads', () => {
  it('pads each cell by its length, and gives height before width', () => {
    const g = game('0.#X/12B3/4P.5');
    g.state.range.set([20], 3);
    g.play('', 'RL', '', 'BD', '.U', '');
    expect(g.text().split('\n').slice(8).join('\n')).toBe(
      [
        'BOARD 3 4',
        '[  0  ][     ][ ### ][ XXX ]',
        '[ 1;4 ][  2  ][ XBX ][B207 ]',
        '[     ][ XPX ][     ][ 5;3 ]',
        '',
      ].join('\n'),
    );
    expect(game('0..1/....').play('BDR......', 'B').text()).toContain('[ F2  ][ F2  ]');
    expect(game('0.1').play('RB', 'L').text()).toContain('[     ][0;1;B18][     ]');
  });

  it('labels seats that share a name, except in their own line', () => {
    const labels = labelSeats(['$&bot', 'other', '$&bot']);
    const text = formatState(game('012').state, labels);
    const namesReadBy = (seat: number) => parseState(inputFor(text, labels, seat)).names;
    expect([0, 1, 2].map(namesReadBy)).toEqual([
      ['$&bot', 'other', '$&bot@2'],
      ['$&bot@0', 'other', '$&bot@2'],
      ['$&bot@0', 'other', '$&bot'],
    ]);
  });

  it('leaves alone a name that only looks labelled', () => {
    expect(inputFor(formatState(game('01').state, ['me@0', 'you']), ['me@0', 'you'], 0)).toContain('P0 me@0 ');
  });

  it('reads Active as Alive', () => {
    const text = game('01').text();
    const { state, names } = parseState(text.replaceAll('Alive', 'Active'));
    expect(formatState(state, names)).toBe(text);
  });

  it('parses back, with owners inferred, into a position that plays on as the real one does', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const { timeline, setup } = randomMatch(seed);
        let previous: GameState | undefined;
        for (let turn = 0; turn < timeline.turns; turn++) {
          const text = formatState(timeline.stateAt(turn), setup.names);
          const { state, names } = parseState(`${text}END\n`);
          expect(formatState(state, names)).toBe(text);
          inferOwners(state, previous);
          previous = state.clone();
          step(state, timeline.moves[turn]);
          expect(formatState(state, names)).toBe(formatState(timeline.stateAt(turn + 1), names));
        }
      }),
    );
  });

  it('gives a playable position or a refusal for any damage', () => {
    fc.assert(
      fc.property(mangled(game('0B1/.../.2.').play('BDD......', '..BDL', 'RB').text()), (text) => {
        const play = () => {
          const { state, names } = parseState(text);
          for (let turn = 0; turn < 12; turn++) step(state, Array(10).fill(turn % 6));
          return formatState(state, names);
        };
        expect(['value', 'InputError']).toContain(outcomeOf(play));
      }),
    );
  });
});

describe('what a bot writes', () => {
  it.each([
    ['>> MOVE LEFT', { move: Move.Left }],
    ['>> DROP BOMB \t\r', { move: Move.Bomb }],
    ['>>MOVE UP', { move: Move.Up }],
    ['>> move up', { move: Move.Stay, unknown: 'move up' }],
    ['>> TIMEOUT', { move: Move.Stay, unknown: 'TIMEOUT' }],
    ['>> ', { move: Move.Stay, unknown: '' }],
    ['>>>> STAY', undefined],
    ['>>hello', undefined],
    ['>>', undefined],
    [' >> STAY', undefined],
  ])('%j', (line, answer) => {
    expect(parseAnswer(line)).toEqual(answer);
  });
});
