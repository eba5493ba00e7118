import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readClassResults } from '../../src/classroom/grading/contestants.js';
import { findBots } from '../../src/classroom/submissions/find.js';
import { checkClass } from '../../src/contest/check-class.js';
import { connectedGroups } from '../../src/engine/contest/connections.js';
import { duelRequest } from '../../src/engine/contest/formats/duel.js';
import { startFormat } from '../../src/engine/contest/formats/index.js';
import { roundRobinRequest } from '../../src/engine/contest/formats/round-robin.js';
import { chooseEntry } from '../../src/referee/launch/choice/choose.js';
import { findSource } from '../../src/referee/launch/sources/source.js';
import { TournamentFolder } from '../../src/repository/tournaments/folder.js';
import { botNames } from '../../src/repository/tournaments/manifest.js';
import { moveOf, setVariable, shell } from '../referee/launch/support.js';
import { blastdeck, has } from '../support/command.js';
import { botFolder, FIXTURE, playTournament, rowsOf, SITTER, WANDERER } from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';
import { zipOf } from '../support/zip.js';

const SETTINGS = { maps: ['duel'], players: 2, turnLimit: 1, timeoutMs: 60_000, seed: 5, games: 2, out: 'out' };
const own = (name: string) => shell('MOVE UP', `# ${name}`);
const start = (bots: string[], more = {}) => playTournament({ ...SETTINGS, bots, ...more });
const amend = (bots: string[], more = {}) => playTournament({ bots, out: 'out', amend: true, ...more });
const entriesOf = ({ folder }) => Object.fromEntries(folder.standings().map(({ name, entry }) => [name, entry]));
const faultsOf = ({ folder }) =>
  folder.results().flatMap(({ seats }) => seats.flatMap(({ fault }) => fault?.detail ?? []));

function goTo(folder: string) {
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
}

function write(files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(name), { recursive: true });
    fs.writeFileSync(name, content, { mode: 0o755 });
  }
}

function classWith(handOut: string, names = ['ana', 'bo', 'cy']) {
  const files = names.flatMap((name) => [
    [`class/${name}/${handOut}`, SITTER],
    [`class/${name}/mine_${name}.sh`, own(name)],
  ]);
  goTo(botFolder(Object.fromEntries(files)));
}

