// Uses an installed blastdeck on Windows: node windows.test.mjs PREFIX. `.ci/windows` runs this under Wine.
// Node, Python, a JDK and gcc have to be on the PATH.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { beforeEach, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

const [prefix] = process.argv.slice(2);
const PACKAGE = path.join(prefix, 'node_modules', 'blastdeck');
const ENTRY = path.join(PACKAGE, 'dist', 'src', 'cli', 'main.js');
const SHORT = ['--turns', '12', '--timeout', '60000', '--seed', '1'];
const work = fs.mkdtempSync(path.join(os.tmpdir(), 'my work (é) '));

const nodeBot = (start = '', onTurn = '') =>
  `${start}\r\nprocess.stdin.on('data', () => { ${onTurn}; process.stdout.write('>> STAY\\r\\n'); });\r\n`;

beforeEach(async () => {
  // Lets the last test's result be printed: most of them block the event loop.
  await pause(50);
  process.chdir(fs.mkdtempSync(path.join(work, 'test-')));
  process.env.BLASTDECK_HOME = path.resolve('data');
  process.env.TEMP = path.resolve('temp');
  fs.mkdirSync('temp');
});

function write(files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(name), { recursive: true });
    fs.writeFileSync(name, content);
  }
}

function blastdeck(args, expectedStatus = 0) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [ENTRY, ...args], {
    encoding: 'utf8',
    timeout: 180_000,
  });
  assert.equal(status, expectedStatus, stderr + stdout);
  return { stdout, stderr };
}

const json = (...args) => JSON.parse(blastdeck([...args, '--json']).stdout);
const start = (...args) => spawn(process.execPath, [ENTRY, ...args], { stdio: 'ignore' });

function playsWithoutFaults(...bots) {
  const { players } = json('match', 'classic', ...bots, ...SHORT);
  assert.deepEqual(
    players.map(({ fault }) => fault),
    bots.map(() => null),
  );
}

