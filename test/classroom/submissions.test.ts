import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseItemName } from '../../src/classroom/downloads/names.js';
import { findBots, mayBeClass } from '../../src/classroom/submissions/find.js';
import type { NamedBots } from '../../src/classroom/submissions/named-bot.js';
import { shownNames } from '../../src/classroom/submissions/names.js';
import { receive } from '../../src/contest/import/import.js';
import { EMPTY_ROSTER } from '../../src/contest/roster.js';
import { scratchFolder } from '../support/scratch.js';
import { zipOf } from '../support/zip.js';

type Files = Record<string, string | Buffer>;

const BOT = 'print(">> STAY")';
const JAVA = 'class X { static void main() { print(">> STAY"); } }';
const CLASS = {
  'class/ana/main.py': BOT,
  'class/ana/test.py': '',
  'class/bo/Bot.js': BOT,
  'class/cy.py': BOT,
  'class/cy.js': BOT,
};
const within = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

function described({ bots, skipped }: NamedBots) {
  const names = shownNames(bots, []);
  const contentOf = (folder: string) => (fs.readdirSync(folder, { recursive: true }) as string[]).sort().join(' ');
  return {
    names,
    bots,
    students: () => Object.fromEntries(bots.map(({ spec, problem }, at) => [names[at], problem ?? contentOf(spec)])),
    skipped: Object.fromEntries(skipped.map((item) => [path.basename(item.path), item.reason])),
  };
}

/** `known` are the names of the submissions that the tournament has already. */
async function found(files: Files, specs: string[], known?: string[]) {
  const folder = scratchFolder(files);
  const places = specs.map((spec) => (fs.existsSync(path.join(folder, spec)) ? path.join(folder, spec) : spec));
  const isClass = !known && places.length === 1 && mayBeClass(places[0]);
  return described(
    await findBots(places, { isClass, known: known && { bots: new Set(known), submissions: new Set(known) } }),
  );
}
const namesOf = async (...args: Parameters<typeof found>) => (await found(...args)).names;

describe('a plain class', () => {
  it('gives a bot for each file and subfolder, zipped or not, with or without other bots', async () => {
    const files = { ...CLASS, 'class.zip': zipOf(CLASS) };
    for (const spec of ['class', 'class.zip']) {
      expect(await namesOf(files, [spec])).toEqual(['ana', 'bo', 'cy.js', 'cy.py']);
      expect(await namesOf(files, [spec, 'greedy'])).toEqual(['ana', 'bo', 'cy.js', 'cy.py', 'greedy']);
    }
  });

  it('named one by one, as a shell pattern does, is a bot each, even a broken archive', async () => {
    const files = { ...CLASS, 'class/di.tar.gz': 'broken', 'class/ed.zip': zipOf({ 'ed/a.py': BOT, 'ed/b.py': '' }) };
    const specs = ['ana', 'bo', 'cy.py', 'di.tar.gz', 'ed.zip'].map((name) => `class/${name}`);
    expect(await namesOf(files, specs)).toEqual(['ana', 'bo', 'cy', 'di', 'ed']);
    await expect(found(files, ['class/di.tar.gz', 'greedy', 'random'])).rejects.toThrow('cannot be unpacked');
  });

  it('keeps the packages that a student zipped', async () => {
    const { students } = await found({ 'it.zip': zipOf({ 'a/a.js': BOT, 'a/node_modules/x': '', 'b/b.js': BOT }) }, [
      'it.zip',
    ]);
    expect(students().a).toContain(path.join('node_modules', 'x'));
  });

  it('can meet another, and bots of the same name are told apart by their folders', async () => {
    const files = { 'a/ana.py': BOT, 'a/bo.py': BOT, 'b/ana.py': BOT, 'b/cy.py': BOT };
    expect(await namesOf(files, ['a', 'b'])).toEqual(['a/ana', 'bo', 'b/ana', 'cy']);
  });

  it('loses nobody: what does not play is skipped with a reason', async () => {
    const folders = ['sara.h', 'karim.md', 'readme', 'target', 'x.class', 'Jose\u0301', '.ed', '__MACOSX'];
    const { names, skipped } = await found(
      within('class', {
        ...Object.fromEntries(folders.map((name) => [`${name}/bot.py`, BOT])),
        'Ana.java': 'class Ana { Node n; static void main() {} }',
        'Node.java': 'class Node {}',
        'Ana.class': '',
        'Ana$1.class': '',
        'license.py': BOT,
        'marks.csv': '',
      }),
      ['class'],
    );
    expect(names).toEqual(['Ana', 'José', 'karim.md', 'license', 'readme', 'sara.h', 'target', 'x.class']);
    expect(skipped).toEqual({
      '.ed': 'it is hidden',
      __MACOSX: 'a tool left it there',
      'Node.java': 'it is part of Ana.java',
      'Ana.class': 'its source is taken instead',
      'Ana$1.class': 'it is a class with no main method',
      'marks.csv': 'it is not a program',
    });
  });

  it.skipIf(process.platform !== 'linux')('lists a broken link, and a name that is not UTF-8', async () => {
    const folder = scratchFolder();
    fs.symlinkSync('nowhere', path.join(folder, 'ana.py'));
    fs.writeFileSync(Buffer.from(`${folder}/jos\xe9.py`, 'latin1'), BOT);
    const { bots } = await findBots([folder], { isClass: true });
    expect(bots.map(({ problem }) => problem?.split(': ')[1])).toEqual([
      'it is a link to nothing',
      'its name is not UTF-8; rename it',
    ]);
  });

  it('is not taken for a download because its names hold numbers', async () => {
    const files = { 'class/ana_2024_05_bot.py': BOT, 'class/bo_2024_05_bot.py': BOT };
    expect(await namesOf(files, ['class'])).toEqual(['ana_2024_05_bot', 'bo_2024_05_bot']);
  });
});