describe('which program', () => {
  it('own work beats a hand-out with a usual name, and one who hands in nothing else is marked', async () => {
    classWith('bot.sh');
    write({ 'class/di/bot.sh': SITTER, 'class/ed/bot.sh': SITTER, 'class/ed/broken.js': 'console.log(">> STAY"' });
    const contest = await start(['class']);
    expect(entriesOf(contest)).toEqual({ ana: 'mine_ana.sh', bo: 'mine_bo.sh', cy: 'mine_cy.sh', di: 'bot.sh' });
    expect(
      rowsOf('out/standings.csv')
        .filter((row) => row.only_hand_out)
        .map(({ name }) => name),
    ).toEqual(['di']);
    expect(contest.folder.manifest.leftOut).toMatchObject([
      { name: 'ed', reason: expect.stringContaining('broken.js does not compile') },
    ]);
  });

  it('the hand-out with changed data is own work', async () => {
    const bot = shell('$(cat way.txt)');
    goTo(
      botFolder(
        Object.fromEntries(
          ['ana', 'bo', 'cy'].flatMap((name) => [
            [`class/${name}/bot.sh`, bot],
            [`class/${name}/way.txt`, name === 'cy' ? 'MOVE UP' : 'STAY'],
          ]),
        ),
      ),
    );
    expect((await start(['class'])).folder.manifest.bots.map(({ isHandOut }) => isHandOut)).toEqual([
      true,
      true,
      false,
    ]);
  });

  it('what was decided stands when one student is named alone, and the hand-out is remembered for new work', async () => {
    classWith('sample.sh');
    await start(['class']);
    expect((await amend(['class/ana'])).folder.manifest).toMatchObject({ amendments: [], leftOut: [] });
    write({ 'class/ana/mine_ana.sh': own('better'), 'zoe/sample.sh': SITTER, 'zoe/z.sh': own('zoe') });
    expect(entriesOf(await amend(['class/ana']))).toMatchObject({ ana: 'mine_ana.sh' });
    expect(entriesOf(await amend(['ZOE=zoe']))).toMatchObject({ ZOE: 'z.sh' });
  });

  it('--hand-out tells what a class is too small to show', async () => {
    classWith('bot.sh', ['ana']);
    write({ 'class/bo.sh': own('bo'), 'given/bot.sh': SITTER.replaceAll('\n', '\r\n') });
    expect(entriesOf(await start(['class'], { handOut: 'given' }))).toMatchObject({ ana: 'mine_ana.sh' });
  });

  it('an undecided submission waits, with its files, for a choice, which then holds for later versions', async () => {
    goTo(
      botFolder({
        'class/ana/a.sh': own('a'),
        'class/ana/b.sh': own('b'),
        'class/bo.sh': SITTER,
        'class/cy.sh': WANDERER,
      }),
    );
    const { manifest } = (await start(['class'], { choices: 'choices.csv' })).folder;
    expect(manifest.leftOut).toMatchObject([{ name: 'ana', candidates: ['a.sh', 'b.sh'] }]);
    expect(rowsOf('choices.csv')).toEqual([{ name: 'ana', entry: '', candidates: 'a.sh | b.sh' }]);
    fs.renameSync('class', 'elsewhere');
    write({ 'choices.csv': 'name;entry;note\r\nana;c;mine\r\nanna;b;\r\n' });
    const mistyped = await amend([], { choices: 'choices.csv' });
    expect(mistyped.folder.manifest.leftOut[0].reason).toContain('the choice "c" fits no program');
    expect(mistyped.notes).toEqual([expect.stringContaining('no submission is called anna')]);
    expect(fs.readFileSync('choices.csv', 'utf8')).toContain('ana;c;mine\r\n');
    write({ 'choices.csv': 'name,entry\nana,b\n' });
    expect(entriesOf(await amend([], { choices: 'choices.csv' }))).toMatchObject({ ana: 'b.sh' });
    write({ 'elsewhere/ana/main.sh': own('main') });
    expect(entriesOf(await amend(['elsewhere']))).toMatchObject({ ana: 'b.sh' });
  });

  it('the latest decision stands when the class is named again', async () => {
    classWith('sample.sh', ['bo', 'cy']);
    write({ 'class/ana/a.sh': own('a'), 'class/ana/b.sh': own('b'), 'choices.csv': 'name,entry\nana,a\n' });
    await start(['class'], { choices: 'choices.csv' });
    for (const entry of ['b', 'a']) {
      write({ 'choices.csv': `name,entry\nana,${entry}\n` });
      await amend([], { choices: 'choices.csv' });
    }
    expect(entriesOf(await amend(['class']))).toMatchObject({ ana: 'a.sh' });
  });

  it('a hand-out that was found out does not come back when the class is named again', async () => {
    classWith('bot.sh', ['ana']);
    write({ 'class/ana/other.sh': own('other'), 'class/bo.sh': own('bo'), 'class/cy.sh': own('cy'), 'bot.sh': SITTER });
    await start(['class']);
    await amend([], { handOut: 'bot.sh' });
    expect((await amend(['class'])).folder.manifest.leftOut).toMatchObject([
      { candidates: ['mine_ana.sh', 'other.sh'] },
    ]);
  });

  it('a new --entry holds for the stored submissions too', async () => {
    goTo(botFolder({ 'class/ana/main.sh': own('a'), 'class/ana/fox.sh': own('b'), 'class/bo.sh': SITTER }));
    await start(['class']);
    expect(entriesOf(await amend([], { entry: 'fox' }))).toEqual({ ana: 'fox.sh', bo: 'bo.sh' });
  });

  it('neither the hand-out nor an older bot is guessed where other work lies beside it', async () => {
    classWith('bot.sh');
    const quiet = (name: string) => `#!/bin/sh\n# ${name}\nsh ${name}\n`;
    const others = {
      zipped: { 'mine.zip': zipOf({ 'mine.sh': own('zipped') }) },
      kotlin: { 'Mine.kt': 'fun main() {}' },
      quiet: { 'a.sh': quiet('x'), 'b.sh': quiet('y') },
      moved: { 'old.js': 'console.log(">> STAY")', 'new.js': 'require("./say.js")()' },
    };
    for (const [name, files] of Object.entries(others))
      for (const [file, content] of Object.entries({ 'bot.sh': SITTER, ...files }))
        write({ [`class/${name}/${file}`]: content });
    write({ 'class/moved/say.js': 'module.exports = () => console.log(">> STAY")' });
    const { leftOut } = (await start(['class'])).folder.manifest;
    expect(Object.fromEntries(leftOut.map(({ name, candidates }) => [name, candidates]))).toEqual({
      zipped: ['bot.sh'],
      kotlin: ['bot.sh'],
      quiet: ['a.sh', 'b.sh', 'bot.sh'],
      moved: ['new.js', 'old.js'],
    });
  });

  it("the hand-out's source does not hide a student's compiled bot", async () => {
    const source = await findSource(botFolder({ 'bot.sh': SITTER, 'mine.jar': zipOf({ 'A.class': '' }) }));
    const options = { isSubmission: true, isHandOut: ([file]: readonly string[]) => file.endsWith('bot.sh') };
    const { entry } = await chooseEntry(source, options, async () => ({ outcome: 'answers' }));
    expect(path.basename(entry.file)).toBe('mine.jar');
  });

  it('check gives the candidates, says when --entry fits two, and lists identical work', async () => {
    goTo(
      botFolder({
        'class/ana/1/fox.sh': own('a'),
        'class/ana/2/fox.sh': own('b'),
        'class/bo.sh': SITTER,
        'class/cy.sh': SITTER,
      }),
    );
    const { bots, identical } = await checkClass((await findBots(['class'])).bots, {
      sandbox: false,
      entry: 'fox',
      timeoutMs: 60_000,
      jobs: 2,
    });
    expect(bots[0]).toMatchObject({
      candidates: ['1/fox.sh', '2/fox.sh'],
      checks: [{ detail: expect.stringContaining('--entry "fox" fits two programs') }],
    });
    expect(identical).toEqual([['bo', 'cy']]);
  });
});

