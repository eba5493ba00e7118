import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { duelScoreOf } from '../../../src/engine/contest/formats/duel.js';
import { headToHead, standingsOf } from '../../../src/engine/contest/standings.js';
import { formatTable } from '../../../src/repository/csv/format.js';
import { earlierVersionsOf } from '../../../src/repository/files.js';
import { TournamentFolder } from '../../../src/repository/tournaments/folder.js';
import { gameCellsFor, gameTitles } from '../../../src/repository/tournaments/games-table.js';
import { botNames } from '../../../src/repository/tournaments/manifest.js';
import { formatManifest } from '../../../src/repository/tournaments/manifest-format.js';
import { openManifest } from '../../../src/repository/tournaments/open.js';
import { TournamentWriter } from '../../../src/repository/tournaments/writer.js';
import { outcomeOf } from '../../support/bomber.js';
import { copyOfFixture, FIXTURE, FIXTURE_2, playTournament, rowsOf } from '../../support/contest.js';
import { scratchFolder } from '../../support/scratch.js';

const stored = new TournamentFolder(path.join(FIXTURE, 'shard-1'));
const { manifest, format } = stored;
const schedule = format.games;
const GAMES = fs.readFileSync(path.join(stored.path, 'games.csv'), 'utf8');
const resultsIn = (text: string) => new TournamentFolder(scratchFolder({ 'games.csv': text }), manifest).results();

function damaged(text: string) {
  const insertion = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom('', '"', ',', '\n', '-1', '0', '9', '1e99', 'null', '[]'),
  );
  return fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(12), insertion), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((so, [at, removed, added]) => so.slice(0, at) + added + so.slice(at + removed), text));
}

function valueOrRefusal(read: () => unknown) {
  expect(['value', 'InputError']).toContain(outcomeOf(read));
}

describe('the table of games', () => {
  it('gives back any results that were written to it', () => {
    const detail = fc.string({ unit: 'grapheme' }).map((text) => text.trim());
    const seat = fc.record({
      points: fc.nat(),
      fault: fc.option(fc.record({ kind: fc.constantFrom('exit' as const, 'timeout' as const), detail })),
    });
    const outcome = fc.record({ turns: fc.nat(), seats: fc.tuple(seat, seat) });
    fc.assert(
      fc.property(fc.array(outcome, { maxLength: schedule.length }), (outcomes) => {
        const results = outcomes.map((one, index) => ({ ...schedule[index], ...one }));
        const text = formatTable(gameTitles(manifest, format), results.map(gameCellsFor(manifest, format)), ',');
        expect(resultsIn(text)).toEqual(results);
      }),
    );
  });

  it('cut at any byte, it gives the rows that are whole', () => {
    for (let length = GAMES.indexOf('\n'); length <= GAMES.length; length++) {
      const text = GAMES.slice(0, length);
      expect(resultsIn(text)).toEqual(stored.results().slice(0, text.split('.jsonl').length - 1));
    }
  });

  it('damaged anyhow, it gives results that can be rated, or a refusal', () => {
    fc.assert(
      fc.property(damaged(GAMES), (text) =>
        valueOrRefusal(() => [standingsOf(botNames(manifest), resultsIn(text)), headToHead(3, resultsIn(text))]),
      ),
    );
  });

  it("has no control characters in a map's name", () => {
    const maps = [{ name: 'a\x1b[2J\nb', rows: [] }];
    expect(
      gameCellsFor({ ...manifest, settings: { ...manifest.settings, maps } }, format)(stored.results()[0])[1],
    ).toBe('a^[[2J^Jb');
  });

  it.each([
    ['a row of another tournament', GAMES.replace(/^(1,\w+),\d+/m, '$1,5'), "line 2: game 1 is not this tournament's"],
    ['a game beyond the schedule', GAMES.replace(/^1,(.*)000001/m, '99,$1000099'), 'line 2: there is no game 99'],
    [
      'two results of one game',
      `${GAMES}${GAMES.split('\n')[1].replace(/^(1,\w+,\d+),\d+/, '$1,77')}\n`,
      'listed twice',
    ],
  ])('refuses %s', (_, text, cause) => {
    expect(() => resultsIn(text)).toThrow(cause);
  });

  it("keeps a teacher's own column through a spreadsheet's save and a resumption", async () => {
    const folder = path.join(copyOfFixture(), 'shard-2');
    const [titles, ...rows] = fs.readFileSync(path.join(folder, 'games.csv'), 'utf8').split('\n').slice(0, -1);
    const saved = [`${titles},Note`, ...rows.reverse().map((row) => `${row},seen`)].join('\r\n').replaceAll(',', ';');
    fs.writeFileSync(path.join(folder, 'games.csv'), `\ufeff${saved}`, 'utf16le');
    const before = openManifest(folder);
    const writer = await TournamentWriter.open(folder, {
      manifest: before.manifest,
      before,
      snapshots: new Map(),
      kept: new Map(),
    });
    writer.add({ ...stored.results()[0], ...writer.unplayed()[0] });
    writer.release();
    expect(rowsOf(folder, 'games.csv').map(({ game, Note }) => `${game} ${Note}`)).toEqual(['2 seen', '4 seen', '6 ']);
  });
});

