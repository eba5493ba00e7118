import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { Move } from '../../src/engine/bomber/move.js';
import { prepareBot } from '../../src/referee/launch/prepare.js';
import { BotPlayer } from '../../src/referee/process/bot-player.js';
import type { RunnableBot } from '../../src/referee/runner/program.js';
import { runnerFor } from '../../src/referee/runner/runner.js';
import { STAY, shellBotFile } from '../support/bots.js';
import { eventually, has } from '../support/command.js';
import { botFolder } from '../support/contest.js';
import { scratchFile, scratchFolder } from '../support/scratch.js';

const PATIENT_MS = 60_000;

/** Asks for two moves. Only the second turn has `timeoutMs`, so that a slow start never counts. */
async function secondReply(bot: RunnableBot, timeoutMs = PATIENT_MS) {
  const log: string[] = [];
  const seating = { seat: 0, seed: 1, timeoutMs: PATIENT_MS, turnLimit: 2, log: ({ text }) => log.push(text) };
  const player = await BotPlayer.start(bot, seating);
  try {
    expect((await player.ask(0, 'TURN 0\nEND\n')).fault).toBeNull();
    seating.timeoutMs = timeoutMs;
    return { ...(await player.ask(1, 'TURN 1\nEND\n')), log };
  } finally {
    await player.close();
  }
}

const onSecondTurn = (script: string) => shellBotFile('bot', `[ $turn = 1 ] && { ${script}; }\n${STAY}`);
const NODE_LOOP = `process.stdin.on('data', () => console.log('>> STAY'));`;
const javaBot = (move: string) => `public class Bot { public static void main(String[] args) {
  for (java.util.Scanner in = new java.util.Scanner(System.in); ; ) if (in.nextLine().equals("END")) System.out.println(${move});
} }`;

