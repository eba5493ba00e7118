import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { chooseEntry } from '../../../src/referee/launch/choice/choose.js';
import { prepareBot } from '../../../src/referee/launch/prepare.js';
import { FOLDER_FILES, FOLDER_MEGABYTES, placeIn } from '../../../src/referee/launch/sources/files.js';
import { listFolder } from '../../../src/referee/launch/sources/listing.js';
import { findSource } from '../../../src/referee/launch/sources/source.js';
import { has } from '../../support/command.js';
import { zipOf } from '../../support/zip.js';
import {
  CAN_SANDBOX,
  classIn,
  java,
  javascript,
  moveOf,
  movesOfClass,
  placesOf,
  RUNNERS,
  shell,
  turnOf,
} from './support.js';

const JAVA_MAIN = 'class A { public static void main(String[] a) {} }';
const HELLO = '#!/bin/sh\necho Hello world';

describe('without running anything', () => {
  async function entryAmong(files: Record<string, string>) {
    const source = await findSource(placesOf(files)());
    const { entry } = await chooseEntry(source, {}, () => Promise.reject(new Error('it was run')));
    return placeIn(source.root, entry.file);
  }

  it.each([
    ['the only class with a main', 'src/Z.java', { 'src/Z.java': JAVA_MAIN, 'Main.java': '// void main(' }],
    ['the script that no other imports', 'z.py', { 'z.py': 'from bot import think', 'bot.py': 'import os' }],
    [
      'the module that no other loads',
      'z.js',
      { 'z.js': 'require("./lib/a-b")', 'lib/a-b.js': '', 'node_modules/x/index.js': '' },
    ],
    ['the one with a usual name', 'Main.java', { 'Main.java': JAVA_MAIN, 'Test.java': JAVA_MAIN }],
    ['the one that prints moves', 'z.py', { 'z.py': 'print(">> STAY")', 'train.py': '# ">> STAY"' }],
    ['a run script before all', 'run.sh', { 'run.sh': '#!/bin/sh', 'main.py': '' }],
    ['a source before its build', 'z.cpp', { 'z.cpp': 'int main() {}', bot: '\x7fELF>> ', 'z.jar': '' }],
    ['TypeScript before its output', 'src/z.ts', { 'src/z.ts': '', 'dist/z.js': '">> "', 'src/types.d.ts': '' }],
    ['nothing that an archiver added', 'x/z.py', { 'x/z.py': '', '__MACOSX/x/main.py': '', 'x/._z.py': '' }],
    ['its build output, if it has nothing else', 'target/z.jar', { 'target/z.jar': '', 'notes.txt': '' }],
    ['the jar that is no library', 'z.jar', { 'z.jar': '', 'lib/gson.jar': '' }],
    ['a package that is called target', 'src/target/Z.java', { 'src/target/Z.java': JAVA_MAIN }],
    [
      'blastdeck.json before all',
      'blastdeck.json',
      { 'blastdeck.json': '{"run": "x"}', 'go.mod': '', 'main.py': '">> "' },
    ],
    [
      "a crate's program",
      'src/main.rs',
      { 'Cargo.toml': '[package]\nname="a"', 'src/main.rs': '', 'examples/bot.rs': 'fn main(){}' },
    ],
    [
      "a crate's default program",
      'src/bin/b.rs',
      { 'Cargo.toml': '[package]\nname="a"\ndefault-run="b"', 'src/main.rs': '', 'src/bin/b.rs': '' },
    ],
    [
      "Maven's sources, not its tests",
      'src/main/java/Z.java',
      { 'pom.xml': '', 'src/main/java/Z.java': JAVA_MAIN, 'src/test/java/Main.java': JAVA_MAIN },
    ],
    [
      'the source of what npm starts',
      'src/z.ts',
      { 'package.json': '{"scripts": {"start": "tsc && node dist/z.js"}}', 'src/z.ts': '', 'main.js': '' },
    ],
    [
      'its script, when package.json names none that exists',
      'z.js',
      { 'package.json': '{"main": "index.js"}', 'z.js': '' },
    ],
  ])('a folder starts from %s', async (_, entry, files) => {
    expect(await entryAmong(files)).toBe(entry);
  });

  it('a folder is refused when nothing tells which program to start', async () => {
    await expect(entryAmong({ 'v1.py': '', 'v2.py': '' })).rejects.toThrow(
      /several programs \(v1.py, v2.py\).*--entry/,
    );
  });

  it('a folder is taken up to its limits, which installed and built files do not count against', () => {
    const crowded = placesOf(Object.fromEntries(Array.from({ length: FOLDER_FILES }, (_, index) => [`${index}`, ''])));
    const heavy = placesOf({
      data: '',
      'node_modules/x': 'x',
      'target/debug/x.o': 'x',
      '.venv/x': 'x',
      'env/pyvenv.cfg': 'x',
    });
    fs.truncateSync(heavy('data'), FOLDER_MEGABYTES * 2 ** 20);
    expect([crowded, heavy].map((at) => listFolder(at()).files.length)).toEqual([FOLDER_FILES, 1]);
    fs.writeFileSync(crowded('more'), '');
    fs.appendFileSync(heavy('data'), 'x');
    for (const at of [crowded, heavy]) expect(() => listFolder(at())).toThrow('at most 2000 files and 64 MB');
  });
});