describe('a snapshot', () => {
  it.each([
    ['an argument', 'b.sh w.txt', { 'b.sh': shell('$(cat $1)') }, 'w.txt'],
    [
      'an option from another folder',
      'in/b.sh --w=FULL/w.txt',
      { 'in/b.sh': shell('$(cat $(echo $1 | cut -c5-))') },
      'w.txt',
    ],
    ['a variable', 'W=data in/b.sh', { 'in/b.sh': shell('$(cat $W/*)') }, 'data/w.txt'],
    ['its code, beside it', 'in/b.sh', { 'in/b.sh': shell('$(cat $(dirname $0)/$w)', 'w="w.txt"') }, 'in/w.txt'],
    ['its code, in the current folder', 'in/b.sh', { 'in/b.sh': shell('$(cat .weights)') }, '.weights'],
    ['a hidden file', 'b', { 'b/b.sh': shell('$(cat .w*)') }, 'b/.weights'],
    ['a model among build output', 'b', { 'b/b.sh': shell('$(cat build/model)'), 'b/build/a.o': '' }, 'b/build/model'],
    ['a document that it reads', 'b', { 'b/b.sh': shell('$(cat book.md)') }, 'b/book.md'],
  ])(
    'has the data of %s, plays as the bot did, and is another bot when that changes',
    async (_, typed, files, data) => {
      goTo(botFolder({ ...files, [data]: 'MOVE UP', 'idle.sh': SITTER }));
      const bots = [`mine=${typed.replace('FULL', process.cwd())}`, 'idle.sh'];
      expect(faultsOf(await start(bots))).toEqual([]);
      write({ [data]: 'MOVE LEFT' });
      await expect(start(bots)).rejects.toThrow('the bot mine has changed');
      const out = path.resolve('out');
      goTo(scratchFolder());
      expect(await moveOf(path.join(out, 'bots/mine/1'))).toBe('MOVE UP');
      expect((await amend([], { out, games: 3 })).folder.played).toBe(3);
    },
  );

  it('never takes in the results, though its code or an argument has their name', async () => {
    goTo(botFolder({ 'a.sh': shell('STAY', 'why="out of reach"'), 'b.sh': SITTER }));
    await start(['a.sh', 'b.sh out']);
    for (const count of [120, 2001]) {
      write(Object.fromEntries(Array.from({ length: count }, (_, at) => [`out/notes/${at}.txt`, ''])));
      expect((await start(['a.sh', 'b.sh out'])).folder.played).toBe(2);
    }
  });

  it("with a link to what was not kept does not stop the class's games", async () => {
    classWith('sample.sh');
    write({ 'class/ana/venv/bin/python': '' });
    fs.symlinkSync('venv/bin', 'class/ana/tools');
    expect(Object.keys(entriesOf(await start(['class'])))).toContain('ana');
  });

  it("of a late student who is named alone has none of the teacher's files", async () => {
    classWith('sample.sh');
    await start(['class']);
    write({ 'zoe.sh': shell('STAY', 'cat .env marks/all.txt >&2'), '.env': 'TOKEN=1', 'marks/all.txt': 'ana 3' });
    await amend(['zoe.sh']);
    expect(fs.readdirSync('out/bots/zoe/1', { recursive: true })).not.toContain('.env');
    expect(fs.existsSync('out/bots/zoe/1/marks/all.txt')).toBe(false);
  });

  it('of an archive keeps hidden files and the model that it names', async () => {
    const files = { 'b.sh': shell('$(cat .way build/model)'), '.way': 'MOVE ', 'build/model': 'UP', 'build/a.o': '' };
    goTo(botFolder({ 'class/ana.zip': zipOf(files), 'class/bo.sh': SITTER }));
    await start(['class']);
    expect(await moveOf('out/bots/ana/1', { sandbox: false })).toBe('MOVE UP');
  });

  it('shares equal files, is not copied again, ignores feedback, and is closed to other users', async () => {
    classWith('sample.sh');
    await start(['class']);
    const inodes = () => ['ana', 'bo'].map((name) => fs.statSync(`out/bots/${name}/1/sample.sh`).ino);
    const before = inodes();
    write({ 'class/ana/feedback.md': 'Good.', 'class/di/sample.sh': SITTER });
    await amend(['class']);
    expect([...inodes(), fs.statSync('out/bots/di/1/sample.sh').ino]).toEqual([before[0], before[0], before[0]]);
    expect(fs.readdirSync('out/bots/ana')).toEqual(['1']);
    const open = ['.', ...fs.readdirSync('out')].filter((name) => fs.statSync(path.join('out', name)).mode & 0o077);
    expect(open).toEqual([]);
  });

  it('is not made of a command line, which still plays when the contest is amended from elsewhere', async () => {
    goTo(botFolder({ 'b.sh': shell('$(cat $1)'), 'w.txt': 'STAY' }));
    const bots = ['mine=sh b.sh w.txt', 'idle'];
    const [home, out] = [process.cwd(), path.resolve('out')];
    await start(bots);
    goTo(scratchFolder());
    expect(faultsOf(await amend([], { out, games: 3 }))).toEqual([]);
    write({ [path.join(home, 'w.txt')]: 'MOVE UP' });
    await expect(amend([], { out, games: 4 })).rejects.toThrow('mine (its files have changed or are gone)');
  });
});

