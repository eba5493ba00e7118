import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { recentTournaments } from '../../src/repository/tournaments/recent.js';
import { blastdeck } from '../support/command.js';
import { botFolder, CRASHER, jsonOf, QUICK, rowsOf, SITTER, shellBot, WANDERER } from '../support/contest.js';

it('a duel stops as soon as it is decided, and counts from the first bot', async () => {
  const cwd = botFolder({ fragile: CRASHER, sitter: SITTER });
  expect(await jsonOf(cwd, 'duel', 'fragile', 'sitter')).toMatchObject({
    ...{ games: 18, wins: 0, losses: 18, draws: 0, stronger: 'sitter' },
    ...{ faults: [18, 0], elo: null, eloInterval: [null, -15.1] },
  });
});

it('the report gives the score, the Elo interval, the faults, the verdict and the way to the games', async () => {
  const cwd = botFolder({ 'new/bot': SITTER, 'old/bot': CRASHER });
  const { stdout } = await blastdeck(['duel', 'new/bot', 'old/bot', '--seed', '1', '--out', 'out'], { cwd });
  expect(String(stdout).split('\n')).toEqual([
    'new/bot against old/bot: 18 wins, 0 losses, 0 draws in 18 games, seed 1',
    'Elo +inf (95% interval +15 to +inf)',
    'old/bot had a fault in 18 games; the first on turn 0: crashed with exit status 3: NoIdeaError: oh',
    'new/bot is stronger.',
    expect.stringMatching(/^new\/bot /),
    expect.stringContaining('blastdeck inspect out --bot new/bot'),
    '',
  ]);
});

it('a bot against itself stops undecided at --games, in whole pairs', async () => {
  const result = await jsonOf(
    botFolder({ bot: WANDERER }),
    'duel',
    'bot',
    'bot',
    '--maps',
    'classic',
    '--games',
    '21',
    '--turns',
    '30',
    '--seed',
    '1',
  );
  expect(result).toMatchObject({ games: 20, stronger: null, end: 'limit', elo: 0, names: ['bot', 'bot-2'] });
  expect([result.wins > 0, result.wins]).toEqual([true, result.losses]);
});

it('a seed gives the same duel for any number of jobs', async () => {
  const cwd = botFolder({ 'v1/run': WANDERER, 'v2/run': SITTER });
  const run = (jobs: string) =>
    jsonOf(cwd, 'duel', 'v1', 'v2', '--turns', '50', '--seed', '4', '--timeout', '30000', '--jobs', jobs);
  const alone = await run('1');
  expect(alone.stronger).toBe('v1');
  expect(await run('5')).toEqual(alone);
  const kept = recentTournaments().map(({ folder }) => [
    rowsOf(folder, 'games.csv'),
    fs.readdirSync(path.join(folder, 'recordings')),
  ]);
  expect(kept.map(([rows, recordings]) => [rows.length, recordings.length])).toEqual(
    Array(2).fill([alone.games, alone.games]),
  );
  expect(kept[1]).toEqual(kept[0]);
});

it('deterministic bots on one map prove nothing, however often they play', async () => {
  const { stdout } = await blastdeck(['duel', 'sitter', 'fragile', ...QUICK], {
    cwd: botFolder({ fragile: CRASHER, sitter: SITTER }),
  });
  expect(stdout).toMatch(/22 wins[\s\S]*10 pairs that repeated[\s\S]*do not tell.*--maps generated/);
});

it('a bot that always breaks one wall is stronger than one that sometimes breaks two, in many ways', async () => {
  const steady = shellBot(
    `case $turn in 0) echo ">> DROP BOMB";; 1|2|3) echo ">> MOVE RIGHT";; *) echo ">> STAY";; esac`,
  );
  const fickle = shellBot(
    `r=$(((r * 1103515245 + 12345) % 2147483648))
case $plays$turn in 0*) echo ">> STAY";; 10|111) echo ">> DROP BOMB";; 11|12|13) echo ">> MOVE RIGHT";; 112|113) echo ">> MOVE LEFT";;
*) [ $((r / 65536 % 2)) = 0 ] && echo ">> MOVE UP" || echo ">> MOVE DOWN";; esac`,
    'r=$BLASTDECK_SEED; plays=$((r % 100 < 35))',
  );
  const cwd = botFolder({ steady, fickle, 'map.txt': 'X0...X\n######\nX1...X\n' });
  const args = ['--maps', 'map.txt', '--turns', '24', '--seed', '4', '--timeout', '30000', '--out', 'out'];
  const { stronger, wins, losses, games, pairs, repeatedPairs } = await jsonOf(
    cwd,
    'duel',
    'steady',
    'fickle',
    ...args,
  );
  const points = rowsOf(cwd, 'out/games.csv').flatMap((row) => [
    `${row.bot_0} ${row.points_0}`,
    `${row.bot_1} ${row.points_1}`,
  ]);
  expect(new Set(points)).toEqual(new Set(['steady 10', 'fickle 0', 'fickle 20']));
  expect([stronger, wins > losses, repeatedPairs > 0]).toEqual(['steady', true, true]);
  expect(pairs.reduce((sum, count) => sum + count)).toBe(games / 2);
});

it('two bots that fail in every game are told so after ten games', async () => {
  const { exitCode, stdout } = await blastdeck(['duel', 'a', 'b', '--timeout', '30000'], {
    cwd: botFolder({ a: CRASHER, b: CRASHER }),
  });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /in 10 games.*\na had a fault.*NoIdeaError.*\nb had a fault.*\n.*both bots crashed or timed out/,
  );
});

it('--field compares the two in the same games against others, and --stall ends the quiet ones', async () => {
  const cwd = botFolder({ sitter: SITTER, fragile: CRASHER });
  const args = ['--field', 'x=./sitter,y=./sitter', '--stall', '3', '--timeout', '30000', '--out', 'out'];
  expect(await jsonOf(cwd, 'duel', 'sitter', 'fragile', ...args)).toMatchObject({
    ...{ games: 18, wins: 9, losses: 0, stronger: 'sitter', faults: [0, 9] },
    ...{ names: ['sitter', 'fragile'], field: ['x', 'y'], folder: 'out' },
  });
  expect(
    new Set(
      rowsOf(cwd, 'out/games.csv')
        .filter(({ game }) => Number(game) % 2)
        .map(({ turns }) => turns),
    ),
  ).toEqual(new Set(['3']));
});

it.each([
  [['idle', 'idle', '--players', '3'], '--players needs --field'],
  [['idle', 'idle', '--field', 'idle', '--players', '3'], 'needs 2 bots in --field, not 1'],
  [['idle', 'idle', '--field', 'idle,'], 'with commas between'],
  [['idle', 'broken.js'], 'does not compile'],
  [['idle'], 'missing required argument'],
  [['idle', 'idle', '--games', '1'], 'from 2 to'],
  [['idle', 'idle', '--maps', 'lonely.txt'], 'seat 1 has no spawn'],
])('%j is refused', async (args, cause) => {
  const cwd = botFolder({ 'broken.js': 'let = = 1', 'lonely.txt': '0..' });
  expect(await blastdeck(['duel', ...args], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(cause),
  });
});
