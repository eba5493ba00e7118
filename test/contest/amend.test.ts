import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { Contest } from '../../src/contest/contest.js';
import { mergeShards } from '../../src/contest/merge.js';
import { duelRequest, duelScoreOf } from '../../src/engine/contest/formats/duel.js';
import { standingsOf } from '../../src/engine/contest/standings.js';
import { earlierVersionsOf } from '../../src/repository/files.js';
import { TournamentFolder } from '../../src/repository/tournaments/folder.js';
import { amendmentLines, botNames, ratedBots } from '../../src/repository/tournaments/manifest.js';
import { withVersions } from '../../src/repository/tournaments/versions.js';
import { botFolder, copyOfFixture, FIXTURE, playTournament, rowsOf, SITTER, WANDERER } from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';
import { zipOf } from '../support/zip.js';

const SETTINGS = { maps: ['generated'], players: 2, turnLimit: 2, timeoutMs: 60_000, seed: 5, games: 3 };

/** A folder with a class of three in it, and short ways to work there. */
function classroom(files = { 'class/ana': WANDERER, 'class/bo': WANDERER, 'class/cy': SITTER }) {
  const home = botFolder(files);
  const at = (name: string) => path.join(home, name);
  const planOf = (bots: string[], { out = 'out', ...more }) => ({ ...more, bots: bots.map(at), out: at(out) });
  return {
    at,
    write(name: string, text = SITTER) {
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      fs.writeFileSync(at(name), text, { mode: 0o755 });
    },
    read: (name: string) => fs.readFileSync(at(name), 'utf8'),
    start: (more = {}, bots = ['class']) => playTournament(planOf(bots, { ...SETTINGS, ...more })),
    amend: (bots: string[], more = {}) => playTournament(planOf(bots, { ...more, amend: true })),
    merge: async (...folders: string[]) => (await mergeShards(folders.map(at), at('merged'))).merged,
  };
}

function gamesByName({ folder }) {
  return Object.fromEntries(
    standingsOf(ratedBots(folder.manifest), folder.results()).map(({ name, games }) => [name, games]),
  );
}

function filesIn(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => !name.startsWith('.lock') && fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
}

function deleteRow(file: string, game: number) {
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(new RegExp(`^${game},.*\n`, 'm'), ''));
}

