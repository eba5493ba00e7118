import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { samplesOf } from '../../src/engine/samples.js';
import { parseRequest } from '../../src/referee/environment/request.js';
import { readMatchFile } from '../../src/repository/recordings/reader.js';
import { mangled, outcomeOf } from '../support/bomber.js';
import { blastdeck, ENTRY, has } from '../support/command.js';
import { scratchFolder } from '../support/scratch.js';

async function env(args: string[], requests: unknown[], cwd = scratchFolder()) {
  const input = requests.map((request) => `${typeof request === 'string' ? request : JSON.stringify(request)}\r\n`);
  const { stdout, stderr, exitCode } = await blastdeck(['env', '--timeout=0', ...args], { cwd, input: input.join('') });
  const lines = String(stdout).split('\n').slice(0, -1);
  return { answers: lines.map((line) => JSON.parse(line)), stderr, exitCode };
}

const steps = (count: number, ...step: (string | null)[]) => Array.from({ length: count }, () => ({ step }));

describe('env', () => {
  it('an episode is the match of its seed, however the one before it ended', async () => {
    const cwd = scratchFolder();
    const episode = [{ reset: 7 }, ...steps(30, 'STAY')];
    const requests = [...episode, { reset: 8 }, ...steps(3, 'DROP BOMB'), ...episode];
    const { answers } = await env(['generated', 'random', 'idle=agent', '--turns=30'], requests, cwd);
    const flags = ['--seed=7', '--turns=30', '--timeout=0', '--json', '--record=m.jsonl'];
    await blastdeck(['match', 'generated', 'random', 'idle', ...flags], { cwd });
    const expected = [...samplesOf(readMatchFile(path.join(cwd, 'm.jsonl')), 1)].map(
      ({ turn, input, bombs, scores, moves, places }) => {
        return {
          turn,
          inputs: [input],
          bombs,
          scores,
          alive: [true, true],
          done: !moves,
          places: moves ? null : places,
        };
      },
    );
    expect([answers.slice(0, 31), answers.slice(35)]).toEqual([expected, expected]);
    expect(answers[31].inputs).not.toEqual(answers[0].inputs);
  });

  it('a bad request gets an error and changes nothing', async () => {
    const refused = [
      ['hello', 'is not JSON'],
      ['null', 'a request is'],
      [{ reset: 1, step: [] }, 'a request is'],
      [{ reset: -1 }, 'a whole number from 0'],
      [{ step: ['STAY'] }, 'step takes 2 moves'],
      [{ step: ['STAY', 'JUMP'] }, '"JUMP" is not a move'],
      [{ step: ['STAY', 5] }, 'a JSON number is not a move'],
      [{ step: ['STAY', null] }, 'seat 1 is alive'],
    ];
    const play = steps(1, 'DROP BOMB', 'STAY');
    const requests = [...play, '\ufeff{"reset": 1}', ...refused.map(([request]) => request), ...play, ...play];
    const { answers, exitCode } = await env(['small', 'agent', 'agent', '--turns=1'], requests);
    const error = (text: unknown) => ({ error: expect.stringContaining(String(text)) });
    expect(answers).toMatchObject([
      error('no episode yet'),
      { turn: 0, inputs: [expect.stringMatching(/P0 agent .*\nP1 agent@1 /), expect.stringContaining('P1 agent ')] },
      ...refused.map(([, text]) => error(text)),
      { turn: 1, bombs: [{ x: 1, y: 2, count: 8, range: 1, owners: [0] }], done: true, places: [1, 1] },
      error('the episode is over'),
    ]);
    expect(exitCode).toBe(0);
  });

  it('any line is a request or is refused', () => {
    const lines = fc.oneof(fc.json(), mangled('{"step": ["MOVE LEFT", null]}'), mangled('{"reset": 12}'));
    fc.assert(fc.property(lines, (line) => void expect(outcomeOf(() => parseRequest(line))).toMatch(/^(value|Input)/)));
  });

  it('once every agent is out, the bots play on to the result', async () => {
    const requests = [{ reset: 1 }, ...steps(9, 'DROP BOMB', 'STAY'), ...steps(9, null, 'DROP BOMB')];
    const { answers } = await env(['classic', 'agent', 'agent', 'idle', 'idle', '--stall=20'], requests);
    expect(answers[17]).toMatchObject({ turn: 17, alive: [false, true, true, true], done: false });
    expect(answers[18]).toMatchObject({ turn: 38, alive: [false, false, true, true], done: true });
  });

  it('an agent has no clock', async () => {
    const child = blastdeck(['env', 'small', 'agent', 'agent', '--timeout=1']);
    const lines = createInterface({ input: child.stdout as NodeJS.ReadableStream })[Symbol.asyncIterator]();
    for (const request of [{ reset: 1 }, ...steps(2, 'STAY', 'STAY')]) {
      await setTimeout(20);
      child.stdin?.write(`${JSON.stringify(request)}\n`);
      expect(JSON.parse((await lines.next()).value).alive).toEqual([true, true]);
    }
    child.stdin?.end();
    await child;
  });

  it('--record keeps every episode, beside those of an earlier run', async () => {
    const cwd = scratchFolder();
    const args = ['small', 'agent', 'agent', '--record=kept'];
    await env(args, [{ reset: 1 }, ...steps(2, 'STAY', 'STAY'), { reset: 2 }], cwd);
    await env(args, [{ reset: 3 }, ...steps(1, 'STAY', 'STAY')], cwd);
    const results = fs.readdirSync(path.join(cwd, 'kept')).map((file) => readMatchFile(path.join(cwd, 'kept', file)));
    expect(results.map(({ setup, timeline }) => `${setup.seed}: ${timeline.turns}`)).toEqual(['1: 2', '2: 0', '3: 1']);
  });

  it('says once that an opponent crashed', async () => {
    const cwd = scratchFolder({ 'bot.mjs': 'throw new Error("no weights")' });
    const episode = [{ reset: 1 }, ...steps(1, 'STAY')];
    const { answers, stderr } = await env(['small', 'agent', 'bot.mjs'], [...episode, ...episode], cwd);
    expect(answers[3]).toMatchObject({ done: true, alive: [true, false] });
    expect(String(stderr).match(/bot went offline|Error: no weights/g)).toEqual([
      'bot went offline',
      'Error: no weights',
    ]);
  });

  it('refuses seats that cannot play, before it reads a request', async () => {
    for (const [args, message] of [
      [['duel', 'greedy', 'idle'], 'at least one seat must be agent'],
      [['duel', 'agent', 'human'], 'human cannot play here'],
      [['duel', 'agent', 'agent', 'agent'], 'seat 2 has no spawn'],
    ] as const) {
      expect(await env([...args], [])).toEqual({ answers: [], exitCode: 2, stderr: expect.stringContaining(message) });
    }
  });
});

