// What real machines do to a sound bot. macOS and Windows are played by stand-ins.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { prepareBot } from '../../../src/referee/launch/prepare.js';
import { platform } from '../../../src/referee/platform/index.js';
import * as proc from '../../../src/referee/platform/linux-threads.js';
import { windows } from '../../../src/referee/platform/windows.js';
import { MachineError } from '../../../src/referee/runner/machine.js';
import { plainRunner } from '../../../src/referee/runner/plain.js';
import { remedyForFailure } from '../../../src/referee/sandbox/refusal.js';
import * as files from '../../../src/repository/files.js';
import { ENTRY, has } from '../../support/command.js';
import { zipOf } from '../../support/zip.js';
import {
  CAN_SANDBOX,
  installProgram,
  java,
  javascript,
  moveOf,
  placesOf,
  python,
  setVariable,
  shell,
} from './support.js';

afterEach(() => vi.restoreAllMocks());

/** A JDK whose `java` is a bot, and finds the rest of itself by its real path as the true one does. */
function fakeJdk(release: number) {
  const at = placesOf({
    'jdk/bin/java':
      '#!/bin/sh\ncase "$*" in *-version) exit;; esac\nexec sh "$(dirname "$(readlink -f "$0")")/../lib/rt"',
    'jdk/lib/rt': shell('MOVE UP'),
    'jdk/release': `JAVA_VERSION="${release}"`,
  });
  fs.chmodSync(at('jdk/bin/java'), 0o755);
  return at;
}

describe('an interpreter that does not work stops the run, and no bot is blamed', () => {
  it.each([
    ['bot.jar', { 'bot.jar': zipOf({ a: '' }) }],
    ['run', { run: '#!/bin/sh\nexec java -jar bot.jar' }],
    ['', { 'blastdeck.json': '{"run": "java Bot"}' }],
  ])('for a bot that starts it (%#)', async (named, bot) => {
    installProgram('java', 'echo "Unable to locate a Java Runtime." >&2; exit 1');
    const error = await moveOf(placesOf(bot)(named)).catch((thrown) => thrown);
    expect([error instanceof MachineError, error.message]).toEqual([
      true,
      expect.stringMatching(/java cannot run even an empty program.*Unable to locate/s),
    ]);
  });

  it('but a bot that crashes under one that works is, and the interpreter is tried once', async () => {
    const at = placesOf({ 'bot.rb': '#!/usr/bin/env ruby', tries: '' });
    installProgram('ruby', `[ "$1" = -e ] && echo >> ${at('tries')} || exit 3`);
    for (const _ of [1, 2]) expect(await moveOf(at('bot.rb'))).toBe('crashed with exit status 3');
    expect(fs.readFileSync(at('tries'), 'utf8')).toBe('\n');
  });
});

it.skipIf(!has('javac'))('a Java source is run by the java beside javac, not by an older one on the PATH', async () => {
  installProgram('java', 'echo UnsupportedClassVersionError >&2; exit 1');
  expect(await moveOf(placesOf({ 'Fox.java': java('Fox', '"MOVE UP"') })('Fox.java'))).toBe('MOVE UP');
});

it("a jar for a newer Java than any that is installed is the machine's lack", async () => {
  const forJava21 = Buffer.from('cafebabe00000041 0003 010001 41 070001 0000 0002'.replaceAll(' ', ''), 'hex');
  const at = placesOf({ 'a.jar': zipOf({ 'META-INF/MANIFEST.MF': 'Main-Class: A\r\n', 'A.class': forJava21 }) });
  setVariable('PATH', fakeJdk(17)('jdk/bin'));
  await expect(prepareBot(at('a.jar'))).rejects.toThrow('needs Java 21 or later');
});

it.skipIf(!CAN_SANDBOX).each([
  ['a link to its folder, as SDKMAN makes', 'current', 'jdk', 'current/bin'],
  ['a link to its program, as conda makes', 'bin/java', '../jdk/bin/java', 'bin'],
])('the sandbox plays a jar whose JDK is behind %s', async (_, link, target, onPath) => {
  const at = fakeJdk(21);
  fs.mkdirSync(at('bin'));
  fs.symlinkSync(target, at(link));
  setVariable('PATH', `${at(onPath)}${path.delimiter}${process.env.PATH}`);
  expect(await moveOf(placesOf({ 'a.jar': zipOf({ a: '' }) })('a.jar'), { sandbox: true })).toBe('MOVE UP');
});

