import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { formatMove } from '../../../src/engine/bomber/move.js';
import { prepareBot } from '../../../src/referee/launch/prepare.js';
import { isProgram } from '../../../src/referee/launch/sources/parts.js';
import { findSource } from '../../../src/referee/launch/sources/source.js';
import { splitBotList, splitBotSpec } from '../../../src/referee/launch/sources/spec.js';
import { type MatchPlan, prepareMatch, seatsFrom } from '../../../src/referee/plan.js';
import { playMatch } from '../../../src/referee/play.js';
import { isOldVersionOf } from '../../../src/repository/tournaments/open.js';
import { scriptedBot } from '../../support/bots.js';
import { has } from '../../support/command.js';
import { classIn, javascript, moveOf, movesOfClass, placesOf, python, RUNNERS, shell } from './support.js';

function workIn(files: Record<string, string>) {
  const [at, before] = [placesOf(files), process.cwd()];
  process.chdir(at());
  onTestFinished(() => process.chdir(before));
  return at;
}

describe('what the user types', () => {
  it.each([
    ['me=bot.py', 'me'],
    ['me=bot.py --fast', 'me'],
    ['ME=sh bot.py', 'ME'],
    ['me=deno run bot.ts', 'me'],
    ['MODE=fast bot.py', undefined],
    ['MODE=nice bot.py', undefined],
    ['mode=nice bot.py', undefined],
    ['me=LEVEL=3 bot.py', 'me'],
    ['me=my bot.py', 'me'],
    ['me=folder bot.py', 'me'],
    ['LEVEL=3 bot.py', undefined],
    ['LEVEL=3 mistyped.py', undefined],
    ['level=3 DEPTH=2 sh bot.py', undefined],
    ['DEBUG=true sh bot.py', undefined],
    ['DATA=folder bot.py', undefined],
    ['TEXT="a b" folder', undefined],
  ])('%s has the name %s', (spec, name) => {
    workIn({ 'bot.py': '', 'my bot.py': '', 'folder/a': '' });
    expect(splitBotSpec(spec).name).toBe(name);
  });

  it('is the 2017 form only when the folder holds those classes', () => {
    workIn({ 'mybot/bot.py': '', 'classes/ai/Fox.class': '' });
    expect(seatsFrom(['mybot', 'greedy', 'random'])).toEqual({ bots: ['mybot', 'greedy', 'random'] });
    expect(seatsFrom(['classes', 'a=ai.Fox', 'idle'])).toEqual({ classpath: 'classes', bots: ['a=ai.Fox', 'idle'] });
  });

  it('is the bundled bot whatever the folder holds, and a note says how to name the other', async () => {
    workIn({ 'hunter/bot.py': '' });
    expect(await findSource('hunter')).toMatchObject({
      kind: 'bundled',
      notes: ['hunter is the bundled bot; yours is ./hunter'],
    });
    expect((await findSource('./hunter')).kind).toBe('folder');
  });

  it("is the user's file with arguments, also when a program on the PATH has its name", async () => {
    workIn({ sort: shell('STAY'), 'python/a': '', 'bot.py': '' });
    expect(await findSource('sort --deep')).toMatchObject({ kind: 'file', args: ['--deep'] });
    expect((await findSource('sh bot.py')).kind).toBe('command');
  });

  it.each([
    [['greedy', 'random']],
    [['bot.py --w 1,2', 'greedy']],
    [['idle', 'W=1,2,3 bot.py --files a.json,b.json', 'me=bot.py']],
    [['bot.py --to "x,idle"', 'python3 bot.py a=1,b=2', 'folder']],
    [['greedy', 'gredy']],
  ])('in a list, %j are told apart', (bots) => {
    workIn({ 'bot.py': '', 'a.json': '', 'b.json': '', 'folder/a': '' });
    expect(splitBotList(bots.join(','))).toEqual(bots);
  });
});

describe('the two names', () => {
  it.each([
    ['its own name', `ME='fox'`, 'fox', 'fox'],
    ['the name that it is given', `ME='Ana'; FILE='fox'`, 'Ana', 'fox'],
    ['its own name, and tells of a variable in a comment', `ME='fox' # or BLASTDECK_SEAT, or 'Ana'`, 'fox', 'fox'],
    ['its own name, and tells of a variable in a message', `ME='fox'; HELP='set BLASTDECK_NAME'`, 'fox', 'fox'],
    ["its file's name", 'ME=$(basename "$0" .sh)', 'fox', 'fox'],
    ['its seat in the environment', `ME=\${BLASTDECK_NAME:-'fox'}`, 'Ana', 'student-1'],
    ['nothing', `# 'fox'`, 'Ana', 'fox'],
  ])('of a bot that looks for %s', async (_, code, whenNamed, inClass) => {
    const at = placesOf({ 'student-1/fox.sh': shell('STAY', code) });
    expect(await prepareBot(`Ana=${at('student-1')}`)).toMatchObject({ name: whenNamed, shownName: 'Ana' });
    expect(await prepareBot(at('student-1'))).toMatchObject({ name: 'fox', shownName: 'student-1' });
    expect((await classIn(at())).entrants).toMatchObject([{ name: 'student-1', bot: { name: inClass } }]);
  });
});

