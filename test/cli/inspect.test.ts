import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { findBot, readContest } from '../../src/repository/reports.js';
import { TournamentFolder } from '../../src/repository/tournaments/folder.js';
import { blastdeck, ENTRY } from '../support/command.js';
import { botFolder, CRASHER, copyOfFixture, jsonOf, SITTER } from '../support/contest.js';

it("a folder of release 1.0 gives the tournament's fields and a report for each bot", async () => {
  const { kind, games, standings, reports, unreadable } = await jsonOf(copyOfFixture(), 'inspect', 'shard-1');
  expect([kind, games, standings.length, unreadable]).toEqual(['tournament', 4, 3, []]);
  expect(reports.map(({ name }: { name: string }) => name)).toEqual(['ana', 'bo', 'cy']);
  expect(reports[2].losses).toEqual({ fault: 2, ownBomb: 0, otherBomb: 0, flare: 0, points: 0 });
});

it('the command under a line runs as printed, whatever the folder is called', async () => {
  const cwd = copyOfFixture();
  const folder = "-it's $(here) now";
  fs.renameSync(path.join(cwd, 'shard-1'), path.join(cwd, folder));
  const { stdout } = await blastdeck(['inspect', `./${folder}`, '--bot', 'cy'], { cwd });
  const command = /^ +blastdeck (replay .*?) {2}#/m.exec(String(stdout))?.[1];
  const seen = await execa('sh', ['-c', `"$0" "$1" ${command} --input 0`, process.execPath, ENTRY], { cwd });
  expect(seen.stdout).toMatch(/^TURN 3\n/);
});

it('recordings that are missing, cut short, damaged or swapped are named, and do not end the report', async () => {
  const cwd = copyOfFixture();
  const folder = new TournamentFolder(path.join(cwd, 'shard-1'));
  fs.copyFileSync(folder.recordingOf(1), folder.recordingOf(7));
  fs.rmSync(folder.recordingOf(1));
  fs.truncateSync(folder.recordingOf(3), fs.readFileSync(folder.recordingOf(3)).indexOf('\n') + 20);
  fs.writeFileSync(folder.recordingOf(5), '');
  expect(readContest(folder).unreadable.map(({ game, problem }) => `${game} ${problem}`)).toEqual([
    '1 missing',
    '3 cut short',
    '5 damaged',
    '7 of another game',
  ]);
  const { stdout, exitCode } = await blastdeck(['inspect', 'shard-1'], { cwd });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /cy lost 2 of 2[\s\S]*4 of 4 recordings cannot be read[\s\S]*game-000001.jsonl: it is missing/,
  );
});

it('a name that did not play is refused with the reason, or with the names that did', () => {
  const folder = new TournamentFolder(path.join(copyOfFixture(), 'shard-1'));
  expect(() => findBot(folder, 'di')).toThrow(/was excluded.*cannot be run/);
  expect(() => findBot(folder, 'anna')).toThrow('Did you mean "ana"?');
  expect(() => findBot(folder, 'nobody')).toThrow('The bots are "ana", "bo", "cy".');
});

it("a duel's folder gives its score, and one of its games says what a fault cost", async () => {
  const cwd = botFolder({ José: CRASHER, bo: SITTER });
  await jsonOf(cwd, 'duel', './José', './bo', '--games', '2', '--timeout', '0', '--out', 'out');
  expect(await jsonOf(cwd, 'inspect', 'out', '--bot', 'José'.normalize('NFD'))).toMatchObject({
    ...{ kind: 'duel', wins: 0, losses: 2, stronger: null },
    reports: [{ name: 'José', losses: { fault: 2 } }],
  });
  const { stdout } = await blastdeck(['inspect', 'out/recordings/game-000001.jsonl'], { cwd });
  expect(stdout).toMatch(/at most one player was left[\s\S]*A fault cost José this game/);
});