it('the usual main guard holds when the bot, or the temporary folder, is behind a link', async () => {
  const guard = `import { pathToFileURL } from 'node:url'; if (import.meta.url === pathToFileURL(process.argv[1]).href)`;
  const source = javascript(`'MOVE UP'`, guard);
  const at = placesOf({ 'real/bot/bot.mjs': source, 'real/bot.zip': zipOf({ 'bot.mjs': source }) });
  fs.symlinkSync('real', at('link'));
  setVariable('TMPDIR', at('link'));
  for (const bot of ['link/bot/bot.mjs', 'link/bot', 'link/bot.zip']) expect(await moveOf(at(bot))).toBe('MOVE UP');
});

it.skipIf(!has('python3'))('Python prints any letter, whatever the code page is', async () => {
  setVariable('LC_ALL', 'C');
  setVariable('PYTHONUTF8', '0');
  expect(await moveOf(placesOf({ 'bot.py': python('"MOVE UP"', 'print("\\u2192")') })('bot.py'))).toBe('MOVE UP');
});

// .ci/run names a Node 26 or later.
it.skipIf(!process.env.NEWER_NODE)('a new Node adds nothing to the log of a bot that imports the library', () => {
  const bot = placesOf({ 'bot.mjs': `import { Move, runBot } from 'blastdeck'; runBot(() => Move.Up);` })('bot.mjs');
  const { stdout, stderr } = spawnSync(process.env.NEWER_NODE, [ENTRY, 'match', 'duel', bot, 'idle', '--turns', '1']);
  expect([`${stdout}`, `${stderr}`]).toEqual([expect.stringContaining('P0: MOVE UP'), '']);
});

it('Windows finds a program that is an app alias, which `stat` cannot see, but prefers any other', () => {
  const at = placesOf({ 'WindowsApps/other': '', 'Python/py.exe': '' });
  fs.symlinkSync('nothing', at('WindowsApps/python.exe'));
  fs.symlinkSync('nothing', at('WindowsApps/py.exe'));
  setVariable('PATH', at('WindowsApps'));
  expect(['python', 'python3', 'java'].map((name) => windows.findProgram(name))).toEqual([
    at('WindowsApps/python.exe'),
    at('WindowsApps/py.exe'),
    undefined,
  ]);
  fs.writeFileSync(at('Python/python'), '', { mode: 0o755 });
  setVariable('PATH', `${at('WindowsApps')}${path.delimiter}${at('Python')}`);
  expect(windows.findProgram('python3')).toBe(at('Python/python'));
});

it("a program that Smart App Control refuses is the machine's trouble", async () => {
  const tree = { pid: undefined, exited: Promise.resolve({ startError: 'UNKNOWN' }), close: async () => {} };
  vi.spyOn(platform, 'start').mockResolvedValue(tree);
  vi.spyOn(platform, 'refusalOf').mockImplementation(windows.refusalOf);
  const error = await plainRunner.start({ argv: ['bot.exe'] }).catch((thrown) => thrown);
  expect([error instanceof MachineError, error.message]).toEqual([true, expect.stringContaining('Smart App Control')]);
});

it('where the system scans a new program, a build is started once before any clock runs', async () => {
  const at = placesOf({ 'bot.c': 'int main(void) {}', starts: '' });
  fs.writeFileSync(at('made'), shell('STAY', `echo >> ${at('starts')}`), { mode: 0o755 });
  installProgram('gcc', `while [ "$1" != -o ]; do shift; done; cp ${at('made')} "$2"`);
  vi.spyOn(platform, 'scansNewPrograms', 'get').mockReturnValue(true);
  for (const _ of [1, 2]) await prepareBot(at('bot.c'));
  expect(fs.readFileSync(at('starts'), 'utf8')).toBe('\n');
});

it.each([
  [
    { 'sys/kernel/apparmor_restrict_unprivileged_userns': '1\n' },
    'profile bwrap "/usr/bin/bwrap" flags=(unconfined) { userns, }',
  ],
  [{ 'sys/kernel/unprivileged_userns_clone': '0\n' }, 'sudo sysctl -w kernel.unprivileged_userns_clone=1'],
  [{ 'sys/user/max_user_namespaces': '0\n' }, 'sudo sysctl -w user.max_user_namespaces='],
  [{ '/.dockerenv': '' }, 'This is a container'],
])('a sandbox that fails has the remedy for the system with %o', (system, remedy) => {
  vi.spyOn(proc, 'procText').mockImplementation((file) => system[file] ?? '');
  vi.spyOn(files, 'exists').mockImplementation((file) => file in system);
  expect(remedyForFailure('/usr/bin/bwrap')).toContain(remedy);
});