describe('late and changed bots', () => {
  it('a late bot gets as many games as the others had, and nothing is played again', async () => {
    const room = classroom();
    await room.start();
    const [rows, recordings] = [room.read('out/games.csv'), filesIn(room.at('out/recordings'))];
    room.write('class/di');
    await expect(room.start()).rejects.toThrow(/the bot di is new.*--amend/s);
    const amended = await room.amend(['class']);
    expect(gamesByName(amended).di).toBe(2);
    expect(room.read('out/games.csv').startsWith(rows)).toBe(true);
    expect(filesIn(room.at('out/recordings'))).toMatchObject(recordings);
    expect(amendmentLines(amended.folder.manifest)).toEqual([
      expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d UTC: added di; 2 more games$/),
    ]);

    const files = filesIn(room.at('out'));
    await room.amend(['class'], SETTINGS);
    await room.start();
    expect(filesIn(room.at('out'))).toEqual(files);
  });

  it('a changed bot starts again, its old games count for the others, and they are its own again if it comes back', async () => {
    const room = classroom();
    await room.start();
    room.write('class/ana');
    expect(gamesByName(await room.amend(['class']))).toEqual({ ana: 2, bo: 3, cy: 3 });
    expect(room.read('out/games.csv')).toContain('ana (version 1)');
    expect(rowsOf(room.at('out/standings.csv'))).toHaveLength(3);
    room.write('class/ana', WANDERER);
    const unchanged = (await room.amend(['class'])).folder;
    expect([botNames(unchanged.manifest).at(-1), unchanged.manifest.passedOver[0].reason]).toEqual([
      'ana',
      expect.stringContaining('earlier version'),
    ]);
    const { folder } = await room.amend(['class/ana']);
    expect([folder.played, botNames(folder.manifest)]).toEqual([5, ['ana', 'bo', 'cy', 'ana (version 2)']]);
  });

  it("an unfinished tournament drops the old version's games that were not played", async () => {
    const room = classroom();
    await room.start();
    for (const game of [1, 2, 3]) deleteRow(room.at('out/games.csv'), game);
    room.write('class/ana');
    const { folder } = await room.amend(['class']);
    expect([folder.played, folder.total, folder.isFinished]).toEqual([3, 3, true]);
  });

  it('a fixed bot leaves the list of those left out, and a broken one joins it', async () => {
    const room = classroom({
      'class/ana': SITTER,
      'class/bo': SITTER,
      'class/cy/run': SITTER,
      'class/di/notes.txt': '',
    });
    await room.start();
    fs.renameSync(room.at('class/cy/run'), room.at('class/di/run'));
    room.write('class/cy/notes.txt', '');
    const amended = await room.amend(['class']);
    expect(Object.keys(gamesByName(amended)).sort()).toEqual(['ana', 'bo', 'di']);
    expect(rowsOf(room.at('out/left-out.csv')).map(({ name }) => name)).toEqual(['cy']);
    expect(amended.folder.manifest.amendments).toMatchObject([{ added: ['di'], changed: [], leftOut: ['cy'] }]);
  });

  it('a bot that is not named again plays on from its snapshot, in a folder that was moved, with the class and the cache gone', async () => {
    const room = classroom();
    await room.start();
    fs.rmSync(room.at('class'), { recursive: true });
    fs.renameSync(room.at('out'), room.at('moved'));
    process.env.BLASTDECK_HOME = scratchFolder();
    room.write('di');
    room.write('ed');
    const { folder } = await room.amend(['di', 'ed'], { out: 'moved' });
    expect([folder.unconnected(), folder.results().flatMap(({ seats }) => seats.filter(({ fault }) => fault))]).toEqual(
      [[], []],
    );
    expect(
      new Set(
        folder
          .results()
          .slice(3)
          .flatMap(({ bots }) => bots),
      ).size,
    ).toBeGreaterThan(2);
  });

  it('a snapshot that was edited plays no more, until its bot is named again', async () => {
    const room = classroom({ 'class/ana': WANDERER, 'class/bo': SITTER });
    await room.start({ games: 2 });
    fs.rmSync(room.at('out/bots/ana/1/ana'));
    room.write('out/bots/ana/1/ana');
    deleteRow(room.at('out/games.csv'), 1);
    await expect(room.amend([])).rejects.toThrow(/not played yet.*ana.1 has been changed/);
    expect((await room.amend(['class'])).folder.manifest.amendments).toEqual([]);
    expect(room.read('out/bots/ana/1/ana')).toBe(WANDERER);
  });

  it('students are known by their ids, so a second one of the same name is another bot', async () => {
    const entry = (name: string, id: number) => `${name}_${id}_assignsubmission_file/run`;
    const room = classroom({ [`class/${entry('Ana Ng', 1)}`]: SITTER, [`class/${entry('Bo', 2)}`]: SITTER });
    await room.start({ games: 1 });
    room.write(`later/${entry('Ana Ng', 3)}`);
    room.write(`later/${entry('Bo Married', 2)}`);
    await room.amend(['later']);
    room.write(`last/${entry('Cy', 4)}`);
    room.write(`last/${entry('Cy', 5)}`);
    await room.amend(['last']);
    room.write(`very-last/${entry('Cy', 6)}`);
    const { manifest } = (await room.amend(['very-last'])).folder;
    expect(manifest.bots.map(({ name, student }) => `${name} ${student?.id}`)).toEqual([
      'Ana Ng 1',
      'Bo 2',
      'Ana Ng (3) 3',
      'Cy (4) 4',
      'Cy (5) 5',
      'Cy (6) 6',
    ]);
  });
});

