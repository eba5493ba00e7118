import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { dataPath } from '../../../src/repository/places.js';
import { pruneDuels } from '../../../src/repository/tournaments/automatic-duels.js';
import { EXPIRY_SECONDS, lockFolder } from '../../../src/repository/tournaments/lock.js';
import { eventually, has } from '../../support/command.js';
import { scratchFolder } from '../../support/scratch.js';

const HOST = encodeURIComponent(os.hostname());

function age(file: string, seconds: number) {
  const then = Date.now() / 1000 - seconds;
  fs.utimesSync(file, then, then);
}

it('the lock goes to one of many that ask at once', async () => {
  const folder = scratchFolder();
  const outcomes = await Promise.allSettled([1, 2, 3].map(() => lockFolder(folder)));
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected', 'rejected']);
});

it.skipIf(process.platform !== 'linux')('it is not held by a later process that got the same id', async () => {
  const folder = scratchFolder();
  await lockFolder(folder);
  const [name] = fs.readdirSync(folder);
  fs.renameSync(path.join(folder, name), path.join(folder, name.replace(/^(\.lock-\d+)-\d+/, '$1-1')));
  (await lockFolder(folder)).release();
  expect(fs.readdirSync(folder)).toEqual([]);
});

it.each([
  ['.lock-7-1-0-node12', 'process 7 on node12'],
  [`.lock-7-1-0-${HOST}@elsewhere`, 'process 7 in another container'],
])('the lock %s holds until it is no longer renewed', async (name, holder) => {
  const folder = scratchFolder({ [name]: '' });
  age(path.join(folder, name), EXPIRY_SECONDS - 20);
  await expect(lockFolder(folder)).rejects.toThrow(holder);
  age(path.join(folder, name), EXPIRY_SECONDS + 1);
  expect((await lockFolder(folder)).isHeld()).toBe(true);
});

it.skipIf(!has('bwrap'))('a run in another container with the same host name keeps its lock', async () => {
  const folder = scratchFolder();
  const lock = new URL('../../../dist/src/repository/tournaments/lock.js', import.meta.url);
  const script = `await (await import('${lock}')).lockFolder('.'); process.stdin.resume();`;
  const container = ['--dev-bind', '/', '/', '--unshare-pid', '--proc', '/proc', '--die-with-parent'];
  const other = execa('bwrap', [...container, process.execPath, '--input-type=module', '-e', script], { cwd: folder });
  onTestFinished(async () => {
    other.stdin.end();
    await other;
  });
  await eventually(() => expect(fs.readdirSync(folder)).toHaveLength(1));
  await expect(lockFolder(folder)).rejects.toThrow('in another container');
});

it('over the cap, the largest automatic duel loses its last recordings, but no table, and nothing of one in play or renamed', async () => {
  const names = [1, 2, 3, 4].map((day) => `2020-01-0${day}T00-00-00.000Z-1${day === 4 ? '-keep' : ''}`);
  const recordings = (duel: number) => dataPath('duels', names[duel], 'recordings');
  for (const [duel, games] of [2, 6, 9, 9].entries()) {
    fs.mkdirSync(recordings(duel), { recursive: true });
    fs.writeFileSync(path.join(recordings(duel), '../games.csv'), '');
    for (let game = 1; game <= games; game++)
      fs.writeFileSync(path.join(recordings(duel), `${game}`), Buffer.alloc(100));
  }
  await lockFolder(path.dirname(recordings(2)));
  expect(pruneDuels(500)).toBe(3);
  expect(names.map((_, duel) => fs.readdirSync(recordings(duel)).join(''))).toEqual([
    '12',
    '123',
    '123456789',
    '123456789',
  ]);
  pruneDuels(1);
  expect(fs.readdirSync(path.dirname(recordings(1)))).toEqual(['games.csv', 'recordings']);
});