describe('an amendment knows who is who', () => {
  const kindsOf = ({ folder }) =>
    Object.fromEntries(botNames(folder.manifest).map((name, bot) => [name, folder.manifest.bots[bot].origin.kind]));

  it('a student and a bundled bot of one name never replace each other', async () => {
    goTo(botFolder({ 'class/idle.sh': own('idle'), 'class/bo.sh': SITTER }));
    await start(['class', 'idle']);
    expect(kindsOf(await amend(['class']))).toEqual({ bo: 'snapshot', idle: 'bundled', 'idle.sh': 'snapshot' });
    await start(['class'], { out: 'other' });
    await amend(['idle'], { out: 'other' });
    expect(kindsOf(await amend(['class', 'idle'], { out: 'other' }))).toEqual({
      bo: 'snapshot',
      idle: 'snapshot',
      'idle-2': 'bundled',
    });
  });

  it('a name stays, whether or not a namesake comes with it', async () => {
    goTo(botFolder({ 'a/ana.sh': own('1'), 'a/bo.sh': own('2'), 'b/ana.sh': own('3'), 'b/cy.sh': own('4') }));
    const names = Object.keys(kindsOf(await start(['a', 'b'])));
    expect(Object.keys(kindsOf(await amend(['a'])))).toEqual(names);
    write({ 'a/bo/run.sh': own('5') });
    expect(Object.keys(kindsOf(await amend(['a'])))).toEqual([...names, 'a/bo']);
  });

  it("--class does not take one student's zipped folder for the class", async () => {
    classWith('sample.sh');
    await start(['class']);
    write({ 'fixed.zip': zipOf({ 'ana/run.sh': own('fixed') }) });
    expect(entriesOf(await amend(['fixed.zip'], { class: true }))).toMatchObject({ ana: 'run.sh' });
  });
});