describe('settings', () => {
  it('a larger --games is the new total, and a later bot gets as many as that gave each', async () => {
    const room = classroom();
    await room.start({ stall: 1 });
    expect(gamesByName(await room.amend([], { games: 6 }))).toEqual({ ana: 4, bo: 4, cy: 4 });
    room.write('di');
    expect(gamesByName(await room.amend(['di'])).di).toBe(4);
    expect(new Set(rowsOf(room.at('out/games.csv')).map(({ turns }) => turns))).toEqual(new Set(['1']));
    expect((await room.amend([], { games: 7 })).notes).toEqual([expect.stringContaining('there are 10 already')]);
  });

  it('other rules, fewer games, too many games and a folder with no tournament are refused', async () => {
    const room = classroom();
    await room.start();
    await expect(room.amend([], { turnLimit: 9, games: 2 })).rejects.toThrow(
      '--games was 3, not 2; --turns was 2, not 9',
    );
    await expect(room.amend([], { games: 100_001 })).rejects.toThrow('the limit is 100000');
    await expect(room.amend(['class'], { out: 'typo' })).rejects.toThrow('no such folder');
  });

  it('every game of a gauntlet has its bot, also after an amendment', async () => {
    const room = classroom();
    await expect(room.start({ gauntlet: 'anna' })).rejects.toThrow('Did you mean "ana"?');
    expect(gamesByName(await room.start({ gauntlet: 'ana', games: 4 }))).toEqual({ ana: 4, bo: 2, cy: 2 });
    room.write('class/di');
    expect(gamesByName(await room.amend(['class']))).toEqual({ ana: 6, bo: 2, cy: 2, di: 2 });
    room.write('class/ana');
    expect(gamesByName(await room.amend(['class']))).toEqual({ ana: 6, bo: 4, cy: 4, di: 4 });
  });

  it('a refusal for too few bots lists every failure', async () => {
    const room = classroom(
      Object.fromEntries(Array.from({ length: 8 }, (_, bot) => [`class/bot-${bot}/notes.txt`, ''])),
    );
    await expect(room.start()).rejects.toThrow(/(bot-\d.*){8}/s);
  });

  it('the note about --stall comes when most turns are quiet, and only without it', async () => {
    const room = classroom();
    expect((await room.start()).afterword()).toEqual([expect.stringMatching(/^6 of 6 turns.*--stall/)]);
    expect((await room.start({ stall: 2, out: 'other' })).afterword()).toEqual([]);
  });
});

describe('shards and appeals', () => {
  it('amended shards merge into the tables of one amended run, and so do shares of an amended copy', async () => {
    const room = classroom();
    const shards = [1, 2].map((index) => ({ shard: { index, count: 2 }, out: `shard-${index}` }));
    for (const more of [{}, ...shards]) await room.start(more);
    fs.cpSync(room.at('out'), room.at('copy'), { recursive: true });
    room.write('class/ana');
    room.write('class/di');
    await room.amend(['class']);
    await room.amend(['class'], { out: 'shard-1' });
    expect((await room.merge('shard-2', 'shard-1')).isFinished).toBe(false);
    await room.amend(['class'], { ...shards[1], out: 'copy' });
    await room.merge('copy');
    for (const table of ['games.csv', 'standings.csv'])
      expect(room.read(`merged/${table}`)).toBe(room.read(`out/${table}`));
    await room.amend([], { out: 'shard-2', games: 4 });
    await expect(room.merge('shard-1', 'shard-2')).rejects.toThrow('not of the same tournament');
  });

  it('a name is one bot whether its accent is one character or two', async () => {
    const [composed, decomposed] = ['Jos\u00e9', 'Jose\u0301'];
    const room = classroom({
      [`linux/${composed}`]: SITTER,
      'linux/Josh': SITTER,
      [`mac/${decomposed}`]: SITTER,
      'mac/Josh': SITTER,
    });
    await room.start({ shard: { index: 1, count: 2 }, out: '1' }, ['linux']);
    await room.start({ shard: { index: 2, count: 2 }, out: '2' }, ['mac']);
    expect(gamesByName({ folder: await room.merge('1', '2') })).toEqual({ [composed]: 3, Josh: 3 });
  });

  it('a game that is played again keeps each earlier recording, through a merge too', async () => {
    const room = classroom();
    await room.start();
    const earlier: string[] = [];
    for (const _ of [1, 2]) {
      earlier.push(room.read('out/recordings/game-000002.jsonl'));
      deleteRow(room.at('out/games.csv'), 2);
      expect((await room.start()).notes).toEqual([expect.stringContaining('Game 2 is played again')]);
    }
    expect(
      earlierVersionsOf((await room.merge('out')).recordingOf(2)).map((file) => fs.readFileSync(file, 'utf8')),
    ).toEqual(earlier);
  });

  it("release 1.0's shard merges with today's, and can be amended", async () => {
    const home = copyOfFixture();
    const at = (name: string) => path.join(home, name);
    const settings = { maps: [at('map.txt'), 'generated'], players: 2, turnLimit: 15, games: 8 };
    await playTournament({ ...settings, bots: [at('class')], shard: { index: 2, count: 2 }, out: at('today') });
    const { merged, shards } = await mergeShards([at('shard-1'), at('today')], at('all'));
    expect([merged.played, merged.isFinished]).toEqual([8, true]);
    const { folder } = await playTournament({ bots: ['idle'], amend: true, out: at('shard-1') });
    expect([folder.format.mostGames, folder.played, folder.results().slice(0, 4)]).toEqual([
      14,
      7,
      shards[0].results(),
    ]);
  });
});

