import path from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Champion } from '../../bots/champion/champion.js';
import { parseDrawing } from '../../src/engine/bomber/drawing.js';
import { safeWalks } from '../../src/engine/bomber/escape.js';
import { forecastBlasts } from '../../src/engine/bomber/forecast.js';
import { generateMap } from '../../src/engine/bomber/generate.js';
import { rankOf } from '../../src/engine/bomber/match.js';
import { Move } from '../../src/engine/bomber/move.js';
import { formatState } from '../../src/engine/bomber/protocol.js';
import { Cell, Status, startState } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { Random } from '../../src/engine/random.js';
import { readMap } from '../../src/repository/maps.js';
import { board, bomb, decisions, movesIn, NO_HURRY, play, wanderer } from './positions.js';

describe('farming', () => {
  it('clears the classic board alone in 250 turns, and lives', () => {
    const state = board(
      ...readMap('classic').rows.map((row) => row.replace(/[1-3]/g, '.')),
      '#'.repeat(13),
      '1#2##########',
    );
    play(state, 250);
    expect(state.cells.filter((cell) => cell & (Cell.Breakable | Cell.BombUp | Cell.PowerUp))).toHaveLength(0);
    expect(state.isAlive(0)).toBe(true);
  });

  it('drops no bomb that it could not get away from', () => {
    expect(play(board('0.X#1'), 20)).not.toContain(Move.Bomb);
  });

  it('leaves a power-up that an opponent will reach first for one that it can have', () => {
    const state = board('.....0....1', '.#.#.#.#.#.', '...........');
    state.cells[state.cellAt(0, 0)] = Cell.BombUp;
    state.cells[state.cellAt(9, 0)] = Cell.BombUp;
    state.bombsInHand.fill(0);
    expect(movesIn(state)).toEqual([Move.Left]);
  });

  it('crosses a 200 by 200 board for the only loot on it', () => {
    const rows = Array.from({ length: 200 }, () => '.'.repeat(200));
    rows[0] = `12#${rows[0].slice(3)}`;
    rows[1] = `###${rows[1].slice(3)}`;
    rows[150] = `${'.'.repeat(150)}0${'.'.repeat(39)}B${'.'.repeat(9)}`;
    const state = board(...rows);
    play(state, 55);
    expect(state.score[0]).toBe(60);
  });
});

describe('safety', () => {
  const deadEnd = (opponentBombs: number) => {
    const state = board('##...', '.01..', '##...');
    state.cells[state.cellAt(0, 1)] = Cell.BombUp;
    state.bombsInHand.set([0, opponentBombs]);
    state.range[1] = 3;
    return state;
  };

  it('stays out of a dead end that an opponent could seal, and says so', () => {
    for (const { move, reason } of decisions(deadEnd(1))) {
      expect(move).not.toBe(Move.Left);
      expect(reason).toMatch(/; not (STAY|MOVE LEFT): P1 could trap me in 1$/);
    }
  });

  it('draws the step that risks the trap, and a plan that starts where it stands', () => {
    const drawings = decisions(deadEnd(1))[0].drawing.map(parseDrawing);
    expect(drawings).toContainEqual(expect.objectContaining({ type: 'mark', at: { x: 0, y: 1 }, colour: 'red' }));
    expect(drawings[0]).toMatchObject({ type: 'path', cells: expect.arrayContaining([{ x: 1, y: 1 }]) });
    expect(drawings).not.toContain(undefined);
  });

  it('enters the same dead end when the opponent has no bomb', () => {
    expect(movesIn(deadEnd(0))).toEqual([Move.Left]);
  });

  it('dodges a blast from the far side of a large board', () => {
    const state = board(`0${'.'.repeat(98)}1`, `.${'#'.repeat(99)}`);
    bomb(state, 90, 0, { count: 1, range: 99, owner: 1 });
    expect(movesIn(state)).toEqual([Move.Down]);
  });

  it('with no way out, dies so that nobody is paid', () => {
    const state = board('..0...#1#2');
    bomb(state, 0, 0, { count: 3, range: 1, owner: 0 });
    bomb(state, 4, 0, { count: 6, range: 4, owner: 1 });
    play(state, 8);
    expect(state.status[0]).toBe(Status.Dead);
    expect(state.score[1]).toBe(0);
  });

  it('keeps a way out whenever there is one, unless dying loses nothing, in any position and however short of time', () => {
    const champion = new Champion(1);
    const positions = [fc.nat(), fc.integer({ min: 2, max: 10 }), fc.nat(40), fc.constantFrom(0, NO_HURRY)] as const;
    fc.assert(
      fc.property(...positions, (seed, players, turns, allowance) => {
        const state = startState(generateMap(seed, players), players);
        const random = new Random(seed);
        const walk = wanderer(seed);
        state.bombsInHand.fill(3);
        state.range.fill(random.between(1, 12));
        while (state.turn < turns) {
          const moves = Array.from(state.status, (_, seat) =>
            random.fraction() < 0.1 ? Move.Bomb : walk(state, seat),
          );
          step(state, moves);
        }
        const seat = seed % players;
        const hasWayOut = () => state.isAlive(seat) && safeWalks(state, seat, forecastBlasts(state)).length > 0;
        const before = formatState(state, []);
        const hadWayOut = hasWayOut();
        const { move } = champion.decide(state, seat, allowance);
        expect(formatState(state, [])).toBe(before);
        step(state, new Uint8Array(players).fill(move, seat, seat + 1));
        const hasWon = state.isOver() && rankOf(state, seat) === 1;
        if (hadWayOut && !hasWon) expect(hasWayOut()).toBe(true);
      }),
    );
  });
});