describe('which program is the bot', () => {
  it.skipIf(!has('javac'))("the student's class, and not the server beside it, as the log says", async () => {
    const at = placesOf({
      'AI/Fox.java': java('Fox', '"MOVE UP"'),
      'Server/Main.java': 'public class Main { public static void main(String[] a) { System.out.println("usage"); } }',
    });
    const bot = await prepareBot(at());
    expect(bot).toMatchObject({ name: 'Fox', entry: 'AI/Fox.java' });
    expect(await turnOf(bot)).toEqual({
      move: 'MOVE UP',
      log: ['runs AI/Fox.java; skipped Server/Main.java (does not answer turn 0: exited with exit status 0)'],
    });
  });

  it('is tried in a copy, once, and a program that prints no move is never run', async () => {
    const marks = placesOf({});
    const marking = (name: string) => `touch litter; echo >> ${marks(name)}`;
    const at = placesOf({
      'main.sh': `#!/bin/sh\n${marking('main')}`,
      'fox.sh': shell('MOVE UP'),
      'wipe.sh': `#!/bin/sh\n${marking('wipe')}`,
    });
    for (let time = 0; time < 2; time++) expect((await prepareBot(at())).entry).toBe('fox.sh');
    expect([fs.readdirSync(marks()), fs.readFileSync(marks('main'), 'utf8')]).toEqual([['main'], '\n']);
    expect(fs.readdirSync(at())).not.toContain('litter');
  });

  it('of several that answer: --entry, else a usual name, else none', async () => {
    const both = { 'a/one.sh': shell('MOVE UP'), 'two.sh': shell('MOVE DOWN') };
    await expect(prepareBot(placesOf(both)())).rejects.toThrow(
      /several programs that answer \(a\/one.sh, two.sh\).*--entry/,
    );
    const at = placesOf({ ...both, 'bot.sh': shell('STAY') });
    const entries = [];
    for (const entry of [undefined, 'one', 'a/one.sh', 'a.one', 'two.sh', 'ne'])
      entries.push((await prepareBot(at(), { entry })).entry);
    expect(entries).toEqual(['bot.sh', 'a/one.sh', 'a/one.sh', 'a/one.sh', 'two.sh', 'bot.sh']);
    expect((await prepareBot(at(), { entry: 'ne' })).notes[0]).toContain('--entry "ne" fits no program');
  });

  it.skipIf(!has('npm'))("a script, when npm's scripts are for something else", async () => {
    const at = placesOf({
      'package.json': '{"scripts": {"build": "exit 1", "start": "serve ."}}',
      'fox.js': javascript('"STAY"'),
    });
    expect((await prepareBot(at())).entry).toBe('fox.js');
  });

  it('when none answers, the error is that of the likeliest bot', async () => {
    await expect(prepareBot(placesOf({ 'main.sh': HELLO, 'fox.js': 'console.log(">> STAY"' })())).rejects.toThrow(
      /fox.js does not compile/,
    );
  });

  it("in a class, the course's sample loses, and --entry only chooses among those that answer", async () => {
    const sample = shell('STAY');
    const at = placesOf({
      ...{ 'a/sample.sh': sample, 'a/fox.sh': shell('MOVE UP'), 'b/sample.sh': sample, 'b/owl.sh': shell('MOVE DOWN') },
      ...{ 'c/sample.sh': sample, 'c/fox.sh': HELLO },
    });
    expect(await movesOfClass(at(), { entry: 'fox' })).toEqual({ a: 'MOVE UP', b: 'MOVE DOWN', c: 'STAY' });
    expect((await classIn(at())).entrants[1].bot.notes).toEqual(['runs owl.sh; skipped sample.sh (is the hand-out)']);
  });
});

