import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { blastdeck, eventually, has } from '../../support/command.js';
import { botFolder, faultsByName, jsonOf, SITTER, shellBot } from '../../support/contest.js';
import { scratchFolder } from '../../support/scratch.js';

const STARTERS = path.resolve(import.meta.dirname, '../../../bots/starters');
const MATCH = ['--turns', '2', '--timeout', '60000'];

/** What a bot printed in a short match. */
async function outputOf(cwd: string, bot: string, flags: string[], env = {}) {
  const { exitCode, stderr } = await blastdeck(['match', 'duel', bot, 'idle', ...MATCH, ...flags], { cwd, env });
  expect(exitCode, String(stderr)).toBe(0);
  return String(stderr);
}

function starterMatch(starter: string, ...flags: string[]) {
  const settings = ['--seed', '1', '--turns', '30', '--timeout', '60000'];
  return jsonOf(STARTERS, 'match', 'classic', `MyBot=${starter}`, 'greedy', ...settings, ...flags);
}

function nodeBot(start: string) {
  return `${start}\nprocess.stdin.on('data', (text) => String(text).includes('END') && console.log('>> STAY'));`;
}

describe.skipIf(!has('bwrap'))('in the sandbox', () => {
  it('a bot cannot reach a listener that it reaches without', async () => {
    const server = net.createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const { port } = server.address() as net.AddressInfo;
    const call = `import net from 'node:net';
      console.log(await new Promise((tell) => net.connect(${port}, '127.0.0.1', () => tell('reached')).on('error', () => tell('cut off'))));`;
    const cwd = botFolder({ 'bot.mjs': nodeBot(call) });
    expect(await outputOf(cwd, 'bot.mjs', [])).toContain('reached');
    expect(await outputOf(cwd, 'bot.mjs', ['--sandbox'])).toContain('cut off');
  });

  it('/lib is where it is outside, so a folder that is hidden in /usr/lib cannot be read through it', async () => {
    const cwd = botFolder({ 'bot.sh': shellBot('echo ">> STAY"', 'cd /lib; echo "in $(pwd -P)."') });
    expect(await outputOf(cwd, 'bot.sh', ['--sandbox'])).toContain(`in ${fs.realpathSync('/lib')}.`);
  });

  it.each(['class/spy', 'x=class/nosy', 'sh class/spy'])(
    '%s sees no home, neighbour or environment, and changes nothing outside',
    async (bot) => {
      const home = scratchFolder({ diary: 'SECRET-home\n' });
      const cwd = botFolder({ 'class/spy': SITTER, 'class/nosy/run': SITTER, 'class/other.py': 'SECRET-neighbour\n' });
      const look = `cat ${home}/diary ${cwd}/class/other.py ${cwd}/class/nosy/link; env | grep TOKEN
      [ $$ -lt 9 ] && grep -ah TOKEN /proc/1/environ; touch ${home}/mark ${cwd}/class/mark; echo looked`;
      for (const file of ['class/spy', 'class/nosy/run'])
        fs.writeFileSync(path.join(cwd, file), shellBot('echo ">> STAY"', look));
      fs.symlinkSync('../other.py', path.join(cwd, 'class/nosy/link'));
      const env = { HOME: home, TOKEN: 'SECRET-token' };
      const confined = await outputOf(cwd, bot, ['--sandbox'], env);
      expect(confined).toContain('looked');
      expect(confined).not.toContain('SECRET');
      expect([`${home}/mark`, `${cwd}/class/mark`].filter(fs.existsSync)).toEqual([]);
      expect(new Set((await outputOf(cwd, bot, [], env)).match(/SECRET-\w+/g)).size).toBe(3);
    },
  );

  it('each game has a fresh scratch folder that starts with the submission, and has a size limit', async () => {
    const start = '[ -e mine -o -e /tmp/mine ] && exit 1; touch mine /tmp/mine && echo more >> data || exit 2';
    const fill = (megabytes: number) => `head -c ${megabytes}M /dev/zero > big || exit 3`;
    const cwd = botFolder({
      'class/ana/run': shellBot('head -1 data', `${start}; ${fill(120)}`),
      'class/ana/data': '>> STAY\n',
      'class/hoarder': shellBot('echo ">> STAY"', fill(5000)),
    });
    const result = await jsonOf(
      cwd,
      'tournament',
      'class',
      '--maps=duel',
      '--turns=2',
      '--games',
      '2',
      '--jobs',
      '2',
      '--timeout',
      '60000',
    );
    expect(faultsByName(result)).toEqual({ ana: 0, hoarder: 2 });
    expect(fs.readFileSync(path.join(cwd, 'class/ana/data'), 'utf8')).toBe('>> STAY\n');
  });

  it('a command line can write in its working folder, and the real one is untouched', async () => {
    const cwd = botFolder({ bot: shellBot('cat move', 'echo ">> STAY" > move') });
    expect(await outputOf(cwd, 'sh bot', ['--sandbox'])).toBe('');
    expect(fs.readdirSync(cwd)).toEqual(['bot']);
  });

  it('a bot can have most of 1024 MB, and no more', async () => {
    const take = (megabytes: number) =>
      nodeBot(`globalThis.kept = Buffer.alloc(${megabytes} * 2 ** 20, 1); console.log('got it');`);
    const cwd = botFolder({ 'modest.js': take(800), 'hog.js': take(3000) });
    expect(await outputOf(cwd, 'modest.js', ['--sandbox'])).toContain('got it');
    expect(await outputOf(cwd, 'hog.js', ['--sandbox'])).toContain('was ended for using more than 1024 MB');
  });

  it('the memory of all its processes counts together', async () => {
    const child = 'globalThis.kept = Buffer.alloc(600 * 2 ** 20, 1); setInterval(() => {}, 1000)';
    const cwd = botFolder({
      'family.js': `for (const _ of [1, 2]) require('child_process').spawn(process.execPath, ['-e', '${child}']);`,
    });
    expect(await outputOf(cwd, 'family.js', ['--sandbox'])).toContain('was ended for using more than 1024 MB');
  });

  it.skipIf(!has('gcc'))('the compiler cannot read a neighbour either, even after a build that could', async () => {
    const cwd = botFolder({
      'class/spy.c': '#include "other/key.h"\nint main(void) { return KEY; }',
      'class/other/key.h': '#define KEY 7',
    });
    expect(await outputOf(cwd, 'class/spy.c', [])).toContain('exit status 7');
    const confined = await blastdeck(['match', 'duel', 'class/spy.c', 'idle', '--sandbox'], { cwd });
    expect(confined).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/does not compile[\s\S]*key\.h: No such file/),
    });
  });

  let outsideMatch: unknown;
  for (const [starter, tool] of Object.entries({
    'MyBot.mjs': 'node',
    'MyBot.py': 'python3',
    'MyBot.java': 'javac',
    'MyBot.cpp': 'g++',
  })) {
    it.skipIf(!has(tool))(`the starter ${starter} plays as it does outside`, async () => {
      const confined = await starterMatch(starter, '--sandbox');
      expect(confined.players.map(({ fault }) => fault)).toEqual([null, null]);
      // Every starter plays the same moves, and this one needs no build.
      outsideMatch ??= await starterMatch('MyBot.mjs');
      expect(confined).toEqual(outsideMatch);
    });
  }

  it('check confines the bot too', async () => {
    const outside = scratchFolder();
    const cwd = botFolder({ bot: shellBot('echo ">> STAY"', `touch ${outside}/mark`) });
    expect((await jsonOf(cwd, 'check', 'bot', '--sandbox', '--timeout', '60000')).ok).toBe(true);
    expect(fs.readdirSync(outside)).toEqual([]);
  });

  it('nothing outlives a killed referee', async () => {
    const duration = `9999.${process.pid}`;
    const cwd = botFolder({ bot: shellBot(':', `setsid env -i sleep ${duration} &`) });
    const sleepers = () =>
      fs.readdirSync('/proc').filter((pid) => {
        try {
          return fs.readFileSync(`/proc/${pid}/cmdline`, 'latin1') === `sleep\0${duration}\0`;
        } catch {
          return false;
        }
      });
    const running = blastdeck(['match', 'duel', 'bot', 'idle', '--sandbox', '--timeout', '0'], { cwd });
    await eventually(() => expect(sleepers()).toHaveLength(1));
    running.kill('SIGKILL');
    await eventually(() => expect(sleepers()).toEqual([]));
  });
});

describe.skipIf(process.platform !== 'linux').each([
  [{}, 'bubblewrap (bwrap) is not installed'],
  [
    { bwrap: '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2; exit 1', prlimit: '#!/bin/sh' },
    'No permissions to create',
  ],
])('where the sandbox does not work (%#)', (tools, reason) => {
  it.each([
    ['match', 'duel', 'a', 'b'],
    ['check', 'a'],
    ['tournament', 'a', 'b'],
    ['duel', 'a', 'b'],
  ])('%s refuses, and runs nothing', async (...args) => {
    const outside = scratchFolder();
    const cwd = botFolder({ a: `#!/bin/sh\n: > ${outside}/ran`, b: SITTER });
    const PATH = 'bwrap' in tools ? `${botFolder(tools)}:${process.env.PATH}` : scratchFolder();
    const refusal = await blastdeck([...args, '--sandbox'], { cwd, env: { PATH } });
    expect(refusal).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(reason) });
    expect(fs.readdirSync(outside)).toEqual([]);
  });
});
