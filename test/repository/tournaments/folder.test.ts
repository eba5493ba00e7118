import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { headToHead, standingsOf } from '../../../src/engine/contest/standings.js';
import { InputError } from '../../../src/engine/errors.js';
import { formatTable } from '../../../src/repository/csv/format.js';
import { GAMES_MEGABYTES, MANIFEST_MEGABYTES, TournamentFolder } from '../../../src/repository/tournaments/folder.js';
import { gameCells, gameTitles, parseGames } from '../../../src/repository/tournaments/games-table.js';
import { LAPSE_SECONDS, lockFolder } from '../../../src/repository/tournaments/lock.js';
import { botNames, formatManifest, parseManifest, scheduleOf } from '../../../src/repository/tournaments/manifest.js';
import { TournamentWriter } from '../../../src/repository/tournaments/writer.js';
import { copyOfFixture, FIXTURE, rowsOf } from '../../support/contest.js';
import { scratchFolder } from '../../support/scratch.js';

const stored = new TournamentFolder(path.join(FIXTURE, 'shard-1'));
const { manifest, schedule } = stored;
const GAMES = fs.readFileSync(path.join(stored.path, 'games.csv'), 'utf8');
const resultsIn = (text: string) => [...parseGames(text, 'games.csv', manifest, schedule).results.values()];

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
  try {
    expect(read()).toBeDefined();
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
  }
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
        expect(
          resultsIn(
            formatTable(
              gameTitles(manifest),
              results.map((result) => gameCells(manifest, result)),
              ',',
            ),
          ),
        ).toEqual(results);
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

  it.each([
    ['a row of another tournament', GAMES.replace(/^(1,\w+),\d+/m, '$1,5'), "line 2: game 1 is not this tournament's"],
    ['a game beyond the schedule', GAMES.replace(/^1,/m, '99,'), 'line 2: there is no game 99'],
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
    const writer = await TournamentWriter.open(folder, new TournamentFolder(folder).manifest);
    writer.add({ ...stored.results()[0], ...writer.unplayed()[0] });
    writer.release();
    expect(rowsOf(folder, 'games.csv').map(({ game, Note }) => `${game} ${Note}`)).toEqual(['2 seen', '4 seen', '6 ']);
  });
});

describe('the manifest', () => {
  const text = formatManifest(manifest);
  const usable = (content: string) => {
    const read = parseManifest(content, 'tournament.json');
    return scheduleOf({ ...read, games: Math.min(read.games, 20) });
  };

  it('is read back as it was written', () => {
    expect(parseManifest(text, 'tournament.json')).toEqual(manifest);
  });

  it('damaged anyhow, or with any value in any field, it gives a schedule or a refusal', () => {
    const fields = JSON.parse(text);
    const replaced = fc
      .tuple(fc.constantFrom(...Object.keys(fields)), fc.oneof(fc.nat(12), fc.jsonValue()))
      .map(([key, value]) => JSON.stringify({ ...fields, [key]: value }));
    fc.assert(
      fc.property(fc.oneof(damaged(text), replaced, fc.json()), (content) => valueOrRefusal(() => usable(content))),
    );
  });

  it('of a later version asks for an upgrade', () => {
    expect(() => usable(text.replace('"version": 1', '"version": 2'))).toThrow('version 2, newer than the 1');
  });
});

it.each([
  ['tournament.json', MANIFEST_MEGABYTES],
  ['games.csv', GAMES_MEGABYTES],
])('a huge %s is refused unread', (name, limit) => {
  const folder = path.join(copyOfFixture(), 'shard-1');
  fs.truncateSync(path.join(folder, name), 2 ** 36);
  expect(() => new TournamentFolder(folder)).toThrow(`over the limit of ${limit} MB`);
});

describe('the lock', () => {
  it('goes to one of many that ask at once', async () => {
    const folder = scratchFolder();
    const outcomes = await Promise.allSettled([1, 2, 3].map(() => lockFolder(folder)));
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected', 'rejected']);
  });

  it.skipIf(process.platform !== 'linux')('is not held by a later process that got the same id', async () => {
    const folder = scratchFolder({ [`.lock-${process.pid}-1-0-${encodeURIComponent(os.hostname())}`]: '' });
    (await lockFolder(folder)).release();
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  it('of another machine holds until it is no longer renewed', async () => {
    const folder = scratchFolder({ '.lock-7-1-0-node12': '' });
    await expect(lockFolder(folder)).rejects.toThrow('process 7 on node12');
    const longAgo = Date.now() / 1000 - LAPSE_SECONDS - 1;
    fs.utimesSync(path.join(folder, '.lock-7-1-0-node12'), longAgo, longAgo);
    expect((await lockFolder(folder)).isHeld()).toBe(true);
  });
});