it('a submission that release 1.0 excluded and that plays today joins only by an amendment', async () => {
  const home = copyOfFixture();
  const at = (name: string) => path.join(home, name);
  fs.writeFileSync(at('class/di.zip'), zipOf({ 'di.mjs': fs.readFileSync(at('class/ana.mjs'), 'utf8') }));
  const settings = { maps: [at('map.txt'), 'generated'], players: 2, turnLimit: 15, games: 8 };
  const plan = { ...settings, bots: [at('class')], shard: { index: 1, count: 2 }, out: at('shard-1') };
  await expect(playTournament(plan)).rejects.toThrow(/the bot di is new.*--amend/s);
  const { manifest } = (await playTournament({ ...plan, amend: true })).folder;
  expect([botNames(manifest), manifest.leftOut]).toEqual([['ana', 'bo', 'cy', 'di'], []]);
});

it.for(['the same command', 'the home screen'])(
  "where today's rules take another program than 1.0 played, %s starts that bot again",
  async (way) => {
    const home = scratchFolder();
    fs.cpSync(path.join(FIXTURE, '../tournament-other-pick'), home, { recursive: true });
    const [bots, out] = [[path.join(home, 'class')], path.join(home, 'results')];
    const plan = { bots, out, maps: ['small'], games: 2, turnLimit: 2, timeoutMs: 30_000 };
    const { folder, notes } = await playTournament(
      way === 'the same command' ? plan : { bots: [], out, format: undefined },
    );
    expect(notes[0]).toBe('student-1 starts again: its program is now taken to be fox.sh.');
    expect(folder.manifest.bots.map(({ entry }) => entry)).toEqual(['main.sh', 'student-2', 'fox.sh']);
    expect(folder.results().map(({ seats }) => seats.some(({ fault }) => fault))).toEqual([true, true, false, false]);
  },
);

