import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { InputError, JobError } from '../../../src/engine/errors.js';
import { CACHED_BUILDS, cachedFolder } from '../../../src/referee/launch/builds/cache.js';
import { prepareBot } from '../../../src/referee/launch/prepare.js';
import { watchForChanges } from '../../../src/referee/launch/sources/changes.js';
import { dataPath } from '../../../src/repository/places.js';
import { blastdeck, ENTRY, has } from '../../support/command.js';
import { classIn, installProgram, moveOf, movesOfClass, placesOf, python, setVariable, shell } from './support.js';

/** A stand-in for a compiler, which notes each run and makes a bot that plays `move`. */
function installCompiler(move: string) {
  const at = placesOf({ bot: shell(move), runs: '' });
  const file = installProgram(
    'gcc',
    `echo >> ${at('runs')}; while [ "$1" != -o ]; do shift; done; cp ${at('bot')} "$2"; chmod +x "$2"`,
  );
  return { file, runs: () => fs.readFileSync(at('runs')).length };
}

const MAIN = '#include "move.h"\nint main(void) {}';

describe('the cache', () => {
  it('spares the compiler until a file of the bot changes, or the compiler does', async () => {
    const at = placesOf({ 'bot.c': MAIN, 'move.h': '', 'other.h': '' });
    const compiler = installCompiler('MOVE UP');
    const build = async () => [await moveOf(at('bot.c')), compiler.runs()];
    expect(await build()).toEqual(['MOVE UP', 1]);
    fs.writeFileSync(at('other.h'), 'changed');
    expect(await build()).toEqual(['MOVE UP', 1]);
    fs.writeFileSync(at('move.h'), 'changed');
    expect(await build()).toEqual(['MOVE UP', 2]);
    fs.copyFileSync(installCompiler('STAY').file, compiler.file);
    setVariable('PATH', process.env.PATH.split(path.delimiter).slice(1).join(path.delimiter));
    expect(await moveOf(at('bot.c'))).toBe('STAY');
  });

  it('drops its oldest builds, but none that a running job uses', async () => {
    const keys = (prefix: string) => Array.from({ length: CACHED_BUILDS + 20 }, (_, index) => `${prefix}${index}`);
    for (const key of [...keys('used'), ...keys('old')]) fs.mkdirSync(dataPath('cache', key), { recursive: true });
    for (const key of keys('used')) await cachedFolder(key, () => Promise.reject(new Error('it was made again')));
    for (const key of keys('used')) fs.utimesSync(dataPath('cache', key), 1000, 1000);
    for (const key of keys('old')) fs.utimesSync(dataPath('cache', key), 2000, 2000);
    await blastdeck(['match', 'duel', placesOf({ 'a.js': '' })('a.js'), 'idle', '--turns', '1']);
    const left = (prefix: string) => keys(prefix).filter((key) => fs.existsSync(dataPath('cache', key))).length;
    expect([left('used'), left('old')]).toEqual([CACHED_BUILDS + 20, CACHED_BUILDS - 1]);
  });
});

describe("the machine's trouble is never a bot's", () => {
  it.each([
    [
      'that builds nothing',
      'echo "cannot execute cc1"; exit 1',
      /cannot build even an empty program:\ncannot execute cc1/,
    ],
    ['that is killed', 'kill -9 $$', /could not be built: gcc: ended by SIGKILL/],
  ])('a compiler %s stops the job', async (_, script, message) => {
    installProgram('gcc', script);
    const error = await classIn(placesOf({ 'a.c': MAIN, 'b.sh': shell('STAY') })()).catch((thrown) => thrown);
    expect([error instanceof JobError, error.message]).toEqual([true, expect.stringMatching(message)]);
  });

  it('a compiler that is missing stops a contest, and refuses a match', async () => {
    const at = placesOf({ 'a.c': MAIN, 'b.sh': shell('STAY') });
    setVariable('PATH', at());
    await expect(classIn(at())).rejects.toThrow(JobError);
    await expect(prepareBot(at('a.c'))).rejects.toThrow(InputError);
  });

  it('a data folder that cannot be written stops a build', async () => {
    const at = placesOf({ 'a.c': MAIN, file: '' });
    installCompiler('STAY');
    process.env.BLASTDECK_HOME = at('file/home');
    const error = await prepareBot(at('a.c')).catch((thrown) => thrown);
    expect([error instanceof JobError, error.message]).toEqual([true, expect.stringContaining('BLASTDECK_HOME')]);
  });

  it('a build that is removed during a contest stops it', async () => {
    installCompiler('STAY');
    const [entrant] = (await classIn(placesOf({ 'a.c': MAIN })())).entrants;
    const requireUnchanged = watchForChanges(entrant.bot);
    requireUnchanged();
    fs.rmSync(dataPath('cache'), { recursive: true });
    expect(requireUnchanged).toThrow('the build of a was removed from the cache');
  });

  it.skipIf(!has('python3'))("nor is a bot's own error taken for the machine's, whatever it says", async () => {
    const at = placesOf({ 'a.py': 'print "No space left on device"', 'b.py': python('"STAY"') });
    expect(await movesOfClass(at())).toEqual({ a: expect.stringContaining('does not compile'), b: 'STAY' });
  });

  it('a starter that cannot be written leaves nothing behind', async () => {
    const cwd = placesOf({})();
    const limited = `trap '' XFSZ; ulimit -f 1; exec "$@"`;
    const { exitCode, stderr } = await execa('sh', ['-c', limited, 'sh', process.execPath, ENTRY, 'new', 'python'], {
      cwd,
      reject: false,
    });
    expect([exitCode, stderr, fs.readdirSync(cwd)]).toEqual([
      1,
      expect.stringContaining('MyBot.py: cannot be created'),
      [],
    ]);
  });
});
