import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { formatState } from '../../src/engine/bomber/protocol.js';
import { awkwardPositions, plainTrial } from '../../src/referee/check/positions.js';
import { STAY, shellBotFile } from '../support/bots.js';
import { blastdeck, has } from '../support/command.js';
import { scratchFile, scratchFolder } from '../support/scratch.js';

const PATIENT = ['--timeout', '60000'];

async function failures(bot: string, ...flags: string[]) {
  const { stdout, exitCode } = await blastdeck(['check', bot, '--json', ...flags]);
  const { ok, checks } = JSON.parse(String(stdout));
  const failed = checks.filter((check) => !check.ok);
  expect([ok, exitCode]).toEqual(failed.length === 0 ? [true, 0] : [false, 1]);
  return failed;
}

describe('the check', () => {
  it('sends each awkward thing that it names, and only to a bot that is alive', () => {
    const trials = [plainTrial(), ...awkwardPositions().flatMap((situation) => situation.trials)];
    expect(
      trials.every(
        ({ seat, states }) => states[0].turn === 0 && states.every((state) => state.isAlive(seat) && !state.isOver()),
      ),
    ).toBe(true);
    const sent = trials
      .flatMap(({ states }) => states.map((state) => formatState(state, Array(10).fill('x'))))
      .join('');
    const things = [
      '[0;1;2;B18]',
      '[B11;F2]',
      '[F2;+B]',
      '[+B;F2]',
      '[1;B11;F2]',
      'B128',
      'Range:12',
      'PLAYER 10',
      ' Dead ',
      ' Offline ',
    ];
    expect(things.filter((thing) => !sent.includes(thing))).toEqual([]);
  });

  it('passes the champion, which reads a position as every bundled bot does', async () => {
    expect(await failures('champion', ...PATIENT)).toEqual([]);
  });

  it('finds the one position that breaks a bot, and prints it', async () => {
    const bot = scratchFile(
      'naive',
      `#!/bin/sh\nwhile read -r line; do case $line in *B[0-9][0-9][0-9]*) echo three digits >&2; exit 1;; END) ${STAY};; esac; done`,
    );
    expect(await failures(bot, ...PATIENT)).toMatchObject([
      {
        name: 'reads a range of two digits',
        detail: expect.stringContaining('three digits'),
        input: expect.stringMatching(/^TURN 301\n.*B128.*END\n$/s),
      },
    ]);
    expect((await blastdeck(['check', bot, ...PATIENT])).stdout).toMatch(
      /FAIL {2}reads a range of two digits\n.*Likely fix: In "B128".*\nTURN 301\n.*naive fails 1 check/s,
    );
  });

  it.each([
    ['a missing flush', `answers="$answers>> STAY\\n"`, `trap 'printf "$answers"' EXIT`, /Flush standard output/],
    ['a move without its prefix', 'echo STAY; exit', '', /starts with ">> "/],
    ['a move on standard error', `${STAY} >&2; exit`, '', /not on standard error/],
    ['one turn and no loop', `${STAY}; exit`, '', /Keep running/],
    ['a crash', 'exit 1', '', /Fix the error/],
    ['a slow turn', `[ $turn = 3 ] && sleep 99; ${STAY}`, '', /Think less/],
    ['an unknown move', `echo '>> LEFT'`, '', /The moves are/],
  ])('names the likely fix for %s', async (_, onTurn, before, fix) => {
    expect(await failures(shellBotFile('bot', onTurn, before), '--timeout', '500')).toMatchObject([
      { fix: expect.stringMatching(fix) },
    ]);
  });

  it("adds the advice of the bot's language", async () => {
    expect(await failures(scratchFile('bot.ts', 'throw new Error();'))).toMatchObject([
      { fix: expect.stringContaining('tsc --noEmit') },
    ]);
  });

  it('notices two answers in a turn', async () => {
    expect(await failures(shellBotFile('bot', `printf '>> STAY\\n>> STAY\\n'`))).toMatchObject([
      { name: 'answers once a turn' },
    ]);
  });
});

describe('a starter', () => {
  it.for([
    ['javascript', 'node', 'Rocket.mjs'],
    ['python', 'python3', 'Rocket.py'],
    ['java', 'javac', 'Rocket.java'],
    ['c++', 'g++', 'Rocket.cpp'],
    ['typescript', 'node', 'Rocket.ts'],
    ['rust', 'rustc', 'Rocket.rs'],
    ['go', 'go', 'Rocket.go'],
  ])('in %s passes the check, and scores without blowing itself up', async ([language, program, file], { skip }) => {
    skip(!has(program));
    const cwd = scratchFolder();
    const { stdout } = await blastdeck(['new', language, 'Rocket'], { cwd });
    const command = /^ +blastdeck (.*)$/m.exec(String(stdout))?.[1].split(' ') ?? [];
    expect(command).toEqual(['match', 'classic', file, 'greedy']);
    const played = await blastdeck([...command, '--seed', '1', '--turns', '60', '--json', ...PATIENT], { cwd });
    const [player] = JSON.parse(String(played.stdout)).players;
    expect(player).toMatchObject({ name: 'Rocket', status: 'Alive', fault: null });
    expect(player.score).toBeGreaterThanOrEqual(50);
    // The others read the input themselves; this one leaves it to the library.
    if (language !== 'typescript') expect(await failures(path.join(cwd, file), ...PATIENT)).toEqual([]);
  });

  it('never overwrites, and needs a known language and a usable name', async () => {
    const cwd = scratchFolder({ 'MyBot.py': 'mine' });
    for (const [args, message] of [
      [['python'], 'already exists'],
      [['pyton'], 'Did you mean "python"?'],
      [['python', '../up'], 'cannot name this bot'],
      [['go', 'aux'], 'Windows cannot'],
      [['java', 'Cell'], 'already taken'],
    ] as const) {
      expect(await blastdeck(['new', ...args], { cwd })).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining(message),
      });
    }
    expect([fs.readdirSync(cwd), fs.readFileSync(path.join(cwd, 'MyBot.py'), 'utf8')]).toEqual([['MyBot.py'], 'mine']);
  });
});
