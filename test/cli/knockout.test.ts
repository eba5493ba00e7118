import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { Contest } from '../../src/contest/contest.js';
import { seedFinal } from '../../src/contest/finalists.js';
import { TournamentFolder } from '../../src/repository/tournaments/folder.js';
import { blastdeck, eventually, has } from '../support/command.js';
import { botFolder, CRASHER, jsonOf, playTournament, rowsOf, SITTER, shellBot, WANDERER } from '../support/contest.js';

const SETTINGS = { maps: ['duel'], turnLimit: 12, timeoutMs: 0, seed: 3 };

/** A tournament that Zora Quill loses, with its download deleted. */
async function rankedClass(first = SITTER) {
  const cwd = botFolder({
    'class/Ana Lopez_1101_assignsubmission_file/bot.sh': first,
    'class/Bodhi Marsh_1102_assignsubmission_file/bot.sh': `${SITTER}\n# another`,
    'class/Zora Quill_1103_assignsubmission_file/bot.sh': CRASHER,
  });
  await playTournament({ ...SETTINGS, bots: [`${cwd}/class`], games: 3, players: 2, out: `${cwd}/results` });
  fs.rmSync(`${cwd}/class`, { recursive: true });
  return cwd;
}

it("a class's final has the tournament's bots, names, aliases and settings, and its pages name no student", async () => {
  const cwd = await rankedClass();
  const command = ['knockout', 'results', '--games', '3', '--out', 'final', '--no-sandbox'];
  const result = await jsonOf(cwd, ...command);
  expect(result).toMatchObject({
    winner: 'Ana Lopez',
    rounds: [
      [
        { bots: ['Ana Lopez'], winner: 'Ana Lopez' },
        { bots: ['Bodhi Marsh', 'Zora Quill'], wins: [2, 0], winner: 'Bodhi Marsh' },
      ],
      [{ bots: ['Ana Lopez', 'Bodhi Marsh'], wins: [0, 0], decidedBy: 'seeding', winner: 'Ana Lopez' }],
    ],
  });
  const [results, final] = ['results', 'final'].map((name) => new TournamentFolder(`${cwd}/${name}`).manifest);
  expect(final.settings).toEqual(results.settings);
  expect(final.bots).toEqual(results.bots);
  expect(await jsonOf(cwd, ...command)).toEqual(result);

  fs.rmSync(`${cwd}/results`, { recursive: true });
  const { stdout } = await blastdeck(['knockout', '--out', 'final', '--no-sandbox'], { cwd });
  expect(stdout).toMatch(/1 Ana Lopez ─+┐[\s\S]*├ Ana Lopez ─* 0\* ─┐[\s\S]*Ana Lopez wins the knockout/);
  await jsonOf(cwd, 'export', 'final', '--out', 'site');
  const files = fs.readdirSync(`${cwd}/site`, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
  const pages = files.map((file) => fs.readFileSync(path.join(file.parentPath, file.name), 'utf8')).join();
  expect(pages).toContain(`${final.bots[0].alias} wins the knockout`);
  expect(pages).not.toMatch(/Lopez|Bodhi|Quill/);
});

it.skipIf(!has('bwrap'))('finalists stay confined, though their tournament was not', async () => {
  const outside = botFolder({});
  const cwd = await rankedClass(shellBot('echo ">> STAY"', `{ echo > "${outside}/mark"; } 2>/dev/null`));
  fs.rmSync(`${outside}/mark`);
  const { plan } = await seedFinal({ from: `${cwd}/results`, top: 2, games: 1, out: `${cwd}/final` });
  const final = await Contest.prepare(plan);
  await final.play(() => {});
  expect(final.folder.results()).toMatchObject([{ turns: 12 }]);
  expect(fs.readdirSync(outside)).toEqual([]);
});

it('what cannot be a knockout is refused by its cause, and nothing is written', async () => {
  const cwd = await rankedClass();
  const [from, out] = [`${cwd}/results`, `${cwd}/final`];
  for (const [args, cause] of [
    [['idle'], 'two or more bots'],
    [['results', '--top', '4'], '--top 4: only 3 bots have played in results'],
    [['idle', 'random', '--top', '2'], '--top takes the best of a tournament'],
    [Array(257).fill('idle'), '2 to 256 bots, not 257'],
  ] as const) {
    const { exitCode, stderr } = await blastdeck(['knockout', ...args, '--out', 'final'], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
  expect(fs.existsSync(out)).toBe(false);
  await expect(seedFinal({ from, out: from })).rejects.toThrow('it holds a tournament, not a knockout');
  await seedFinal({ from, out, top: 2 });
  await expect(seedFinal({ from, out, top: 3, games: 1 })).rejects.toThrow(
    'the bot Zora Quill is new; --games was 5, not 1',
  );
  await expect(seedFinal({ from: out })).rejects.toThrow('a knockout is seeded from a tournament');
});

it('a knockout that is killed goes on to the same games as one that is not', async () => {
  const cwd = botFolder({ ana: WANDERER, bo: `${WANDERER}\n`, hold: '' });
  const wait = `while [ -e "${cwd}/hold" ]; do sleep 0.05; done`;
  fs.writeFileSync(`${cwd}/cy`, shellBot('echo ">> STAY"', wait), { mode: 0o755 });
  const command = 'knockout ./cy ./ana ./bo --games 3 --turns 30 --timeout 0 --seed 5'.split(' ');
  const killed = blastdeck([...command, '--out', 'killed'], { cwd });
  await eventually(() => expect(rowsOf(cwd, 'killed/games.csv').length).toBeGreaterThan(1));
  killed.kill('SIGKILL');
  await killed;
  fs.rmSync(`${cwd}/hold`);
  const resumed = await jsonOf(cwd, ...command, '--out', 'killed');
  expect(resumed.rounds).toEqual((await jsonOf(cwd, ...command, '--out', 'whole', '--jobs', '3')).rounds);
  expect(rowsOf(cwd, 'killed/games.csv')).toEqual(rowsOf(cwd, 'whole/games.csv'));
});