describe.each([
  [1, path.join(FIXTURE, 'shard-1')],
  [2, path.join(FIXTURE_2, 'amended')],
  [3, path.join(FIXTURE, '../tournament-version-3/results')],
])('a manifest of version %i', (version, folder) => {
  const text = fs.readFileSync(path.join(folder, 'tournament.json'), 'utf8');
  const open = (content: string) => new TournamentFolder(scratchFolder({ 'tournament.json': content }));
  const read = (content: string) => open(content).manifest;

  it('is read back as it was written', () => {
    expect(read(formatManifest(read(text)))).toEqual(read(text));
  });

  it('damaged anyhow, or with any value in any field, gives games between its bots or a refusal', () => {
    const fields = JSON.parse(text);
    const replaced = fc
      .tuple(fc.constantFrom(...Object.keys(fields)), fc.oneof(fc.nat(12), fc.jsonValue()))
      .map(([key, value]) => JSON.stringify({ ...fields, [key]: value }));
    const playersOf = (one) => one.format.games.map(({ bots }) => bots.map((bot) => one.manifest.bots[bot].name));
    fc.assert(
      fc.property(fc.oneof(damaged(text), replaced, fc.json()), (content) =>
        valueOrRefusal(() => playersOf(open(content))),
      ),
    );
  });

  it('with a later number asks for an upgrade', () => {
    expect(() => read(text.replace(`"version": ${version}`, '"version": 4'))).toThrow('version 4, newer than the 3');
  });
});

describe('folders of version 2', () => {
  it('an amended tournament opens with its versions, students, amendments and earlier recordings', () => {
    const folder = new TournamentFolder(path.join(FIXTURE_2, 'amended'));
    expect(botNames(folder.manifest)).toEqual(['idle', 'studenta (version 1)', 'studentb', 'studenta', 'studentd']);
    expect(folder.manifest.bots[4]).toMatchObject({
      entry: 'bot.mjs',
      student: { site: 'canvas', id: '104', late: true },
    });
    expect(folder.manifest.leftOut).toMatchObject([{ name: 'studentc', student: { id: '103' } }]);
    expect(folder.manifest.amendments).toMatchObject([{ added: ['studentd'], changed: ['studenta'] }]);
    expect([folder.isFinished, folder.played, earlierVersionsOf(folder.recordingOf(4)).length]).toEqual([
      true,
      folder.format.mostGames,
      1,
    ]);
  });

  it('its bots are still recognised, so it can be amended again', async () => {
    const home = scratchFolder();
    fs.cpSync(FIXTURE_2, home, { recursive: true });
    const { folder, notes } = await playTournament({
      bots: [],
      games: 8,
      amend: true,
      out: path.join(home, 'amended'),
    });
    expect([folder.played, notes]).toEqual([8, [expect.stringMatching(/UTC: 2 more games$/)]]);
  });

  it('a duel opens with its verdict', () => {
    const folder = new TournamentFolder(path.join(FIXTURE_2, 'duel'));
    expect([folder.isFinished, duelScoreOf(folder.format)]).toMatchObject([true, { games: 4, wins: 4, end: 'limit' }]);
  });
});

it.each([
  ['tournament.json', 32],
  ['games.csv', 256],
])('a huge %s is refused unread', (name, limit) => {
  const folder = path.join(copyOfFixture(), 'shard-1');
  fs.truncateSync(path.join(folder, name), 2 ** 36);
  expect(() => new TournamentFolder(folder)).toThrow(`over the limit of ${limit} MB`);
});
