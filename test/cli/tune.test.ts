import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { blastdeck } from '../support/command.js';
import { botFolder, shellBot } from '../support/contest.js';

/** It wins a wall by dropping a bomb on the turn that WAIT names, and the earlier bomb ends the game. */
const BOMBER = shellBot('[ $turn = $WAIT ] && echo ">> DROP BOMB" || echo ">> STAY"');
const PARAMETERS = ['--param', 'WAIT=3:0..3', '--param', 'UNUSED=0.5:0..1'];

const setUp = () => botFolder({ bomber: BOMBER, 'map.txt': 'X0#1X' });
const tune = (cwd: string, ...args: string[]) =>
  blastdeck(['tune', 'WAIT=9 ./bomber', '--maps', 'map.txt', '--timeout', '0', '--seed', '1', ...args], { cwd });

it('finds better values, keeps the recordings of its test, and is the same when resumed with other --jobs', async () => {
  const cwd = setUp();
  const args = [...PARAMETERS, '--games', '80', '--out', 'tuned'];
  const result = JSON.parse(String((await tune(cwd, ...args, '--jobs', '3', '--json')).stdout));
  expect(result).toMatchObject({
    games: 80,
    best: { WAIT: 0, UNUSED: 0.5 },
    bot: 'WAIT=0 UNUSED=0.5 ./bomber',
    improved: true,
  });
  expect(result.warnings).toEqual([expect.stringContaining('ignore UNUSED')]);
  expect(fs.readdirSync(path.join(cwd, 'tuned/recordings'))).toHaveLength(16);

  const table = path.join(cwd, 'tuned/games.csv');
  const whole = fs.readFileSync(table, 'utf8');
  fs.writeFileSync(table, `${whole.split('\n').slice(0, 52).join('\n')}\n`);
  const resumed = await tune(cwd, ...args, '--jobs', '1');
  expect(fs.readFileSync(table, 'utf8')).toBe(whole);
  expect(resumed.stdout).toMatch(/The tuned values are stronger\.\n"WAIT=0 UNUSED=0.5 .\/bomber"\n$/);

  const longer = await tune(cwd, ...PARAMETERS, '--games', '100', '--out', 'tuned', '--json');
  expect(JSON.parse(String(longer.stdout))).toMatchObject({ games: 100, improved: true });
  const [other, inspected] = await Promise.all([
    tune(cwd, '--param', 'WAIT=2:0..3', '--out', 'tuned'),
    blastdeck(['inspect', 'tuned', '--json'], { cwd }),
  ]);
  expect([other.exitCode, other.stderr]).toEqual([2, expect.stringContaining('--param was WAIT=3:0..3')]);
  expect(JSON.parse(String(inspected.stdout))).toMatchObject({ kind: 'tuning', finished: true, best: { WAIT: 0 } });
});

it('refuses a bad parameter before any game', async () => {
  const cwd = setUp();
  fs.writeFileSync(path.join(cwd, 'p.csv'), 'name,start,low,high\nWAIT,1,0,3\n');
  const { exitCode, stderr } = await tune(cwd, '--params', 'p.csv', ...PARAMETERS, '--out', 'tuned');
  expect([exitCode, stderr]).toEqual([2, 'blastdeck: the parameter WAIT is given twice\n']);
  expect(fs.existsSync(path.join(cwd, 'tuned'))).toBe(false);
});

it('a bundled bot can be pasted with its variables, and takes none from the shell', async () => {
  const cwd = setUp();
  const bots = ['CHAMPION_WALL=oops champion', 'champion'];
  const args = ['duel', ...bots, '--games', '2', '--turns', '1', '--timeout', '0', '--out', 'out', '--json'];
  const duel = async () =>
    JSON.parse(String((await blastdeck(args, { cwd, env: { CHAMPION_TRAPPED: 'oops' } })).stdout));
  const first = await duel();
  expect(first).toMatchObject({ names: ['champion', 'champion-2'], faults: [2, 0] });
  expect(await duel()).toEqual(first);
});