it('a kill before any write of an amendment, or in the middle of one, loses nothing', async () => {
  const room = classroom();
  await room.start();
  const original = filesIn(room.at('out/recordings'));
  room.write('class/ana');
  const states = new Map<string, Record<string, string>>();
  const keep = (files: Record<string, string>) => states.set(JSON.stringify(files), files);
  const spies = (['writeFileSync', 'appendFileSync', 'renameSync', 'unlinkSync', 'copyFileSync'] as const).map(
    (name) => {
      const real = fs[name];
      return vi.spyOn(fs, name).mockImplementation((...args) => {
        const files = filesIn(room.at('out'));
        keep(files);
        if (name === 'appendFileSync') keep({ ...files, 'games.csv': files['games.csv'] + args[1].slice(0, -9) });
        return real(...args);
      });
    },
  );
  await room.amend(['class']).finally(() => {
    for (const spy of spies) spy.mockRestore();
  });
  expect(states.size).toBeGreaterThan(15);
  for (const [index, files] of [...states.values()].entries()) {
    for (const [name, content] of Object.entries(files)) room.write(`${index}/${name}`, content);
    expect(new TournamentFolder(room.at(`${index}`)).played).toBeGreaterThanOrEqual(3);
    const { folder } = await room.amend(['class'], { out: `${index}` });
    expect(folder.manifest.amendments).toHaveLength(1);
    expect(filesIn(room.at(`${index}/recordings`))).toMatchObject(original);
    for (const table of ['games.csv', 'standings.csv'])
      expect(room.read(`${index}/${table}`)).toBe(room.read(`out/${table}`));
    expect(fs.readdirSync(folder.path).sort()).toEqual([
      '.tables',
      'bots',
      'games.csv',
      'recordings',
      'standings.csv',
      'tournament.json',
    ]);
    expect(filesIn(room.at(`${index}/bots`))).toEqual(filesIn(room.at('out/bots')));
  }
});

it('a duel resumes, goes on with a larger --games, and refuses other bots', async () => {
  const room = classroom();
  const plan = {
    ...SETTINGS,
    players: undefined,
    bots: [room.at('class/ana'), room.at('class/cy')],
    out: room.at('out'),
    games: 4,
  };
  const prepareDuel = ({ games, ...more }) => Contest.prepare({ ...more, format: duelRequest(games) });
  const stop = new AbortController();
  await (await prepareDuel({ ...plan, jobs: 1 })).play(() => stop.abort(), stop.signal);
  const stopped = new TournamentFolder(plan.out);
  expect([stopped.played, stopped.verdictLines().at(-1)]).toEqual([1, 'The duel is not finished.']);
  expect(duelScoreOf((await room.amend([])).folder.format)).toMatchObject({ games: 4, end: 'limit' });
  for (const out of ['out', 'whole'])
    await (await prepareDuel({ ...plan, games: 6, out: room.at(out) })).play(() => {});
  expect([rowsOf(room.at('out/games.csv')).length, room.read('out/games.csv')]).toEqual([
    6,
    room.read('whole/games.csv'),
  ]);
  await expect(prepareDuel({ ...plan, games: 6, bots: plan.bots.toReversed() })).rejects.toThrow(
    'the order of the bots was ana, cy',
  );
  await expect(playTournament(plan)).rejects.toThrow('it holds a duel');
  await expect(room.amend(['class/bo'])).rejects.toThrow('only a tournament can be amended');
});

it("a bot's kept versions stay ranked, with their dates and arguments, and each new one meets them", async () => {
  const room = classroom({ mine: WANDERER, rival: SITTER });
  const standingsAfter = async (bots: string[], more = {}) => {
    const { folder } = await playTournament({ ...more, bots, out: room.at('out'), amend: true });
    return Object.fromEntries(withVersions(folder.standings(), folder.manifest).map((one) => [one.name, one]));
  };
  await room.start({ games: 4 }, ['mine', 'rival']);
  const second = await standingsAfter([`LEVEL=2 ${room.at('mine')} fast`], { keepVersions: true });
  expect(second).toMatchObject({
    'mine@1': { version: 1, games: 6, program: undefined, date: expect.stringMatching(/^\d{4}-/) },
    mine: { version: 2, games: 4, program: 'LEVEL=2 mine fast' },
    rival: { games: 6 },
  });
  // From now on they are kept without the flag, and one that comes back is no new version.
  room.write('mine', SITTER);
  expect(Object.keys(await standingsAfter([room.at('mine')])).sort()).toEqual(['mine', 'mine@1', 'mine@2', 'rival']);
  room.write('mine', WANDERER);
  expect(Object.keys(await standingsAfter([room.at('mine')])).sort()).toEqual(['mine', 'mine@2', 'mine@3', 'rival']);
});