describe('newer work wins', () => {
  const at = (name: string, id: number) => `${name}_${id}_assignsubmission_file/run.sh`;

  it('work that lost to a newer download does not come in later', async () => {
    const download = (ana: string) => zipOf({ [at('Ana', 1)]: own(ana), [at('Bo', 2)]: SITTER });
    goTo(botFolder({ 'all.zip': download('old'), 'all (1).zip': download('new') }));
    await start(['all (1).zip', 'all.zip']);
    expect(botNames((await amend(['all.zip'], { games: 3 })).folder.manifest)).toEqual(['Ana', 'Bo']);
  });

  it("goes by the dates in the download, not by those in a student's archive", async () => {
    const [first, second] = [`first/${at('Ana', 1)}`, `second/${at('Ana', 1)}.zip`];
    goTo(botFolder({ [first]: own('old'), [second]: zipOf({ 'new.sh': own('new') }) }));
    fs.utimesSync(first, new Date('2020-01-01'), new Date('2020-01-01'));
    expect(entriesOf(await start(['second', 'first', 'idle']))).toMatchObject({ Ana: 'new.sh' });
  });

  it('the first download again brings back neither an old bot nor a broken one, and aliases stay', async () => {
    goTo(
      botFolder({
        'first.zip': zipOf({ [at('Ana', 1)]: own('old'), [at('Bo', 2)]: 'no program', [at('Cy', 3)]: SITTER }),
        'second.zip': zipOf({ [at('Ana', 1)]: own('new'), [at('Bo', 2)]: own('fixed') }),
      }),
    );
    const first = (await start(['first.zip'])).folder.manifest;
    await amend(['second.zip']);
    const { manifest } = (await amend(['first.zip'], { games: 9 })).folder;
    expect([botNames(manifest), manifest.leftOut, manifest.passedOver.length]).toEqual([
      ['Ana (version 1)', 'Cy', 'Ana', 'Bo'],
      [],
      2,
    ]);
    const [ana, cy, bo] = [...first.bots, ...first.leftOut].map(({ alias }) => alias);
    expect([manifest.bots.map(({ alias }) => alias), new Set([ana, bo, cy, null]).size]).toEqual([
      [ana, cy, ana, bo],
      4,
    ]);
  });
});