describe('attack', () => {
  it('seals an opponent into a dead end', () => {
    const state = board('##...', '1.0..', '##...');
    state.range[0] = 2;
    state.bombsInHand[1] = 0;
    play(state, 10, wanderer(1));
    expect([...state.score]).toEqual([500, 0]);
  });

  it('sets off a bomb by a chain, sooner than its victim can run', () => {
    const state = board('##.#######.', '##.#######.', '..0..1.....', '##.#######.', '##..####2#.');
    state.range[0] = 9;
    state.bombsInHand[1] = 0;
    bomb(state, 2, 0, { count: 3, range: 2, owner: 0 });
    play(state, 4, wanderer(1));
    expect([...state.score]).toEqual([500, 0, 0]);
    expect(state.isAlive(0)).toBe(true);
  });

  it('spares its last opponent while the kill would end the match in a loss that farming can undo', () => {
    const state = board('##...BB', '1.0..BB', '##...BB');
    state.range[0] = 2;
    state.score[1] = 600;
    state.bombsInHand[1] = 0;
    play(state, 150);
    expect(state.status[1]).toBe(Status.Dead);
    expect(state.score[0]).toBeGreaterThan(600);
  });

  it('collects the 500 points for an offline player', () => {
    const state = board('0......2#1', '.#.#.#.###');
    state.status[2] = Status.Offline;
    play(state, 20);
    expect(state.score[0]).toBe(500);
  });
});

describe('as a program', () => {
  const run = (input: string, env = {}) =>
    execa(process.execPath, [path.resolve(import.meta.dirname, '../../dist/bots/champion.js')], { input, env });
  const ODD = `TURN 57
PLAYER 4
P0 champion Bomb:0/1 Range:12 Alive 0
P1 b Bomb:1/1 Range:1 Dead 700
P2 c Bomb:1/1 Range:1 Offline 0
P3 d Bomb:0/1 Range:1 Alive 0
BOARD 2 4
[0;B11;F2][     ][F2;+B][  2  ]
[ F2  ][ XPX ][     ][3;B128]
END
`;

  it('the same seed plays the same game', () => {
    const game = () => play(startState(readMap('classic'), 4), 60, wanderer(7), 7);
    expect(game()).toEqual(game());
  });

  it.each(['1000', '1', '0'])('answers unrelated positions with a reason and a move (timeout %s)', async (timeout) => {
    const opening = `${formatState(startState(readMap('classic'), 2), ['other', 'champion'])}END\n`;
    const { stdout, stderr } = await run(opening + ODD + opening, { BLASTDECK_TIMEOUT: timeout });
    expect(stdout).toMatch(/^([^>@\n]+\n(@.*\n)*>> [A-Z ]+(\n|$)){3}$/);
    expect(stderr).toBe('');
  });

  it('takes its main weights from the environment, and names one that is no number', async () => {
    const opening = `${formatState(startState(readMap('classic'), 2), ['other', 'champion'])}END\n`;
    const logWith = async (wall: string) =>
      (await run(opening, { BLASTDECK_TIMEOUT: '0', CHAMPION_RACE_WALL: wall })).stdout;
    expect(await logWith('200')).not.toBe(await logWith(''));
    await expect(logWith('1,5')).rejects.toThrow('CHAMPION_RACE_WALL must be a number, not "1,5"');
  });
});
