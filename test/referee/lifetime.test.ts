import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { HAS_PROC, isRunning, STAY, shellBotFile } from '../support/bots.js';
import { blastdeck, ENTRY, eventually, has } from '../support/command.js';
import { scratchFolder } from '../support/scratch.js';
import { openShell } from '../support/tmux.js';

/** A bot that ignores signals and the end of its input, with one child in its group and one that has left it. */
function stubbornBot(onTurn = STAY) {
  const file = path.join(scratchFolder(), 'pids');
  const before = `trap '' INT TERM HUP PIPE; trap 'sleep 99' EXIT; sleep 99 & a=$!; setsid sleep 99 & echo $PPID $$ $a $! > ${file}`;
  const pids = () =>
    eventually(() => {
      const all = fs.readFileSync(file, 'utf8').trim().split(' ').map(Number);
      expect(all).toHaveLength(4);
      return all;
    });
  const isGone = async () => {
    const all = await pids();
    await eventually(() => expect(all.filter(isRunning)).toEqual([]));
  };
  return { bot: shellBotFile('stubborn', onTurn, before), pids, isGone };
}

it('a second signal does not cut the shutdown hooks short', async () => {
  const script = `import { onShutdown } from '${new URL('../referee/shutdown.js', pathToFileURL(ENTRY))}';
    const hangUp = () => process.kill(process.pid, 'SIGHUP');
    onShutdown(() => hangUp() && console.log('cleaned up'));
    setInterval(hangUp, 10);`;
  const ended = await execa(process.execPath, ['--input-type=module', '-e', script], { reject: false });
  expect(ended).toMatchObject({ stdout: 'cleaned up', signal: 'SIGHUP' });
});

describe.skipIf(!HAS_PROC || !has('setsid'))('no bot, nor any child of one, outlives the referee', () => {
  it('after a normal end', async () => {
    const { bot, isGone } = stubbornBot();
    expect((await blastdeck(['match', 'small', bot, 'idle', '--turns', '3'])).exitCode).toBe(0);
    await isGone();
  });

  it.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'] as const)('after %s', async (signal) => {
    const { bot, pids, isGone } = stubbornBot('sleep 99');
    const referee = blastdeck(['match', 'small', bot, 'idle', '--timeout', '0']);
    await pids();
    referee.kill(signal);
    expect((await referee).signal).toBe(signal);
    await isGone();
  });

  it('after its output is closed, which ends it quietly', async () => {
    const { bot, pids, isGone } = stubbornBot();
    const referee = blastdeck(['match', 'small', bot, 'idle', '--turns', '100000'], { buffer: { stdout: false } });
    await pids();
    referee.stdout?.destroy();
    expect(await referee).toMatchObject({ exitCode: 0, stderr: '' });
    await isGone();
  });

  describe.skipIf(!has('tmux'))('in the dashboard, and the terminal is restored', () => {
    async function watch() {
      const stubborn = stubbornBot();
      const shell = openShell();
      await shell.run(`blastdeck match small ${stubborn.bot} idle; echo "status $?"`);
      await shell.shows(/turn [1-9]\d*\/1000 +LIVE/);
      return { ...stubborn, shell };
    }

    it.each([
      ['q', 0],
      ['C-c', 130],
    ])('after the key %s', async (key, status) => {
      const { shell, isGone } = await watch();
      shell.keys(key);
      await shell.shows(`status ${status}`);
      await shell.isRestored();
      await isGone();
    });

    it('after SIGTERM', async () => {
      const { shell, pids, isGone } = await watch();
      const [referee] = await pids();
      process.kill(referee, 'SIGTERM');
      await shell.shows('status 143');
      await shell.isRestored();
      await isGone();
    });

    it('after the window is closed', async () => {
      const { shell, isGone } = await watch();
      shell.closeWindow();
      await isGone();
      const history = path.join(process.env.BLASTDECK_HOME ?? '', 'history.csv');
      await eventually(() => expect(fs.readFileSync(history, 'utf8')).toContain('stubborn'));
    });

    it('across Ctrl-Z and fg, which costs no bot its turn', async () => {
      const { shell } = await watch();
      shell.keys('C-z');
      await shell.shows('Stopped');
      await shell.isRestored();
      await shell.run('fg');
      await shell.shows('Scores');
      shell.keys('+', '+', '+', '+');
      await shell.shows('Match over');
      expect(shell.text()).toMatch(/stubborn +0 +survived/);
    });
  });
});