describe('playing on from an earlier match', () => {
  const limits = { seed: 1, timeoutMs: 60_000, turnLimit: 3 };
  async function played(plan: MatchPlan) {
    const prepared = await prepareMatch(plan);
    await playMatch(prepared.match, prepared.bots, plan);
    return prepared;
  }

  it('recorded repeats its seat and then stays, and bots in another order get a warning', async () => {
    const [a, b] = [scriptedBot('a', []), scriptedBot('b', ['MOVE UP', 'MOVE LEFT', 'DROP BOMB'])];
    const start = { match: (await played({ ...limits, start: 'duel', bots: [a, `Bea=${b}`] })).match, turn: 1 };
    const { match, warnings, sources } = await played({ ...limits, start, bots: [a, 'recorded'], turnLimit: 4 });
    expect(match.timeline.moves.map((moves) => formatMove(moves[1]))).toEqual([
      'MOVE UP',
      'MOVE LEFT',
      'DROP BOMB',
      'STAY',
    ]);
    expect([warnings, sources.map((source) => source?.watched)]).toEqual([[], [[a], undefined]]);
    expect(match.setup.bots).toEqual([
      { name: 'a', hash: sources[0].hash },
      { name: 'Bea', hash: null },
    ]);
    expect((await prepareMatch({ ...limits, start, bots: ['recorded', a] })).warnings).toEqual([]);
    expect((await prepareMatch({ ...limits, start, bots: ['idle', a] })).warnings).toEqual([
      'a had seat 0 in that match, and now takes seat 1 from Bea; bots are given in seat order',
    ]);
    await expect(prepareMatch({ ...limits, start: 'duel', bots: [a, 'recorded'] })).rejects.toThrow(
      'needs match --from',
    );
  });
});

describe.each(RUNNERS)("no submission sees another's files, with sandbox $sandbox", (options) => {
  it.skipIf(!has('python3'))('a bot called random.py is not imported', async () => {
    const at = placesOf({
      'random.py': python('"STAY"'),
      'ann.py': python('random.choice(["MOVE UP"])', 'import random'),
    });
    expect(await movesOfClass(at(), options)).toEqual({ ann: 'MOVE UP', random: 'STAY' });
    expect(await moveOf(at('ann.py'), options)).toBe('MOVE UP');
  });

  it('one has the data that it names, and nothing of its neighbours, even in the current folder', async () => {
    const at = workIn({
      'ann.sh': shell('$(cat $a $b $c $(dirname $0)/$b)', `a='way.txt' b='bob.sh' c='cy/secret'`),
      ...{ 'way.txt': 'MOVE UP', 'bob.sh': shell('STAY'), 'cy/secret': '!', 'cy/bot.js': javascript('"STAY"') },
    });
    expect(await movesOfClass(at(), options)).toMatchObject({ ann: 'MOVE UP', bob: 'STAY', cy: 'STAY' });
  });
});

describe('a fingerprint', () => {
  const FILES = {
    ...{
      'Bot.java': 'import util.Helper; class Bot { Helper a; Near b; }',
      'Near.java': 'class Near {}',
      'util/Helper.java': 'package util; public class Helper {}',
    },
    ...{
      'bot.py': 'import near',
      'near.py': '',
      'bot.c': '#include "b.h"\n#include "a.h"\nint main(){}',
      'a.h': '//1',
      'b.h': '//2',
    },
    ...{ 'folder/bot.py': '', 'folder/README.md': 'Hello', 'folder/out/A.class': '', 'folder/node_modules/a.js': '' },
  };

  it.each([
    ['Bot.java', '6b45823e0bb378e68d69fc6b8ebfd70c'],
    ['bot.py', '466883b2953c9c35075ac9e64f080b3f'],
    ['bot.c', '118be29a1c460bd4d7fc0e08e5b48643'],
    ['folder', '78a81f765654f2a781132e4451a7504e'],
    ['sh bot.py', '3a76e17687cc67bcff3f1d7e9ba3f078'],
  ])('of %s is still known as release 1.0 stored it', async (spec, stored) => {
    workIn(FILES);
    const isMadeOf = isOldVersionOf(await findSource(spec), isProgram);
    expect([stored, 'other'].map((one) => isMadeOf({ oldFingerprints: [one] }))).toEqual([true, false]);
  });

  it("changes with any of a bot's files and with its arguments, but not with a note or its build output", async () => {
    workIn(FILES);
    const hashes = async () =>
      Promise.all(['bot.py', 'bot.py -x', 'folder'].map(async (spec) => (await findSource(spec)).hash));
    const before = await hashes();
    for (const file of ['near.py', 'folder/feedback.md', 'folder/out/A.class'])
      fs.writeFileSync(path.resolve(file), '#');
    const after = await hashes();
    expect([new Set([...before, ...after]).size, after[2]]).toEqual([5, before[2]]);
  });
});
