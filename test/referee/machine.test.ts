import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { ENTRY, eventually, has } from '../support/command.js';
import { botFolder, faultsByName, jsonOf, QUICK, SITTER, shellBot } from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';

const TOURNAMENT = ['tournament', 'class', '--out', 'results', '--timeout', '60000', ...QUICK];

/** Runs the built command after the words of `wrapper`. */
function wrapped(wrapper: string[], args: string[], cwd: string) {
  return execa(wrapper[0], [...wrapper.slice(1), process.execPath, ENTRY, ...args], { cwd, reject: false });
}

const afterShell = (script: string) => ['sh', '-c', `${script}; exec "$@"`, 'sh'];

describe("the machine's trouble is never a bot's", () => {
  it('too few descriptors stop a tournament with the cause, and it resumes', async () => {
    const cwd = botFolder({ 'class/a': SITTER, 'class/b': SITTER });
    const args = [...TOURNAMENT, '--games', '16'];
    const starved = await wrapped(afterShell('ulimit -n 100'), [...args, '--jobs', '16'], cwd);
    expect(starved).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('too many files are open') });
    expect(starved.stderr).not.toMatch(/^\s+at /m);
    expect(faultsByName(await jsonOf(cwd, ...args))).toEqual({ a: 0, b: 0 });
  });

  it.skipIf(!has('bwrap') || !has('gcc'))('a full disk stops sandboxed builds with the cause', async () => {
    const source = `#include <stdio.h>
      int main(void) { for (char line[999]; fgets(line, 999, stdin); fflush(stdout)) if (*line == 'E') puts(">> STAY"); }`;
    const cwd = botFolder({ 'class/a.c': source, 'class/b.c': source });
    const smallDisk = ['--size', '8192', '--tmpfs', process.env.BLASTDECK_HOME as string];
    const args = [...TOURNAMENT, '--games', '2', '--sandbox'];
    const full = await wrapped(['bwrap', '--dev-bind', '/', '/', ...smallDisk], args, cwd);
    expect(full).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('the disk is full') });
    expect(faultsByName(await jsonOf(cwd, ...args))).toEqual({ a: 0, b: 0 });
  });

  it.skipIf(!has('bwrap'))("a sandbox starts under the user's lower hard limits", async () => {
    const cwd = botFolder({ bot: SITTER });
    const limits = ['prlimit', '--fsize=50000000', '--data=1000000000', '--'];
    const match = ['match', 'duel', 'bot', 'bot', '--sandbox', '--turns', '2', '--timeout', '60000', '--json'];
    const { stdout } = await wrapped(limits, match, cwd);
    expect(JSON.parse(stdout).players.map(({ fault }) => fault)).toEqual([null, null]);
  });

  it.skipIf(!has('nohup'))('a tournament under nohup goes on after a hang-up', async () => {
    const signs = scratchFolder();
    const waiter = shellBot(`: > ${signs}/asked; until [ -e ${signs}/go ]; do sleep 0.05; done; echo '>> STAY'`);
    const cwd = botFolder({ 'class/a': waiter, 'class/b': SITTER });
    const running = wrapped(['nohup'], [...TOURNAMENT, '--games', '2', '--json'], cwd);
    await eventually(() => expect(fs.readdirSync(signs)).toEqual(['asked']));
    running.kill('SIGHUP');
    fs.writeFileSync(path.join(signs, 'go'), '');
    const { exitCode, stdout } = await running;
    expect([exitCode, faultsByName(JSON.parse(stdout))]).toEqual([0, { a: 0, b: 0 }]);
  });
});