describe('one bot or a class?', () => {
  it.for([
    ['a flat class with a main.py', Object.fromEntries(['main', ...'abcdef'].map((name) => [`${name}.py`, BOT])), true],
    ['students whose names a project could have', { 'Observer/a.py': BOT, 'lib/b.py': BOT }, true],
    ['an npm project', { 'package.json': '{}', 'src/bot.js': BOT, 'test/a.js': BOT, 'eslint.config.js': '' }, false],
    ['a folder with blastdeck.json', { 'blastdeck.json': '{}', 'a.py': BOT, 'b.py': BOT }, false],
    ['a bot with data', { 'fox.py': BOT, 'level_1_2_a.txt': '', 'level_2_3_a.txt': '' }, false],
    ['a bot and its kit', { 'fox.py': `import kit\n${BOT}`, 'kit.py': BOT }, false],
    ['an archive and a report', { 'bot.zip': '', 'report.pdf': '' }, false],
    ['jars', { 'ana.jar': '', 'bo/Bot.jar': '' }, true],
    ['a bot and its libraries', { 'Fox.java': JAVA, 'gson.jar': '', 'lib/junit.jar': '' }, false],
    ['archives', { 'ana.zip': '', 'bo.7z': '' }, true],
    ['folders', { 'ana/main.py': BOT, 'bo/Bot.java': JAVA }, true],
    ['files beside a package.json', { 'package.json': '{}', 'ana.js': BOT, 'bo.js': BOT }, true],
    [
      'projects',
      {
        'ana/Cargo.toml': '',
        'ana/src/main.rs': `fn main() { ${BOT} }`,
        'bo/blastdeck.json': '{"run": "./b"}',
        'bo/b.py': BOT,
      },
      true,
    ],
    ['many folders beside a bot.py', { 'bot.py': BOT, 'a/a.py': BOT, 'b/b.py': BOT, 'c/c.py': BOT, 'd.zip': '' }, true],
    ['a download of one', { 'Ana_1_assignsubmission_file/bot.py': BOT }, true],
  ] as const)('%s', async ([, files, isClass]) => {
    expect((await namesOf(within('it', files), ['it', 'greedy']))[0] !== 'it').toBe(isClass);
    expect((await namesOf({ 'it.zip': zipOf(files) }, ['it.zip', 'greedy']))[0] !== 'it').toBe(isClass);
    expect((await findBots([scratchFolder(files)])).bots[0].isInClass).toBe(isClass);
  });

  it('a usual name among a few bots is refused, unless something else tells', async () => {
    const [folder, other] = [1, 2].map(() => scratchFolder({ 'bot.py': BOT, 'old.py': BOT, 'older.py': BOT }));
    await expect(findBots([folder, 'greedy'])).rejects.toThrow(/--class.*NAME=/);
    const countOf = async (...args: Parameters<typeof findBots>) => (await findBots(...args)).bots.length;
    expect([
      await countOf([folder], { isClass: true }),
      await countOf([folder], { entry: 'old' }),
      await countOf([folder, other]),
    ]).toEqual([3, 1, 2]);
  });

  it('a class is never taken for one bot because of a folder around it, or of --entry', async () => {
    const files = Object.fromEntries([...'abcd'].map((name) => [`${name}/fox.py`, BOT]));
    await expect(findBots([scratchFolder(within('all', files))])).rejects.toThrow(/Name .*all if it is a class/);
    await expect(findBots([scratchFolder({ ...files, 'fox.py': BOT })], { entry: 'fox' })).rejects.toThrow('--class');
  });

  it("late work is read by the tournament's names", async () => {
    expect(await namesOf({ 'zoe/main.py': BOT }, ['zoe'], ['main', 'ana'])).toEqual(['zoe']);
    expect(await namesOf(CLASS, ['class/ana'], ['ana'])).toEqual(['ana']);
    expect(await namesOf({ 'later/ana.py': BOT }, ['later', 'greedy'], ['ana'])).toEqual(['ana', 'greedy']);
    for (const name of ['zoe.py', 'zoe/bot.py', 'later/zoe.py', 'later/zoe/bot.py'])
      expect(await namesOf({ 'later.zip': zipOf({ [name]: BOT }) }, ['later.zip', 'greedy'], [])).toEqual([
        'zoe',
        'greedy',
      ]);
    expect(await namesOf({ 'fixed.zip': zipOf({ 'ana/bot.py': BOT }) }, ['fixed.zip'], ['ana'])).toEqual(['ana']);
    expect(await namesOf({ 'zoe.zip': zipOf({ 'Bot.java': JAVA }) }, ['zoe.zip'], [])).toEqual(['zoe']);
  });
});