it('an amendment connects all who can play, whoever came, changed or came back', () => {
  const step = fc.record({ added: fc.nat(3), toggled: fc.uniqueArray(fc.nat(12), { maxLength: 5 }) });
  fc.assert(
    fc.property(
      fc.integer({ min: 2, max: 4 }),
      fc.integer({ min: 1, max: 9 }),
      fc.array(step, { maxLength: 4 }),
      (players, games, steps) => {
        const field = {
          seed: 1,
          players,
          maps: 1,
          bots: Array.from({ length: 5 }, () => ({ name: '', replaced: false })),
        };
        let rules = roundRobinRequest(games).rulesFor(field);
        for (const { added, toggled } of steps) {
          const count = field.bots.length;
          field.bots = Array.from({ length: count + added }, (_, bot) => ({
            name: '',
            replaced: bot < count && field.bots[bot].replaced !== toggled.includes(bot),
          }));
          const available = [...field.bots.keys()].filter((bot) => !field.bots[bot].replaced);
          if (available.length < players) continue;
          const arrived = available.filter((bot) => bot >= count || toggled.includes(bot));
          rules = startFormat(rules, field).amend({ arrived, available, games: 0 });
          const sure = startFormat(rules, field).games.filter(({ bots }) =>
            bots.every((bot) => available.includes(bot)),
          );
          expect(connectedGroups(available, sure)).toHaveLength(1);
        }
      },
    ),
  );
});

describe('what release 1.1 stored', () => {
  function copyOfRelease() {
    const home = scratchFolder();
    fs.cpSync(path.join(FIXTURE, '../tournament-1.1.0'), home, { recursive: true });
    return home;
  }

  it('is converted from any folder, with its arguments, and the champion starts again', async () => {
    const home = copyOfRelease();
    const out = path.join(home, 'results');
    const stored = fs.readFileSync(path.join(out, 'tournament.json'));
    expect([new TournamentFolder(out).played, fs.readFileSync(path.join(out, 'tournament.json'))]).toEqual([4, stored]);
    const { folder, notes } = await playTournament({ bots: [], out, format: undefined });
    expect(notes[0]).toBe('This release has a new version of champion, which starts again.');
    expect(botNames(folder.manifest)).toEqual(['ana', 'bo', 'champion (version 1)', 'tuned', 'champion']);
    expect(fs.readdirSync(path.join(out, 'bots/tuned/1')).sort()).toEqual([
      '.blastdeck-snapshot.json',
      'tuned.sh',
      'w.txt',
    ]);
    expect([folder.manifest.bots.map(({ alias }) => alias !== null), faultsOf({ folder })]).toEqual([
      [true, true, false, false, false],
      [],
    ]);
  });

  it('says so when its bots are gone and the late ones can meet none of them', async () => {
    const home = copyOfRelease();
    goTo(home);
    fs.rmSync('class', { recursive: true });
    write({ 'late/di.sh': SITTER, 'late/ed.sh': WANDERER });
    expect((await amend(['late'], { out: 'plain' })).folder.unconnected()).toEqual(['di', 'ed']);
    expect((await blastdeck(['inspect', 'plain'], { cwd: home })).stdout).toContain(
      'No chain of games connects di, ed',
    );
    expect(() => readClassResults('plain')).toThrow('no chain of games connects di, ed');
  });

  it('keeps an open question open, and a student who was amended by name a student', async () => {
    goTo(copyOfRelease());
    const stored = JSON.parse(fs.readFileSync('plain/tournament.json', 'utf8'));
    const reason = 'class/cy: this is a folder with several programs that answer (a.sh, b.sh); name one with --entry';
    stored.leftOut.push({ name: 'cy', reason });
    stored.requests.unshift({ from: '..', bots: ['class/ana'], entry: null });
    const amendment = { time: '2026-01-01T00:00:00.000Z', added: [], changed: ['ana'], leftOut: [] };
    stored.batches.push({ amendment, lineups: [] });
    write({ 'plain/tournament.json': JSON.stringify(stored), 'choices.csv': 'name,entry\ncy,a.sh\n' });
    expect(readClassResults('plain').contestants.at(-1)).toMatchObject({ name: 'cy', isUndecided: true });
    const { folder, notes } = await amend([], { out: 'plain', choices: 'choices.csv' });
    expect(notes).toEqual([expect.stringContaining('The files of cy were not kept')]);
    expect(folder.manifest.bots[0]).toMatchObject({ name: 'ana', alias: expect.any(String) });
  });

  it('does not take broken work back for the bot that replaced it', async () => {
    goTo(scratchFolder());
    fs.cpSync(path.join(FIXTURE, '../tournament-1.1.0-fixed'), '.', { recursive: true });
    for (const name of ['first.zip', 'later.zip']) fs.utimesSync(name, 0, 0);
    expect(Object.keys(entriesOf(await amend(['first.zip'], { out: 'results' }))).sort()).toEqual(['Ana', 'Bo', 'Cy']);
  });

  it('does not go on with a duel against another champion', async () => {
    goTo(copyOfRelease());
    const duel = (games: number) => start(['tuned.sh w.txt', 'champion'], { out: 'duel', format: duelRequest(games) });
    expect((await duel(2)).folder.played).toBe(2);
    await expect(duel(4)).rejects.toThrow('champion (this release has another version of it)');
  });
});

