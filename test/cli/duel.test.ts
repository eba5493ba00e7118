import { expect, it } from 'vitest';
import { blastdeck } from '../support/command.js';
import { botFolder, CRASHER, jsonOf, QUICK, SITTER, WANDERER } from '../support/contest.js';

it('a duel stops as soon as it is decided, and counts from the first bot', async () => {
  const cwd = botFolder({ fragile: CRASHER, sitter: SITTER });
  expect(await jsonOf(cwd, 'duel', 'fragile', 'sitter')).toMatchObject({
    ...{ games: 18, wins: 0, losses: 18, draws: 0, stronger: 'sitter' },
    ...{ faults: [18, 0], elo: null, eloInterval: [null, -15.1] },
  });
});

it('the report gives the score, the Elo interval, the faults and the verdict', async () => {
  const cwd = botFolder({ 'new/bot': SITTER, 'old/bot': CRASHER });
  expect((await blastdeck(['duel', 'new/bot', 'old/bot', '--seed', '1'], { cwd })).stdout).toBe(
    [
      'new/bot against old/bot: 18 wins, 0 losses, 0 draws in 18 games, seed 1',
      'Elo +inf (95% interval +15 to +inf)',
      'old/bot had a fault in 18 games; the first on turn 0: crashed with exit status 3: NoIdeaError: oh',
      'new/bot is stronger.\n',
    ].join('\n'),
  );
});

it('a bot against itself stops undecided at --games, in whole pairs', async () => {
  const result = await jsonOf(
    botFolder({ bot: WANDERER }),
    'duel',
    'bot',
    'bot',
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
    jsonOf(cwd, 'duel', 'v1', 'v2', '--turns', '30', '--seed', '3', '--timeout', '30000', '--jobs', jobs);
  const alone = await run('1');
  expect(alone.stronger).toBe('v1');
  expect(await run('5')).toEqual(alone);
});

it('deterministic bots on one map prove nothing, however often they play', async () => {
  const { stdout } = await blastdeck(['duel', 'sitter', 'fragile', ...QUICK], {
    cwd: botFolder({ fragile: CRASHER, sitter: SITTER }),
  });
  expect(stdout).toMatch(/22 wins[\s\S]*10 pairs that repeated[\s\S]*do not tell.*--maps generated/);
});

it.each([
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