describe('a download', () => {
  const MOODLE = {
    'Jose\u0301 Ruiz_11_assignsubmission_file/bot.py': BOT,
    'Jose\u0301 Ruiz_11_assignsubmission_onlinetext/onlinetext.html': '',
    'Li Na_12_assignsubmission_file_/src/Bot.java': JAVA,
    'Li Na_13_assignsubmission_file_Bot.java': JAVA,
    'Li Na_13_assignsubmission_file_Node-1.java': '',
    'Li Na_13_assignsubmission_file_notes.md': '',
    'Li Na_13_assignfeedback_file_marks.pdf': '',
    'Participant_14_assignsubmission_file_/bot.zip': '',
    'Team 2-Omar Ali_15_assignsubmission_onlinetext_onlinetext.html': '',
  };
  const CANVAS = {
    'doejo_21_501_Bot.java': 'old',
    'doejo_LATE_21_777_Bot-1.java': JAVA,
    'roeal_22_502_bot-2.py': `${BOT}; import helper; open("weights-3.txt")`,
    'roeal_22_503_helper-2.py': '',
    'roeal_22_504_weights-3.txt': '',
    'anon_Xy12z_505_my_1_2_bot.tar-1.gz': '',
    'poeed_23_text.html': '',
    'poeed_LATE_23_link.html': '',
  };

  it.for(['it', 'it.zip', 'wrapped', 'wrapped.zip'])("Moodle's %s gives a bot for each student", async (spec) => {
    const wrapped = within('wrapped/CS1-Bots-7', MOODLE);
    const zips = { 'it.zip': zipOf(MOODLE), 'wrapped.zip': zipOf(within('CS1-Bots-7', MOODLE)) };
    const { students, skipped } = await found({ ...within('it', MOODLE), ...wrapped, ...zips }, [spec]);
    expect(students()).toEqual({
      'José Ruiz': 'bot.py',
      'Li Na (12)': `src ${path.join('src', 'Bot.java')}`,
      'Li Na (13)': 'Bot.java Node-1.java notes.md',
      'Participant 14': 'bot.zip',
      'Team 2-Omar Ali': 'no file was handed in, only online text',
    });
    expect(Object.values(skipped)).toEqual(["it is a teacher's feedback", 'it is online text, not a program']);
  });

  it("Canvas's gives each student's newest files under their own names, and says who was late", async () => {
    const { students, bots, skipped } = await found({ 'it.zip': zipOf(CANVAS) }, ['it.zip']);
    expect(students()).toEqual({
      'anon Xy12z': 'my_1_2_bot.tar.gz',
      doejo: 'Bot.java',
      poeed: 'no file was handed in, only online text and a link',
      roeal: 'bot.py helper.py weights-3.txt',
    });
    expect(bots[1].student).toEqual({ site: 'canvas', id: '21', name: 'doejo', late: true, itemId: '777' });
    expect(fs.readFileSync(path.join(bots[1].spec, 'Bot.java'), 'utf8')).toBe(JAVA);
    expect(skipped).toEqual({ 'doejo_21_501_Bot.java': 'doejo_LATE_21_777_Bot-1.java replaces it' });
  });

  it.for([
    ['the later upload', ['b/roeal_22_900_new.py', 'a/roeal_22_502_old.py'], 0],
    ['the later files', ['b/Al_1_assignsubmission_file/new.py', 'a/Al_1_assignsubmission_file/old.py'], 3600],
    ["the browser's number", ['it (1)/Al_1_assignsubmission_file/new.py', 'it/Al_1_assignsubmission_file/old.py'], 0],
    ['the one named later', ['a/Al_1_assignsubmission_file/old.py', 'b/Al_1_assignsubmission_file/new.py'], 0],
  ] as const)('takes a student who is in two by %s', async ([, names, age]) => {
    const folder = scratchFolder(Object.fromEntries(names.map((name) => [name, BOT])));
    fs.utimesSync(path.join(folder, names[1]), Date.now() / 1000, Date.now() / 1000 - age);
    const { bots } = await findBots(names.map((name) => path.join(folder, name.split('/')[0])));
    const { arrivals, passedOver } = await receive(bots, EMPTY_ROSTER, { sandbox: false });
    expect(arrivals.map(({ work }) => [...work.gathered.files.files.keys()])).toEqual([['new.py']]);
    expect(passedOver).toMatchObject([{ reason: expect.stringMatching(/replaces it$/) }]);
  });

  it('takes a file that the teacher added as a plain bot', async () => {
    expect(await namesOf({ ...within('a', CANVAS), 'a/zoe.py': BOT }, ['a'])).toContain('zoe');
  });

  it('gives back the id and the file name, whatever the student called the file', () => {
    const fileName = fc.string({ unit: fc.constantFrom('_', '1', 'a', 'B', '.', ' ', '_LATE_', '\n'), minLength: 1 });
    fc.assert(
      fc.property(
        fc.nat(),
        fileName,
        fc.constantFrom('doe-jo_LATE_#_7_', 'Jo_Doe 2_#_assignsubmission_file_'),
        (id, ownName, form) => {
          const item = parseItemName(form.replace('#', `${id}`) + ownName);
          expect(item).toMatchObject({ ownName, student: { id: `${id}` } });
        },
      ),
    );
  });
});

it('names are always distinct', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom('idle', 'a=idle', 'a-2=idle', 'idle-2=greedy', 'é=idle', 'e\u0301=idle')),
      (specs) => {
        const names = shownNames(
          specs.map((spec) => ({ spec, isInClass: false })),
          [],
        );
        expect(new Set(names.map((name) => name.normalize('NFC'))).size).toBe(specs.length);
      },
    ),
  );
});