describe('new python --learn', async () => {
  // A Python that has numpy and gymnasium, where the usual one does not.
  const python = process.env.LEARNING_PYTHON ?? 'python3';
  const isReady = has(python) && !(await execa(python, ['-c', 'import gymnasium'], { reject: false })).failed;

  it.skipIf(!isReady)("passes Gymnasium's own check, trains, and then plays as a bot", async () => {
    const cwd = scratchFolder();
    const PATH = [...(path.isAbsolute(python) ? [path.dirname(python)] : []), process.env.PATH].join(path.delimiter);
    const options = { cwd, env: { PATH, BLASTDECK_COMMAND: `"${process.execPath}" "${ENTRY}"` } };
    await blastdeck(['new', 'python', 'Pupil', '--learn'], options);
    const check = `from arena import Arena
from gymnasium.utils.env_checker import check_env
with Arena(seat=1, flags=["--timeout=0"]) as arena: check_env(arena, skip_render_check=True)`;
    await execa(python, ['-W', 'error::UserWarning', '-c', check], { ...options, cwd: path.join(cwd, 'Pupil') });
    const { stderr } = await execa(python, ['Pupil/train.py', '--games=3'], options);
    expect(stderr).toMatch(/\[#{30}\] game 3 of 3/);
    const flags = ['--seed=1', '--turns=60', '--timeout=0', '--json'];
    const { stdout } = await blastdeck(['match', 'duel', 'Pupil', 'idle', ...flags], options);
    expect(JSON.parse(String(stdout)).players).toMatchObject([{ status: 'Alive', rank: 1 }, { rank: 2 }]);
  });
});
