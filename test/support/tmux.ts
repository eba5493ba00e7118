import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { ENTRY, eventually } from './command.js';
import { scratchFolder } from './scratch.js';

/** An interactive shell in a real terminal, in which `blastdeck` is the built command. */
export function openShell(env: Record<string, string> = {}) {
  const folder = scratchFolder({ rc: `PS1='ready> '\nblastdeck() { '${process.execPath}' '${ENTRY}' "$@"; }\n` });
  const tmux = (...args: string[]) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', path.join(folder, 'socket'), ...args], {
      encoding: 'utf8',
      env: { ...process.env, LANG: 'C.UTF-8', LC_ALL: '' },
    });
  const settings = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  tmux('new', '-d', '-x', '80', '-y', '24', '-c', folder, 'env', ...settings, 'bash', '--noprofile', '--rcfile', 'rc');
  const server = Number(tmux('display', '-p', '#{pid}'));
  let isOpen = true;
  const shell = {
    folder,
    tmux,
    text: () => tmux('capture-pane', '-p'),
    keys: (...keys: string[]) => tmux('send-keys', '--', ...keys),
    shows: (wanted: string | RegExp) => eventually(() => expect(shell.text()).toMatch(wanted)),
    async run(command: string) {
      await shell.shows(/ready> ?\n*$/);
      shell.keys(command, 'Enter');
    },
    /** The screen, the cursor and the line discipline are as a shell expects. */
    async isRestored() {
      await shell.run('clear; stty -a | grep -cE -e "-(icanon|echo|isig)( |$)"');
      await shell.shows(/^0\nready>/);
      expect(tmux('display', '-p', '#{alternate_on} #{cursor_flag}').trim()).toBe('0 1');
    },
    closeWindow() {
      if (isOpen) process.kill(server, 'SIGTERM');
      isOpen = false;
    },
  };
  onTestFinished(shell.closeWindow);
  return shell;
}
