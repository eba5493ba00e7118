import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Match } from '../../src/engine/bomber/match.js';
import { formatTranscript } from '../../src/engine/bomber/transcript.js';
import { exportMatch } from '../../src/export/export-match.js';
import { exportSite } from '../../src/export/export-site.js';
import { exportClass, exportStudent, pageNamesFor } from '../../src/export/export-students.js';
import { packMatch } from '../../src/export/pack.js';
import { unpackMatch } from '../../src/export/page/unpack.js';
import { readMap } from '../../src/repository/maps.js';
import { openMatchFile } from '../../src/repository/recordings/reader.js';
import { TournamentFolder } from '../../src/repository/tournaments/folder.js';
import { randomMatch, seeds } from '../support/bomber.js';
import { blastdeck } from '../support/command.js';
import { botFolder, CRASHER, copyOfFixture, jsonOf, QUICK, SITTER } from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';
import { dataOf, filesIn, playedClass, SITE_IDS, sampleRecording } from './samples.js';

describe('the page of a match', () => {
  it('plays the same match', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const played = randomMatch(seed);
        const { packed } = packMatch(played, played.shownNames, {});
        const { match } = unpackMatch(JSON.parse(JSON.stringify(packed)));
        expect([match.timeline, match.end, match.shownNames]).toEqual([played.timeline, played.end, played.shownNames]);
      }),
    );
  });

  it('is under 200 kB for four players and 1000 turns', () => {
    const match = new Match({ map: readMap('classic'), names: [...'abcd'], seed: 1, turnLimit: 1000, firstTurn: 0 });
    while (!match.finished) match.add({ moves: [0, 0, 0, 0], times: [999, 999, 999, 999], faults: [] });
    const out = path.join(scratchFolder(), 'game.html');
    exportMatch(match, undefined, { out });
    expect(fs.statSync(out).size).toBeLessThan(200_000);
  });

  it('has no logs with --no-logs, no names with --anonymous, and never a hash', () => {
    const file = openMatchFile(sampleRecording(() => [{ seat: 2, kind: 'stdout', text: 'I fear Second Bot' }]));
    const out = path.join(scratchFolder(), 'game.html');
    const textWith = (options) => exportMatch(file.read(), file, { out, ...options }) && fs.readFileSync(out, 'utf8');
    expect(textWith({})).toContain('I fear Second Bot');
    expect(textWith({})).not.toContain('secret-hash');
    expect(textWith({ logs: false })).not.toContain('I fear');
    expect(textWith({ anonymous: true })).toContain('I fear ‹Bot 1›');
    expect(textWith({ anonymous: true })).not.toMatch(/Second Bot|third|onerror=alert/);
  });

  it('cuts only the oldest lines of the bot that floods, and counts them', () => {
    const file = openMatchFile(
      sampleRecording((turn) => [0, 0, 0, 1].map((seat) => ({ seat, kind: 'stdout', text: `${turn}`.padEnd(80) }))),
    );
    const packWith = (bytes: number) =>
      packMatch(file.read(), [...'abc'], {
        logs: { seats: [0, 1], read: () => file.logs(), clean: (text) => text.trim(), megabytes: bytes / 2 ** 20 },
      });
    expect([packWith(12_000).cut, packWith(11_999).cut]).toEqual([0, 1]);
    const { log } = packWith(6000).packed;
    expect(log.filter(([, seat]) => seat === 1)).toHaveLength(30);
    expect(log.filter(([, seat]) => seat === 0).slice(0, 2)).toEqual([
      [0, 0, 'dropped', '... 60 lines dropped ...'],
      [20, 0, 'stdout', '20'],
    ]);
  });

  it('replaces no file but an export, and names what is wrong', async () => {
    const recording = sampleRecording();
    const before = fs.readFileSync(recording, 'utf8');
    const { exitCode, stderr } = await blastdeck(['export', recording, '--out', recording]);
    expect([exitCode, fs.readFileSync(recording, 'utf8')]).toEqual([2, before]);
    expect(stderr).toContain('it is not an earlier export');
  });
});

it('a name cannot choose where its page goes', () => {
  expect(pageNamesFor(['../x', 'X', 'CON', 'José L.', '...'])).toEqual([
    'x.html',
    'X-2.html',
    'CON-2.html',
    'José-L.html',
    'bot.html',
  ]);
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'binary', maxLength: 300, size: 'max' })), (names) => {
      const files = pageNamesFor([...names, ...names]);
      expect(new Set(files.map((file) => file.toUpperCase())).size).toBe(files.length);
      expect(files.filter((file) => !/^[^./\\:\0]+\.html$/.test(file) || Buffer.byteLength(file) > 255)).toEqual([]);
    }),
  );
});

