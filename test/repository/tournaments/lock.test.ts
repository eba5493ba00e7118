import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { automaticDuelFolder, pruneDuels } from '../../../src/repository/tournaments/automatic-duels.js';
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

it.skipIf(process.platform !== 'linux')("release 1.0's lock is taken only once it has missed a renewal", async () => {
  const name = `.lock-${process.pid}-1-0-${HOST}`;
  const folder = scratchFolder({ [name]: '' });
  age(path.join(folder, name), 11.7);
  const refused = lockFolder(folder);
  age(path.join(folder, name), 0);
  await expect(refused).rejects.toThrow('in another container');
  age(path.join(folder, name), 11.7);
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

it('automatic duels over the cap are removed oldest first, but not one in play, the newest, or a renamed one', async () => {
  const folders = [1, 2, 3, 4].map((day) => automaticDuelFolder(new Date(2020, 1, day)));
  folders.push(`${folders[0]}-keep`);
  for (const folder of folders) {
    fs.mkdirSync(path.join(folder, 'recordings'), { recursive: true });
    fs.writeFileSync(path.join(folder, 'recordings/game-000001.jsonl'), Buffer.alloc(100_000));
  }
  await lockFolder(folders[0]);
  pruneDuels(250_000);
  expect(folders.map((folder) => fs.existsSync(folder))).toEqual([true, false, true, true, true]);
  pruneDuels(1);
  expect(folders.map((folder) => fs.existsSync(folder))).toEqual([true, false, false, true, true]);
});
