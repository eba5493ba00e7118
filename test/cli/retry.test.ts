import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { deathPosition } from '../../src/engine/bomber/hindsight/positions.js';
import type { Match } from '../../src/engine/bomber/match.js';
import { Move } from '../../src/engine/bomber/move.js';
import { BotGames } from '../../src/repository/bot-games.js';
import { Recorder } from '../../src/repository/recordings/writer.js';
import { game, randomMatch, seeds } from '../support/bomber.js';
import { STAY, scriptedBot, shellBotFile } from '../support/bots.js';
import { blastdeck, ENTRY } from '../support/command.js';
import { botFolder, CRASHER, copyOfFixture, SITTER, shellBot } from '../support/contest.js';

/** alfa sits on its bomb. Two steps lead out, so turn 7 is its last chance. */
const sitsOnBomb = () => game('0..#1').play('B').wait(8).match;
const RUNNER = shellBot('echo ">> MOVE RIGHT"');

function folderWith(matches: Record<string, Match>) {
  const cwd = botFolder({ alfa: SITTER, runner: RUNNER, crasher: CRASHER, 'games/notes.txt': 'hello' });
  for (const [name, match] of Object.entries(matches)) new Recorder(path.join(cwd, 'games', name), match).close();
  return cwd;
}

async function retry(cwd: string, ...args: string[]) {
  const { exitCode, stdout } = await blastdeck(['retry', ...args, '--timeout', '0', '--json'], { cwd });
  return { exitCode, ...JSON.parse(String(stdout)) };
}

it('a position runs from the last way out until the flare of the last bomb is harmless', () => {
  expect(deathPosition(sitsOnBomb(), 0)).toEqual({ kind: 'death', seat: 0, turn: 7, escape: Move.Right, endTurn: 10 });
  expect(deathPosition(sitsOnBomb(), 1)).toBeUndefined();
});

it('a position always covers the death that it comes from', () => {
  fc.assert(
    fc.property(seeds, (seed) => {
      const match = randomMatch(seed);
      const position = deathPosition(match, 0);
      fc.pre(typeof position === 'object');
      const isAliveOn = (turn: number) => match.timeline.stateAt(Math.min(turn, match.timeline.turns)).isAlive(0);
      expect([isAliveOn(position.turn), isAliveOn(position.endTurn)]).toEqual([true, false]);
    }),
    { numRuns: 30 },
  );
});

it('the same bot fails again with status 1, and the command that it prints shows the same death', async () => {
  const cwd = folderWith({ 'a.jsonl': sitsOnBomb(), 'b.jsonl': game('0#1').wait(1).match });
  const result = await retry(cwd, './alfa', 'games', 'games/a.jsonl');
  expect(result).toMatchObject({ exitCode: 1, games: 2, positions: 1, survived: 0, passedOver: ['games/notes.txt'] });
  expect(result.failed[0]).toMatchObject({ recording: 'games/a.jsonl', turn: 7, escape: 'MOVE RIGHT' });
  const command = result.failed[0].command.replace('blastdeck', '"$0" "$1"');
  const { stdout } = await execa('sh', ['-c', `${command} --json`, process.execPath, ENTRY], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ turns: 9, players: [{ status: 'Dead' }, { status: 'Alive' }] });
});

it('a fixed bot passes with status 0, one that crashes fails, and a death with no way out is counted apart', async () => {
  const cwd = folderWith({ 'a.jsonl': sitsOnBomb(), 'b.jsonl': game('#0#/#1#').play('', 'B').wait(8).match });
  const fixed = await retry(cwd, './runner', 'games', '--bot', 'alfa');
  expect(fixed).toMatchObject({ exitCode: 0, positions: 1, survived: 1, noWayOut: 1, failed: [] });
  const crashing = await retry(cwd, './crasher', 'games', '--bot', 'alfa');
  expect(crashing).toMatchObject({
    exitCode: 1,
    failed: [{ outcome: expect.stringMatching(/offline on turn 7: on turn \d of the history/) }],
  });
});

it('a death that ends the match in front is not tested', async () => {
  const cwd = folderWith({ 'a.jsonl': game('X0..#1').play('B').wait(8).match });
  expect(await retry(cwd, './alfa', 'games/a.jsonl')).toMatchObject({ exitCode: 0, positions: 0, winningDeaths: 1 });
});

it('--losses tests a turning point, which a bot passes by ending in front', async () => {
  const cwd = folderWith({ 'a.jsonl': game('X0X#X1').play('', '...B........').match });
  const idle = shellBotFile('idle', STAY);
  const dropper = scriptedBot('dropper', ['STAY', 'STAY', 'STAY', 'DROP BOMB']);
  const [plain, lost, won] = await Promise.all([
    retry(cwd, idle, 'games', '--bot', 'alfa'),
    retry(cwd, idle, 'games', '--bot', 'alfa', '--losses'),
    retry(cwd, dropper, 'games', '--bot', 'alfa', '--losses'),
  ]);
  expect(plain).toMatchObject({ exitCode: 0, positions: 0 });
  expect(lost).toMatchObject({
    exitCode: 1,
    failed: [{ kind: 'loss', turn: 3, escape: 'DROP BOMB', outcome: 'ended 10 behind' }],
  });
  expect(won).toMatchObject({ exitCode: 0, positions: 1, survived: 1 });
});

it('a bot that starts in the middle is sent the earlier turns, unless --no-history says otherwise', async () => {
  const cwd = folderWith({ 'a.jsonl': sitsOnBomb() });
  const counter = shellBotFile(
    'counter',
    'seen=$((seen + 1)); echo "seen $seen"; [ $seen -gt 7 ] && echo ">> MOVE RIGHT" || echo ">> STAY"',
  );
  const [knowing, cold, played] = await Promise.all([
    retry(cwd, counter, 'games', '--bot', 'alfa'),
    retry(cwd, counter, 'games', '--bot', 'alfa', '--no-history'),
    blastdeck(
      ['match', '--from', 'games/a.jsonl', '--turn', '7', '--turns', '8', '--timeout', '0', counter, 'recorded'],
      { cwd },
    ),
  ]);
  expect([knowing.exitCode, cold.exitCode]).toEqual([0, 1]);
  expect(cold.failed[0].command).toContain('--no-history');
  expect(played.stderr).toBe('[counter]: seen 8\n');
});

it("a contest's table tells the seats, and its unreadable recordings are named", () => {
  const folder = path.join(copyOfFixture(), 'shard-1');
  const missing = path.join(folder, 'recordings/game-000005.jsonl');
  fs.rmSync(missing);
  const games = new BotGames('cy');
  const found = [...games.within([folder])];
  expect(found.map(({ match, seats }) => seats.map((seat) => match.faults[seat]?.turn))).toEqual([[3]]);
  expect(games.unreadable).toMatchObject([{ recording: missing }]);
});

it('a name or a path that leads to no game is refused, so that a typing error cannot pass as success', () => {
  const cwd = folderWith({ 'a.jsonl': sitsOnBomb() });
  const find = (name: string, place: string) => () => [...new BotGames(name).within([path.join(cwd, place)])];
  expect(find('runner', 'games')).toThrow(/--bot.*"alfa", "bravo"/);
  expect(find('alfa', 'gmaes')).toThrow('no such file or folder');
  expect(find('alfa', 'games/notes.txt')).toThrow('not a recording');
  fs.rmSync(path.join(cwd, 'games/a.jsonl'));
  expect(find('alfa', 'games')).toThrow('there is no recording there');
});