it("a class's exports hold nothing private, and tell each student what to do", async () => {
  const { cwd } = await playedClass();
  const folder = new TournamentFolder(path.join(cwd, 'results'));
  const [site, pages] = [scratchFolder(), scratchFolder()];
  const found = (place: string, pattern: RegExp) =>
    Object.entries(filesIn(place))
      .join()
      .match(new RegExp(`.{0,30}(${pattern.source}).{0,30}`))?.[0];
  const idsAndPaths = new RegExp([...SITE_IDS, cwd, 'download/', 'assignsubmission', '/tmp/'].join('|'));

  const works = [...folder.manifest.bots, ...folder.manifest.leftOut];
  const aliasOf = (wanted: string) => works.find(({ name }) => name === wanted)?.alias;
  await exportSite(folder, { out: site, names: true });
  const index = dataOf(filesIn(site)['index.html']);
  expect([index.names, index.excluded]).toEqual([
    ['Zeta Student', 'Alpha Student (2)', 'Alpha Student'],
    ['Broken Student'],
  ]);
  expect(found(site, idsAndPaths)).toBeUndefined();
  expect(found(site, /[-_]secret|bot\.sh/)).toBeUndefined();
  await exportSite(folder, { out: site });
  expect(dataOf(filesIn(site)['index.html']).names).toEqual(folder.standings().map(({ name }) => aliasOf(name)));
  expect(found(site, /Student/)).toBeUndefined();
  const games = scratchFolder();
  for (const { game } of folder.results()) {
    const recording = openMatchFile(folder.recordingOf(game));
    exportMatch(recording.read(), recording, { out: path.join(games, `${game}.html`) }, folder.recordingOf(game));
  }
  expect([found(games, /Student/), found(games, idsAndPaths)]).toEqual([undefined, undefined]);

  const { warnings } = await exportClass(folder, { out: pages });
  expect(warnings.map((warning) => warning.slice(pages.length + 1))).toEqual([
    'Alpha-Student.html is the page of Alpha Student (90418)',
    'Alpha-Student-2.html is the page of Alpha Student (90419)',
  ]);
  expect(found(pages, idsAndPaths)).toBeUndefined();
  const secrets = Object.entries(filesIn(pages)).map(([file, html]) => [
    file,
    ...new Set(html.match(/(alpha|twin|zeta|broken)[-_]secret/g)),
  ]);
  expect(secrets).toEqual([
    ['Alpha-Student-2.html', 'twin-secret'],
    ['Alpha-Student.html', 'alpha-secret'],
    ['Broken-Student.html', 'broken_secret'],
    ['Zeta-Student.html', 'zeta-secret'],
  ]);
  const namesOn = (html: string) => [...new Set(html.match(/\w+ Student/g))].join();
  expect(Object.values(filesIn(pages)).map(namesOn)).toEqual(
    ['Alpha', 'Alpha', 'Broken', 'Zeta'].map((name) => `${name} Student`),
  );
  const [alpha, broken] = ['Alpha', 'Broken'].map((name) => dataOf(filesIn(pages)[`${name}-Student.html`]));
  expect(alpha.notes[0]).toContain(`you are ${aliasOf('Alpha Student (90418)')}.`);
  expect(alpha.games[0].match.log[0][3]).toMatch(
    RegExp(`in ‹folder›.* 50%/25%/25% fears ‹${aliasOf('Zeta Student')}›$`),
  );
  expect(broken.step.source).toMatchObject({
    file: 'bot.js',
    first: 1,
    named: 3,
    lines: expect.arrayContaining(['let above = [1, 2']),
  });

  // The command and the game that the page gives make the same fault at home.
  expect([alpha.step.what, alpha.games.length]).toEqual([
    'Your bot stopped running in all 4 games, always on turn 3.',
    2,
  ]);
  const home = path.join(cwd, 'download', 'Alpha Student_90418_assignsubmission_file');
  fs.writeFileSync(
    path.join(home, `game-${alpha.step.link.game}.log`),
    [...formatTranscript(unpackMatch(alpha.games[0].match).match)].join(''),
  );
  const { players } = await jsonOf(home, ...alpha.step.commands[0].line.split(' ').slice(1));
  expect(players[alpha.step.link.seat].fault).toMatchObject({ turn: 3, cause: 'crashed' });

  await exportClass(folder, { out: pages, logs: false });
  expect(found(pages, /-secret/)).toBeUndefined();
  await expect(exportStudent(folder, 'Alpha Student', { out: path.join(pages, 'a.html') })).rejects.toThrow(
    /"Alpha Student \(90418\)"/,
  );
  for (const out of [site, path.join(site, 'more', 'feedback')]) {
    await expect(exportClass(folder, { out })).rejects.toThrow('holds a public site');
    await expect(exportStudent(folder, 'Zeta Student', { out: path.join(out, 'a.html') })).rejects.toThrow(
      'holds a public site',
    );
  }
  const [above, posted] = [scratchFolder(), path.join(scratchFolder(), 'site')];
  await exportClass(folder, { out: path.join(above, 'feedback') });
  await exportStudent(folder, 'Zeta Student', { out: path.join(above, 'feedback', 'a.html') });
  await expect(exportSite(folder, { out: above })).rejects.toThrow("holds students' private pages");
  await expect(exportSite(folder, { out: cwd })).rejects.toThrow('it holds the results');
  await exportSite(folder, { out: posted });
  const othersMay = (place: string) =>
    new Set(
      ['', ...fs.readdirSync(place, { recursive: true })].map(
        (name) => fs.statSync(path.join(place, name)).mode & 0o044,
      ),
    );
  expect([othersMay(path.join(above, 'feedback')), othersMay(posted)]).toEqual([
    new Set([0]),
    new Set([0o044 & ~process.umask()]),
  ]);
  await expect(exportStudent(folder, 'Zeta Studnet', { out: path.join(pages, 'a.html') })).rejects.toThrow(
    'no bot is called "Zeta Studnet"',
  );
});