async function eventually(condition) {
  for (const deadline = Date.now() + 120_000; !condition(); await pause(50))
    assert.ok(Date.now() < deadline, `${condition}`);
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

// Wine's cmd.exe cannot run the blastdeck.cmd that npm writes, so Node is given the command's file.
test('a match plays, and its recording replays', () => {
  const { stdout } = blastdeck(['match', 'classic', 'champion', 'greedy', '--record', 'm.jsonl', ...SHORT]);
  assert.match(stdout, /TURN 12\n[\s\S]*GAME ENDS!\n$/);
  assert.equal(blastdeck(['replay', 'm.jsonl', '--plain']).stdout, stdout);
});

test('the starters in JavaScript, TypeScript, Python and Java play', () => {
  for (const language of ['javascript', 'typescript', 'python', 'java']) blastdeck(['new', language, 'Mine']);
  playsWithoutFaults('Mine.mjs', '.\\Mine.ts', 'Mine.py', 'Mine.java');
});

test('C is built into an .exe, and a Java folder finds its library', () => {
  write({
    'stay.c': `#include <stdio.h>\r\nint main(void) { char line[999];
      while (fgets(line, 999, stdin)) if (*line == 'E') { puts(">> STAY"); fflush(stdout); } }`,
    'Words.java': 'public class Words { public static String STAY = ">> STAY"; }',
    'project/Bot.java': `public class Bot { public static void main(String[] args) {
      for (java.util.Scanner in = new java.util.Scanner(System.in); ; ) if (in.nextLine().equals("END")) System.out.println(Words.STAY); } }`,
  });
  spawnSync('javac', ['Words.java']);
  spawnSync('jar', ['cf', 'project\\words.jar', 'Words.class']);
  playsWithoutFaults('stay.c', 'project');
});

test('command lines, batch files and blastdeck.json play', () => {
  write({
    'my bots/bot.js': nodeBot('if (process.argv[2] !== "a & b") process.exit(3);'),
    'run.bat': '@node "%~dp0my bots\\bot.js" "a & b"\r\n',
    'project/blastdeck.json': JSON.stringify({ build: 'copy source.txt bot.js', run: 'node bot.js' }),
    'project/source.txt': nodeBot(),
  });
  playsWithoutFaults('node "my bots\\bot.js" "a & b"', 'run.bat', 'project');
});

test('check passes a sound bot, and tells why another fails', () => {
  write({ 'good.js': nodeBot(), 'bad.js': 'throw new Error("oops")' });
  assert.equal(json('check', 'good.js', '--timeout', '60000').ok, true);
  assert.match(blastdeck(['check', 'bad.js'], 1).stdout, /crashed with exit status 1[\s\S]*oops/);
});

test('--sandbox is refused, with a pointer to WSL', () => {
  assert.match(blastdeck(['match', 'classic', 'idle', 'idle', '--sandbox'], 2).stderr, /WSL/);
});

for (const [ending, onTurn] of [
  ['the match ends', ''],
  ['the bot crashes', 'process.exit(3)'],
  ['the referee is killed', 'return'],
]) {
  test(`a bot's children end when ${ending}`, async () => {
    const startChild = `const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1e3)'],
      { detached: true, stdio: 'ignore' });
      require('fs').writeFileSync(${JSON.stringify(path.resolve('pids'))}, process.pid + ' ' + child.pid + '.');`;
    write({ 'bot.js': nodeBot(startChild, onTurn), pids: '' });
    const referee = start('match', 'classic', 'bot.js', 'idle', ...SHORT);
    const ended = once(referee, 'exit');
    await eventually(() => fs.readFileSync('pids', 'utf8').endsWith('.'));
    const pids = fs.readFileSync('pids', 'utf8').split(' ').map(Number);
    if (onTurn === 'return') {
      assert.ok(pids.every(isRunning));
      referee.kill('SIGKILL');
    }
    await ended;
    await eventually(() => !pids.some(isRunning));
  });
}

test('a killed tournament resumes, and is graded and exported', async () => {
  const gate = path.resolve('gate');
  const waitsAtGate = nodeBot(`while (require('fs').existsSync(${JSON.stringify(gate)}));`);
  write({ 'class/student-1.js': nodeBot(), 'class/student-2/bot.js': waitsAtGate });
  const args = [
    'tournament',
    'class',
    'greedy',
    'aux=random',
    '--no-sandbox',
    '--players',
    '2',
    '--games',
    '12',
    '--jobs',
    '1',
    ...SHORT,
  ];
  const referee = start(...args, '--out', 'results');
  const games = (folder) => fs.readFileSync(`${folder}/games.csv`, 'utf8');
  await eventually(() => fs.existsSync('results/games.csv') && games('results').trim().includes('\n'));
  write({ gate: '' });
  referee.kill('SIGKILL');
  await once(referee, 'exit');
  fs.rmSync(gate);
  await eventually(() => fs.readdirSync('temp').length === 0);
  const gamesBefore = games('results');

  const resumed = json(...args, '--out', 'results');
  assert.equal(resumed.games, 12);
  assert.ok(resumed.standings.every(({ faults }) => faults === 0));
  assert.notEqual(games('results'), gamesBefore);
  json(...args, '--out', 'unbroken');
  assert.equal(games('results'), games('unbroken'));

  write({ 'roster.csv': 'name,grade\r\nstudent-1,\r\nstudent-2,\r\n' });
  blastdeck(['grade', 'results', '--roster', 'roster.csv', '--scale', 'aux=50,greedy=80', '--out', 'grades.csv']);
  assert.match(fs.readFileSync('grades.csv', 'utf8'), /^student-1,[\d.]+.*\r\nstudent-2,[\d.]+/m);
  blastdeck(['export', 'results', '--names', '--out', 'site']);
  assert.match(fs.readFileSync('site/index.html', 'utf8'), /student-2/);
});

test('the RPG saves, also over a file that another program has open for a moment', async (context) => {
  fs.cpSync(path.join(PACKAGE, 'saves', 'starter'), 'world', { recursive: true });
  // Wine has no console here, so pipes stand in for the terminal.
  write({
    'terminal.cjs':
      'process.stdin.isTTY = Object.assign(process.stdout, { isTTY: true, columns: 100, rows: 30 }).isTTY;',
  });
  const game = spawn(process.execPath, ['--require', './terminal.cjs', ENTRY, 'rpg', 'world']);
  context.after(() => game.kill());
  const type = async (keys) => {
    game.stdin.write(keys);
    await once(game.stdout, 'data');
  };
  await once(game.stdout, 'data');
  for (const line of [':register', 'student1', 'a-password', '', '']) await type(`${line}\r`);
  const held = fs.openSync('world/user.csv');
  await type(':save\r');
  game.stdin.write('\r');
  await pause(500);
  fs.closeSync(held);
  await eventually(() => json('inspect', 'world').users.some(({ username }) => username === 'student1'));
  assert.deepEqual(json('inspect', 'world').warnings, []);
});