describe.each([
  { runner: 'plain', sandbox: false },
  { runner: 'bubblewrap', sandbox: true },
])('the $runner runner', ({ sandbox }) => {
  const test = it.skipIf(sandbox && !has('bwrap'));
  const testWith = (program: string) => it.skipIf((sandbox && !has('bwrap')) || !has(program));
  const play = async (spec: string, timeoutMs?: number) => secondReply(await prepareBot(spec, { sandbox }), timeoutMs);

  test.each([
    ['opens /dev/stdin, /dev/stdout and /dev/stderr', 'exec </dev/stdin >/dev/stdout 2>/dev/stderr'],
    ['looks up its user', 'id -un >&2 || exit'],
    ['says that the disk is full', 'echo "No space left on device" >&2'],
  ])('plays a bot that %s', async (_, before) => {
    expect(await play(shellBotFile('bot', STAY, before))).toMatchObject({ move: Move.Stay, fault: null });
  });

  test('plays a bot whose worker threads reserve much address space', async () => {
    const source = `import { once } from 'node:events'; import { Worker } from 'node:worker_threads';
      globalThis.reserved = new ArrayBuffer(3 * 2 ** 30);
      await Promise.all([1, 2, 3, 4].map(() => once(new Worker('setInterval(() => {}, 1e3)', { eval: true }), 'online')));`;
    expect((await play(scratchFile('bot.mjs', source + NODE_LOOP))).fault).toBeNull();
  });

  testWith('javac')("plays a jar with a Class-Path, and leaves the garbage collector to Java's user", async () => {
    const cwd = scratchFolder({
      'Bot.java': javaBot('Words.STAY'),
      'Words.java': 'class Words { static String STAY = ">> STAY"; }',
      manifest: 'Main-Class: Bot\nClass-Path: lib/words.jar\n',
      'lib/.keep': '',
    });
    const build = 'javac *.java && jar cfm bot.jar manifest Bot.class && jar cf lib/words.jar Words.class';
    execFileSync('sh', ['-c', build], { cwd });
    expect((await play(path.join(cwd, 'bot.jar'))).fault).toBeNull();
    expect((await play(`java -XX:+UseParallelGC -cp ${cwd} Bot`)).fault).toBeNull();
  });

  test('plays a bot whose Java lies outside /usr, with a jre folder', async () => {
    const jdk = botFolder({
      'bin/java': '#!/bin/sh\nexec sh "$(dirname "$0")/../jre/lib/rt"',
      'jre/lib/rt': fs.readFileSync(shellBotFile('rt', STAY), 'utf8'),
    });
    vi.stubEnv('PATH', `${jdk}/bin:${process.env.PATH}`);
    expect((await play('java Bot').finally(vi.unstubAllEnvs)).fault).toBeNull();
  });

  test.each([
    ['exit 0', 'exited', 'exited with exit status 0'],
    ['echo oops >&2; exit 3', 'crashed', 'crashed with exit status 3\noops'],
    ['kill -SEGV $$', 'signal', 'crashed: ended by SIGSEGV'],
    ['exec sleep 99 >&-', 'closed-output', 'closed its output'],
  ])('tells of `%s` as %s', async (script, cause, detail) => {
    expect((await play(onSecondTurn(script))).fault).toEqual({ turn: 1, kind: 'exit', cause, detail });
  });

  test.each([
    ['no-answer', onSecondTurn, 'sleep 99', 'it hangs'],
    ['input-unread', (script: string) => shellBotFile('bot', script), `${STAY}; sleep 99`, 'did not read its input'],
    ['no-line-end', onSecondTurn, `printf '>> STAY'; sleep 99`, 'not followed by a line end'],
    [
      'move-inside-line',
      onSecondTurn,
      'printf thinking...',
      'it printed "thinking...>> STAY", but a move has to start a line',
    ],
    ['move-on-stderr', onSecondTurn, `${STAY} >&2; continue`, 'it printed ">> STAY" on standard error'],
  ])('tells of a timeout as %s', async (cause, botWith, script, words) => {
    const { fault } = await play(botWith(script), 700);
    expect(fault).toEqual({ turn: 1, kind: 'timeout', cause, detail: expect.stringContaining(words) });
  });

  test('starts a program in a copy of the files listed, and removes the copy', async () => {
    const root = botFolder({ 'bin/run': '#!/bin/sh\necho more >> data; find . | sort; cat data lib/x', data: 'own\n' });
    const [run, data, lib] = ['bin/run', 'data', 'lib'].map((name) => path.join(root, name));
    fs.symlinkSync(scratchFolder({ x: 'linked\n' }), lib);
    fs.writeFileSync(path.join(root, 'unlisted'), '');
    const temporary = scratchFolder();
    const runner = await runnerFor(sandbox);
    vi.stubEnv('TMPDIR', temporary);
    const scratch = { root, files: [run, data], links: [lib] };
    const { stdout } = await runner.run({ argv: [run], scratch }).finally(vi.unstubAllEnvs);
    expect(stdout.trim().split('\n')).toEqual(['.', './bin', './bin/run', './data', './lib', 'own', 'more', 'linked']);
    expect(fs.readFileSync(data, 'utf8')).toBe('own\n');
    await eventually(() => expect(fs.readdirSync(temporary)).toEqual([]));
  });

  test("takes a build's word for nothing: a failure on a disk with room is its own", async () => {
    const argv = ['sh', '-c', 'echo "No space left on device" >&2; exit 1'];
    const folder = scratchFolder();
    const result = await (await runnerFor(sandbox)).run({ argv, writable: [folder] });
    expect(result).toMatchObject({ ok: false, end: 'exited', status: 1, output: 'No space left on device\n' });
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  test('ends a command at its time limit, with all that it started', async () => {
    const program = { argv: ['sh', '-c', 'sleep 99 & sleep 99'], timeoutMs: 10 };
    expect(await (await runnerFor(sandbox)).run(program)).toMatchObject({ ok: false, end: 'timeout' });
  });
});