it("a duel's site counts the faults, and does not quote them", async () => {
  const cwd = botFolder({ steady: SITTER, shaky: CRASHER });
  await jsonOf(cwd, 'duel', './steady', './shaky', ...QUICK, '--games', '2', '--timeout', '0', '--out', 'duel');
  const out = scratchFolder();
  await exportSite(new TournamentFolder(path.join(cwd, 'duel')), { out, anonymous: true });
  expect(dataOf(filesIn(out)['index.html']).notes).toContain('Bot 2 had a fault in 2 games');
  expect(Object.values(filesIn(out)).filter((text) => /NoIdeaError|steady|shaky/.test(text))).toHaveLength(0);
});

describe("a site, from release 1.0's folder", () => {
  const shard = () => new TournamentFolder(path.join(copyOfFixture(), 'shard-1'));

  it('replaces an earlier export whole, and leaves other files', async () => {
    const [folder, out] = [shard(), scratchFolder({ CNAME: 'mine', 'games-old/game-1.js': 'mine' })];
    expect(await exportSite(folder, { out })).toMatchObject({
      games: 4,
      warnings: [expect.stringContaining('not finished')],
    });
    fs.rmSync(folder.recordingOf(3));
    fs.truncateSync(folder.recordingOf(5), 400);
    const { warnings } = await exportSite(folder, { out });
    expect(warnings.slice(1)).toEqual([expect.stringMatching(/missing: 3$/), expect.stringMatching(/cut short: 5$/)]);
    const { gamesFolder } = dataOf(filesIn(out)['index.html']);
    expect(Object.keys(filesIn(out))).toEqual([
      'CNAME',
      `${gamesFolder}/game-1.js`,
      `${gamesFolder}/game-7.js`,
      'games-old/game-1.js',
      'index.html',
    ]);
    expect(fs.readdirSync(out)).toHaveLength(4);
  });

  it("refuses to replace somebody's own index.html", async () => {
    const out = scratchFolder({ 'index.html': '<!doctype html>mine' });
    await expect(exportSite(shard(), { out })).rejects.toThrow('not an earlier export');
    expect(filesIn(out)).toEqual({ 'index.html': '<!doctype html>mine' });
  });

  it.each([1, 4])('stopped after %i games, leaves the earlier export as it was', async (games) => {
    const [folder, out] = [shard(), scratchFolder()];
    await exportSite(folder, { out });
    const before = filesIn(out);
    const stop = new AbortController();
    const progress = (done: number) => void (done === games && stop.abort());
    await expect(exportSite(folder, { out, anonymous: true, progress, signal: stop.signal })).rejects.toThrow(
      'aborted',
    );
    expect(filesIn(out)).toEqual(before);
  });
});
