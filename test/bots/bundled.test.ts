import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { formatMove, type Move } from '../../src/engine/bomber/move.js';
import { formatNewGame, formatState, parseNewGame } from '../../src/engine/bomber/protocol.js';
import { startState } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { ROOT } from '../support/project.js';

const LETTERS = '.LRUDB-';
const RELEASED_GAMES = JSON.parse(fs.readFileSync(path.join(ROOT, 'test/fixtures/bots/moves-1.0.0.json'), 'utf8'));

/** For each seat of each recorded game: what its bot read, turn by turn, and what it answered. */
const SEATS = RELEASED_GAMES.flatMap(({ map, seats }) => {
  const state = startState({ name: 'recorded', rows: map }, seats.length);
  const names = seats.map((_, seat) => `bot${seat}`);
  const played = seats.map(({ bot, seed }, seat) => ({ bot, seed, seat, inputs: [], answers: [] }));
  while (state.turn < seats[0].moves.length) {
    const moves: Move[] = seats.map(({ moves }) => LETTERS.indexOf(moves[state.turn]));
    const input = `${formatState(state, names)}END\n`;
    for (const { seat, inputs, answers } of played.filter(({ seat }) => state.isAlive(seat))) {
      inputs.push(input);
      answers.push(`>> ${formatMove(moves[seat])}`);
    }
    step(state, moves);
  }
  return played;
});

async function outputOf(bot: string, input: string, env = {}) {
  const { stdout } = await execa(process.execPath, [path.join(ROOT, `dist/bots/${bot}.js`)], { input, env });
  return stdout.split('\n');
}

const environmentOf = ({ seat, seed }) => ({
  BLASTDECK_SEAT: `${seat}`,
  BLASTDECK_SEED: `${seed}`,
  BLASTDECK_TIMEOUT: '0',
});
const newGame = ({ seat, seed }) => formatNewGame({ seat, seed, timeoutMs: 0, turnLimit: 1000 });

describe('the bundled bots', () => {
  it.each(['idle', 'random', 'greedy'])('%s plays the moves that it played in release 1.0.0', async (bot) => {
    const games = SEATS.filter((seat) => seat.bot === bot);
    const input = games.map((game, index) => (index > 0 ? newGame(game) : '') + game.inputs.join('')).join('');
    const lines = await outputOf(bot, input, environmentOf(games[0]));
    const expected = games.flatMap(({ answers }) => answers);
    expect(expected.length).toBeGreaterThan(100);
    expect(lines.filter((line) => line.startsWith('>>'))).toEqual(expected);
  });

  it.each(['hunter', 'champion'])('%s, told of a new game, prints what a new process does', async (bot) => {
    const [first, second] = SEATS.filter(({ seat }) => seat === 1);
    const [before, input] = [first, second].map(({ inputs }) => inputs.slice(0, 25).join(''));
    const fresh = await outputOf(bot, input, environmentOf(second));
    const warm = await outputOf(bot, before + newGame(second) + input, environmentOf(first));
    expect(fresh.filter((line) => line.startsWith('>>'))).toHaveLength(25);
    expect(warm.slice(-fresh.length)).toEqual(fresh);
  });

  it('a saved input is answered, with CRLF and without its last line end, and the seat is found by name', async () => {
    const { inputs, answers, seed } = SEATS[0];
    const saved = inputs.slice(0, 3).join('').replaceAll('bot0', 'greedy').replaceAll('\n', '\r\n').trimEnd();
    const lines = await outputOf('greedy', saved, { BLASTDECK_SEED: `${seed}` });
    expect(lines.filter((line) => line.startsWith('>>'))).toEqual(answers.slice(0, 3));
  });

  it.each([
    [10, '>> MOVE LEFT'],
    [0, '>> MOVE RIGHT'],
  ])('hunter, %i points ahead, between a flare and a power-up two steps away, answers %s', async (lead, answer) => {
    const input = `TURN 20
PLAYER 2
P0 hunter Bomb:0/1 Range:1 Alive ${lead}
P1 other Bomb:1/1 Range:1 Alive 0
BOARD 1 6
[ F2  ][  0  ][     ][ +P  ][ ### ][  1  ]
END
`;
    expect((await outputOf('hunter', input)).at(-1)).toBe(answer);
  });

  it('of several new games before a turn, the last counts', () => {
    const settings = { seat: 1, seed: 2 ** 31 - 1, timeoutMs: 0, turnLimit: 50, stall: 30 };
    const input = `${newGame({ seat: 0, seed: 7 })}${formatNewGame(settings)}TURN 0\n`;
    expect(parseNewGame(input)).toEqual({ settings, rest: 'TURN 0\n' });
  });
});
