import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { blastdeck, ENTRY, has } from '../support/command.js';
import { botFolder, copyOfFixture, jsonOf, rowsOf, WANDERER } from '../support/contest.js';

const RUN = [
  'tournament',
  'class',
  '--maps',
  'generated',
  '--players',
  '2',
  '--turns',
  '30',
  '--games',
  '10',
  '--no-sandbox',
];
const CLASS = { 'class/ana': WANDERER, 'class/bo': WANDERER, 'class/cy': WANDERER };

it.skipIf(!has('parallel'))('shards played by GNU parallel merge into the files that one run writes', async () => {
  const cwd = botFolder(CLASS);
  const shard = [
    process.execPath,
    ENTRY,
    ...RUN,
    '--seed',
    '4',
    '--timeout',
    '30000',
    '--shard',
    '{}/3',
    '--out',
    'shard-{}',
  ];
  await execa('parallel', ['--quote', '--jobs', '3', ...shard, ':::', '1', '2', '3'], { cwd, env: { HOME: cwd } });
  const merged = await jsonOf(cwd, 'merge', 'shard-3', 'shard-1', 'shard-2', '--out', 'merged');
  const whole = await jsonOf(cwd, ...RUN, '--seed', '4', '--timeout', '30000', '--out', 'whole');
  expect(merged).toMatchObject({ games: 10, standings: whole.standings, missing: [] });
  for (const file of ['games.csv', 'standings.csv', 'tournament.json']) {
    expect(fs.readFileSync(path.join(cwd, 'merged', file), 'utf8')).toBe(
      fs.readFileSync(path.join(cwd, 'whole', file), 'utf8'),
    );
  }
  expect(fs.readdirSync(path.join(cwd, 'merged/recordings'))).toHaveLength(10);
});

it('missing games are named with their shard, and the tournament can play them in the merged folder', async () => {
  const cwd = botFolder(CLASS);
  for (const index of [1, 3]) await jsonOf(cwd, ...RUN, '--shard', `${index}/3`, '--out', `shard-${index}`);
  const { exitCode, stdout, stderr } = await blastdeck(
    ['merge', 'shard-1', 'shard-3', 'shard-3', '--out', 'all', '--json'],
    { cwd },
  );
  expect([exitCode, JSON.parse(String(stdout))]).toMatchObject([1, { games: 7, missing: [2, 5, 8] }]);
  expect(stderr).toContain('3 games are missing (shard 2 of 3): 2, 5, 8');
  expect((await jsonOf(cwd, ...RUN, '--out', 'all')).standings).toEqual(
    (await jsonOf(cwd, ...RUN, '--seed', '1')).standings,
  );
});

it('shards of different tournaments, and folders of none, are refused before anything is written', async () => {
  const cwd = botFolder(CLASS);
  for (const index of ['1', '2']) await jsonOf(cwd, ...RUN, '--seed', index, '--shard', `${index}/9`, '--out', index);
  for (const [other, cause] of [
    ['2', '--seed was 1, not 2'],
    ['class', 'it has no tournament.json'],
    ['3', 'no such folder'],
  ]) {
    expect(await blastdeck(['merge', '1', other, '--out', 'all'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(fs.existsSync(path.join(cwd, 'all'))).toBe(false);
});

it('a disputed game and a lost recording draw warnings', async () => {
  const cwd = copyOfFixture();
  fs.cpSync(path.join(cwd, 'shard-1'), path.join(cwd, 'again'), { recursive: true });
  const games = path.join(cwd, 'again/games.csv');
  fs.writeFileSync(games, fs.readFileSync(games, 'utf8').replace(/^(3,\w+,\d+),\d+/m, '$1,999'));
  fs.rmSync(path.join(cwd, 'shard-1/recordings/game-000001.jsonl'));
  const { stderr } = await blastdeck(['merge', 'shard-1', 'again', '--out', 'all'], { cwd });
  expect(stderr).toMatch(/the first stands: 3\n.*recordings are gone: 1\n/);
});

it('folders written by release 1.0 resume and merge into the records that it gave', async () => {
  const cwd = copyOfFixture();
  const args = [
    'tournament',
    'class',
    '--maps',
    'map.txt,generated',
    '--players',
    '2',
    '--turns',
    '15',
    '--games',
    '8',
    '--no-sandbox',
  ];
  const resumed = await blastdeck([...args, '--shard', '2/2', '--out', 'shard-2'], { cwd });
  expect(resumed).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('resuming after 2 of 4 games') });
  await jsonOf(cwd, 'merge', 'shard-1', 'shard-2', '--out', 'all');
  // Its ratings depended on the order of the games.
  const records = rowsOf(cwd, 'standings.csv').map(({ rating, uncertainty, ...record }) => record);
  expect(rowsOf(cwd, 'all/standings.csv')).toMatchObject(records);
  expect(fs.readdirSync(path.join(cwd, 'all/bots'))).toEqual(['ana', 'bo', 'cy']);
});