describe.each(RUNNERS)('with sandbox $sandbox', (options) => {
  it('a script that lost its run bit plays by its #! line, with its data and its build output', async () => {
    const at = placesOf({
      'run.sh': shell('$(cat out/classes/a.class) $(cat way)'),
      'out/classes/a.class': 'MOVE',
      way: 'UP',
    });
    expect(await moveOf(at(), options)).toBe('MOVE UP');
  });

  it('an archive plays, also within another or a folder, and is the same bot however it is packed', async () => {
    const files = { 'bot.sh': shell('$(cat data/move)'), 'data/move': 'MOVE LEFT' };
    const wrapped = Object.fromEntries(Object.entries(files).map(([name, text]) => [`project/${name}`, text]));
    const built = Object.fromEntries(
      Array.from({ length: FOLDER_FILES + 1 }, (_, index) => [`project/target/debug/${index}`, '']),
    );
    const at = placesOf({
      ...wrapped,
      'flat.zip': zipOf(files),
      'nested.zip': zipOf({ 'inner.zip': zipOf({ ...wrapped, ...built }), 'report.pdf': '' }),
      'sent/work.zip': zipOf(wrapped),
      'sent/feedback.md': 'Good.',
    });
    const { hash } = await findSource(at('project'));
    for (const name of ['flat.zip', 'nested.zip', 'sent']) {
      const bot = await prepareBot(at(name), options);
      expect([bot.shownName, bot.entry, bot.source.hash, (await turnOf(bot)).move]).toEqual([
        name.split('.')[0],
        'bot.sh',
        hash,
        'MOVE LEFT',
      ]);
    }
  });

  it('blastdeck.json is built in a copy, and run with the arguments', async () => {
    const at = placesOf({
      'blastdeck.json': JSON.stringify({ build: './make.sh', run: ['./bot', 'MOVE'] }),
      'make.sh': '#!/bin/sh\ncp bot.in bot',
      'bot.in': shell('$1 $2'),
    });
    expect(await moveOf(`${at()} RIGHT`, options)).toBe('MOVE RIGHT');
    expect(fs.readdirSync(at())).toEqual(['blastdeck.json', 'bot.in', 'make.sh']);
  });

  it("an archive's packages are unpacked if it needs them", async () => {
    const at = placesOf({
      'a.zip': zipOf({
        'a.cjs': javascript("require('way')"),
        'node_modules/way/index.js': 'module.exports = "MOVE UP"',
      }),
    });
    expect(await moveOf(at('a.zip'), options)).toBe('MOVE UP');
  });
});

it
  .skipIf(!CAN_SANDBOX)
  .each(['cd ..; rm -r project; ln -s SECRET project', 'rm node_modules; ln -s SECRET node_modules'])(
  'a build in the sandbox gets nothing by the links that it leaves: %s',
  async (trick) => {
    const secret = placesOf({ move: 'MOVE UP' })();
    const run = `echo ">> $(cat move node_modules/move ${secret}/move)"; read line`;
    const at = placesOf({
      'blastdeck.json': JSON.stringify({ build: trick.replace('SECRET', secret), run }),
      'node_modules/a': '',
    });
    expect(await moveOf(at(), { sandbox: true }).catch(({ message }) => message)).toMatch(
      /^STAY$|removed its own folder/,
    );
  },
);

it.each([
  ['{"run": ', /blastdeck.json: .*JSON/],
  ['{"run": "sh \\u0000"}', /holds a NUL character/],
  ['{"build": "echo; kill -9 $$", "run": "./bot"}', /does not compile/],
  ['{"build": "make"}', /"run" is missing/],
  ['{"run": "./bot", "biuld": "make"}', /"biuld" is not known/],
  ['{"run": "nosuchlua bot.lua"}', /needs "nosuchlua"/],
  ['{"build": "echo no rule; exit 2", "run": "./bot"}', /does not compile:\nno rule/],
])('the blastdeck.json %s is refused with its cause', async (text, cause) => {
  await expect(prepareBot(placesOf({ 'blastdeck.json': text })())).rejects.toThrow(cause);
});

describe('what is past a limit is named', () => {
  it('an archive that lies too deep', async () => {
    const deep = [1, 2, 3].reduce(
      (inner, depth) => zipOf({ [`${depth}.zip`]: inner }),
      zipOf({ 'bot.sh': shell('STAY') }),
    );
    await expect(prepareBot(placesOf({ 'a.zip': deep })('a.zip'))).rejects.toThrow(/no program in it; .*only 3 deep/);
  });

  it('a data file that is too large, while the next is taken', async () => {
    const at = placesOf({ 'bot.py': 'open("large"), open("small")', large: '', small: 'x' });
    fs.truncateSync(at('large'), FOLDER_MEGABYTES * 2 ** 20 + 1);
    expect(await findSource(at('bot.py'), { isSubmission: true })).toMatchObject({
      data: [at('small')],
      notes: [expect.stringMatching(/^skipped large: .*64 MB/)],
    });
  });
});
