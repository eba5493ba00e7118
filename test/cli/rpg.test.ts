import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { listRecoveries, loadRecovery } from '../../src/repository/saves/recovery.js';
import { blastdeck, ENTRY, eventually, has } from '../support/command.js';
import { plus, saveFolder } from '../support/rpg.js';
import { scratchFolder } from '../support/scratch.js';

it('rpg is refused without a terminal', async () => {
  expect(await blastdeck(['rpg'])).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining('terminal'),
  });
});

it('a bad save folder is refused before the screen opens', async () => {
  const { exitCode, stdout, stderr } = await blastdeck(['rpg', saveFolder(plus('user.csv', '3;Cy;x;agent;-1'))]);
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^blastdeck: .*user\.csv: line 4: oc "-1" is negative\n$/);
});

it('inspect finds a save in the data folder by its name', async () => {
  fs.cpSync(saveFolder(), path.join(process.env.BLASTDECK_HOME, 'saves', 'danville'), { recursive: true });
  expect(JSON.parse((await blastdeck(['inspect', 'danville', '--json'])).stdout).users[1].username).toBe('Ann');
  expect((await blastdeck(['inspect', 'danvile'])).stderr).toContain('Did you mean "danville"?');
});

it.skipIf(!has('tmux'))('a closed window leaves a recovery copy', async () => {
  const socket = path.join(scratchFolder(), 'tmux');
  const tmux = (...args) => spawnSync('tmux', ['-S', socket, ...args], { encoding: 'utf8' }).stdout;
  onTestFinished(() => void tmux('kill-server'));
  tmux('new', '-d', '-x', '80', '-y', '24', process.execPath, ENTRY, 'rpg', saveFolder());
  await eventually(() => expect(tmux('capture-pane', '-p')).toContain('guest'));
  tmux('send-keys', ...[':login', 'Ann', 'ann-pw', ':lab'].flatMap((text) => [text, 'Enter']), 'Enter', 'Enter');
  await eventually(() => expect(tmux('capture-pane', '-p')).toContain('unsaved'));
  tmux('kill-server');
  await eventually(() => expect(loadRecovery(listRecoveries()[0]).world.users[1].oc).toBe(4700));
});
