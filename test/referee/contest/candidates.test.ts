import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseItemName } from '../../../src/classroom/downloads/names.js';
import { type Candidates, findCandidates, findClass, shownNames } from '../../../src/referee/contest/candidates.js';
import { scratchFolder } from '../../support/scratch.js';
import { zipOf } from '../../support/zip.js';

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

function described({ candidates, passedOver }: Candidates) {
  const names = shownNames(candidates, []);
  const contentOf = (folder: string) => (fs.readdirSync(folder, { recursive: true }) as string[]).sort().join(' ');
  return {
    names,
    candidates,
    students: () =>
      Object.fromEntries(candidates.map(({ spec, problem }, at) => [names[at], problem ?? contentOf(spec)])),
    passedOver: Object.fromEntries(passedOver.map((item) => [path.basename(item.path), item.reason])),
  };
}

/** `results` is where a tournament of bots with the `known` names is. */
async function found(files: Files, specs: string[], known?: string[]) {
  const fixture = path.resolve(import.meta.dirname, '../../fixtures/tournament/shard-1/tournament.json');
  const bots = [...(known ?? []), 'x', 'y', 'z'].map((name) => ({ name, fingerprint: name }));
  const manifest = JSON.stringify({ ...JSON.parse(fs.readFileSync(fixture, 'utf8')), bots });
  const folder = scratchFolder({ ...files, ...(known && { 'results/tournament.json': manifest }) });
  const places = specs.map((spec) => (fs.existsSync(path.join(folder, spec)) ? path.join(folder, spec) : spec));
  return described(await findCandidates(places, path.join(folder, 'results')));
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
    const files = { 'a/ana.py': '', 'a/bo.py': '', 'b/ana.py': '', 'b/cy.py': '' };
    expect(await namesOf(files, ['a', 'b'])).toEqual(['a/ana', 'bo', 'b/ana', 'cy']);
  });

  it('loses nobody: what does not play is passed over with a reason', async () => {
    const folders = ['sara.h', 'karim.md', 'readme', 'target', 'x.class', 'Jose\u0301', '.ed', '__MACOSX'];
    const { names, passedOver } = await found(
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
    expect(passedOver).toEqual({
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
    const { candidates } = await findCandidates([folder]);
    expect(candidates.map(({ problem }) => problem?.split(': ')[1])).toEqual([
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
    ['a 2017 bundle', { 'AI/Fox.java': JAVA, 'Server/Main.java': JAVA }, false],
    ['an npm project', { 'package.json': '{}', 'src/bot.js': BOT, 'test/a.js': BOT, 'eslint.config.js': '' }, false],
    ['a folder with blastdeck.json', { 'blastdeck.json': '{}', 'a.py': BOT, 'b.py': BOT }, false],
    ['a bot with data', { 'fox.py': BOT, 'level_1_2_a.txt': '', 'level_2_3_a.txt': '' }, false],
    ['an archive and a report', { 'bot.zip': '', 'report.pdf': '' }, false],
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
    expect((await findClass(scratchFolder(files), {})) !== undefined).toBe(isClass);
  });

  it('check keeps to one bot where a usual name or --entry picks a program, unless it is told otherwise', async () => {
    const folder = scratchFolder({ 'bot.py': BOT, 'old.py': BOT, 'older.py': BOT });
    expect(await findClass(folder, {})).toBeUndefined();
    expect((await findClass(folder, { isClass: true }))?.candidates).toHaveLength(3);
    expect(await findClass(scratchFolder({ 'a.py': BOT, 'b.py': BOT }), { entry: 'b' })).toBeUndefined();
  });

  it("late work is read by the tournament's names", async () => {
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
    const { students, passedOver } = await found({ ...within('it', MOODLE), ...wrapped, ...zips }, [spec]);
    expect(students()).toEqual({
      'José Ruiz': 'bot.py',
      'Li Na (12)': `src ${path.join('src', 'Bot.java')}`,
      'Li Na (13)': 'Bot.java Node-1.java notes.md',
      'Participant 14': 'bot.zip',
      'Team 2-Omar Ali': 'no file was handed in, only online text',
    });
    expect(Object.values(passedOver)).toEqual(["it is a teacher's feedback", 'it is online text, not a program']);
  });

  it("Canvas's gives each student's newest files under their own names, and says who was late", async () => {
    const { students, candidates, passedOver } = await found({ 'it.zip': zipOf(CANVAS) }, ['it.zip']);
    expect(students()).toEqual({
      'anon Xy12z': 'my_1_2_bot.tar.gz',
      doejo: 'Bot.java',
      poeed: 'no file was handed in, only online text and a link',
      roeal: 'bot.py helper.py weights-3.txt',
    });
    expect(candidates[1].student).toEqual({ site: 'canvas', id: '21', name: 'doejo', late: true, itemId: '777' });
    expect(fs.readFileSync(path.join(candidates[1].spec, 'Bot.java'), 'utf8')).toBe(JAVA);
    expect(passedOver).toEqual({ 'doejo_21_501_Bot.java': 'doejo_LATE_21_777_Bot-1.java replaces it' });
  });

  it('takes a student who is in two from the later, and a file that the teacher added as a plain bot', async () => {
    const files = { ...within('a', CANVAS), 'a/zoe.py': BOT, 'b/roeal_22_900_new.py': BOT };
    const { names, candidates, passedOver } = await found(files, ['a', 'b']);
    expect(names).toEqual(['anon Xy12z', 'doejo', 'poeed', 'zoe', 'roeal']);
    expect(fs.readdirSync(candidates[4].spec)).toEqual(['new.py']);
    expect(passedOver.roeal).toMatch(/b.roeal replaces it$/);
  });

  it('keeps the names that release 1.0 gave, in a tournament that it began', async () => {
    const files = { 'it/doejo_21_501_bot.py': BOT, 'it/Li Na_12_assignsubmission_file_/bot.py': BOT };
    const known = ['Li_Na_12_assignsubmission_file_', 'doejo_21_501_bot'];
    expect(await namesOf(files, ['it'], known)).toEqual(known);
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
          specs.map((spec) => ({ spec, isSubmission: false })),
          [],
        );
        expect(new Set(names.map((name) => name.normalize('NFC'))).size).toBe(specs.length);
      },
    ),
  );
});
