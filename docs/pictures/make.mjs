// Takes the README's pictures from the built command, running in tmux: npm run pictures
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { toSvg } from './svg.mjs';

const entry = path.resolve(import.meta.dirname, '../../dist/src/cli/main.js');
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'blastdeck-pictures-'));
const env = { ...process.env, BLASTDECK_HOME: home, LC_ALL: 'C.UTF-8', NO_COLOR: '' };

/** `steps` are keys to send, and patterns to wait for. */
async function photograph(name, [cols, rows], args, steps) {
  const tmux = (...words) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', path.join(home, name), ...words], { env, encoding: 'utf8' });
  tmux('new', '-d', '-x', `${cols}`, '-y', `${rows}`, process.execPath, entry, ...args);
  try {
    for (const step of steps) {
      if (typeof step === 'string') tmux('send-keys', step);
      for (let tries = 0; step instanceof RegExp && !step.test(tmux('capture-pane', '-p')); tries++) {
        if (tries === 600) throw new Error(`never saw ${step} in:\n${tmux('capture-pane', '-p')}`);
        await pause(100);
      }
    }
    // Lets an animation finish.
    await pause(2000);
    const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true, convertEol: true });
    await new Promise((resolve) => emulator.write(tmux('capture-pane', '-p', '-e', '-N').trimEnd(), resolve));
    fs.writeFileSync(path.join(import.meta.dirname, `${name}.svg`), toSvg(emulator, `blastdeck's ${name} screen`));
  } finally {
    tmux('kill-server');
  }
}

try {
  const recording = path.join(home, 'demo.jsonl');
  const bots = ['champion', 'hunter', path.resolve(import.meta.dirname, '../../bots/starters/MyBot.mjs'), 'greedy'];
  const flags = ['--seed', '7', '--timeout', '0', '--turns', '200', '--json', '--record', recording];
  execFileSync(process.execPath, [entry, 'match', 'classic', ...bots, ...flags], { env });
  await photograph('dashboard', [120, 35], ['replay', recording, '--turn', '53'], [/Scores/, '0', /drawn by champion/]);
  const finalists = ['Ana', 'Bodhi', 'Chidi', 'Dara', 'Emil', 'Farah', 'Goran', 'Hana'].map((name) => `${name}=greedy`);
  const final = ['--out', path.join(home, 'final')];
  const rules = ['--maps', 'classic', '--games', '3', '--seed', '2', '--timeout', '0', '--turns', '150', '--json'];
  execFileSync(process.execPath, [entry, 'knockout', ...finalists, ...rules, ...final], { env, stdio: 'ignore' });
  const toSemiFinal = [
    /space start/,
    'NNNNN',
    /Semi-final 2:/,
    'Space',
    /game 1/,
    'n',
    /wins the game|A draw/,
    'n',
    /game 2/,
  ];
  await photograph('broadcast', [120, 35], ['knockout', ...final, '--show'], [...toSemiFinal, /Turn [5-9]\d/]);
  const register = [/register/i, ':register', 'Enter', 'Agent_7', 'Enter', 'secret', 'Enter'];
  await photograph(
    'rpg',
    [120, 30],
    ['rpg', '--seed', '3'],
    [
      ...register,
      'Enter',
      'Enter',
      ':mission',
      'Enter',
      /begin/,
      'Enter',
      /continue/,
      'Escape',
      /advice/,
      'Enter',
      /Your move/,
      'a',
      /hits for/,
    ],
  );
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