it('a folder of version 3 plays on from its own bots', async () => {
  const out = scratchFolder();
  fs.cpSync(path.join(FIXTURE, '../tournament-version-3/results'), out, { recursive: true });
  const contest = await amend([], { out, games: 9 });
  expect([contest.folder.played, faultsOf(contest), contest.folder.manifest.leftOut]).toMatchObject([
    9,
    [],
    [{ candidates: ['a.sh', 'b.sh'] }],
  ]);
});

describe('with no flag', () => {
  const careless = shell('$TOKEN STAY', 'echo lost > ~/notes.txt; rm -f output/*; echo x > output/mine || exit 1');

  it.for([false, ...(has('bwrap') ? [undefined] : [])])(
    'a careless submission harms nothing, with sandbox %s, nor does its snapshot',
    async (sandbox) => {
      goTo(botFolder({ 'ana.sh': careless, 'bo.sh': SITTER, 'output/marks.txt': 'mine' }));
      const home = scratchFolder({ 'notes.txt': 'mine' });
      setVariable('HOME', home);
      setVariable('TOKEN', 'secret');
      const out = path.join(scratchFolder(), 'out');
      expect(faultsOf(await start(['.'], { sandbox, out }))).toEqual([]);
      expect(await moveOf(path.join(out, 'bots/ana/1'), { sandbox })).toBe('STAY');
      expect([fs.readFileSync(path.join(home, 'notes.txt'), 'utf8'), fs.readdirSync('output')]).toEqual([
        'mine',
        ['marks.txt'],
      ]);
    },
  );

  it('a class is refused where there is no sandbox, before anything is run or written', async () => {
    const cwd = botFolder({ 'class/ana.sh': SITTER, 'class/bo.sh': SITTER });
    for (const args of [
      ['check', 'class'],
      ['tournament', 'class', '--out', 'out'],
    ])
      expect(await blastdeck(args, { cwd, env: { PATH: '' } })).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining('--no-sandbox'),
      });
    expect(fs.readdirSync(cwd)).toEqual(['class']);
  });

  it('a table that somebody has edited is set aside, and one that nobody has is not', async () => {
    classWith('sample.sh');
    await start(['class']);
    await amend([], { games: 3 });
    const edited = `${fs.readFileSync('out/standings.csv', 'utf8')}my note\n`;
    write({ 'out/standings.csv': edited });
    expect((await amend([], { games: 4 })).afterword()[0]).toContain('kept as standings.earlier-1.csv');
    expect(fs.readdirSync('out').filter((name) => name.includes('earlier'))).toHaveLength(1);
    expect(fs.readFileSync('out/standings.earlier-1.csv', 'utf8')).toBe(edited);
  });
});
