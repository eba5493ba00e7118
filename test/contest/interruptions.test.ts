import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import * as games from '../../src/contest/game.js';
import { TournamentFolder } from '../../src/repository/tournaments/folder.js';
import { botFolder, FIXTURE, playTournament, prepareTournament, SITTER, WANDERER } from '../support/contest.js';
import { scratchFolder } from '../support/scratch.js';

const SETTINGS = { maps: ['duel'], players: 2, turnLimit: 1, timeoutMs: 60_000, seed: 5, games: 2 };

function filesIn(folder: string) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];
  const files = names.filter((name) => !name.startsWith('.lock') && fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
}

it.for(['new', 'plain'])(
  'a kill before any write of a first import or a conversion loses nothing (%s)',
  async (name) => {
    const home = scratchFolder();
    fs.cpSync(path.join(FIXTURE, '../tournament-1.1.0'), home, { recursive: true });
    const plan = { ...SETTINGS, bots: [path.join(home, 'class')], out: path.join(home, name) };
    const openAndStop = async (out: string) => {
      const contest = await prepareTournament({ ...plan, out });
      await contest.play(() => {}, AbortSignal.abort());
      return filesIn(out);
    };
    const states = new Set<string>();
    const spies = (['writeFileSync', 'renameSync', 'copyFileSync', 'linkSync'] as const).map((call) => {
      const real = fs[call];
      return vi.spyOn(fs, call).mockImplementation((...args) => {
        states.add(JSON.stringify(filesIn(plan.out)));
        return real(...args);
      });
    });
    const whole = await openAndStop(plan.out).finally(() => {
      for (const spy of spies) spy.mockRestore();
    });
    expect(states.size).toBeGreaterThan(8);
    for (const [index, state] of [...states].entries()) {
      const out = path.join(home, `${index}`);
      fs.cpSync(scratchFolder(JSON.parse(state)), out, { recursive: true });
      expect({ ...(await openAndStop(out)), '.tables': '' }).toEqual({ ...whole, '.tables': '' });
    }
  },
);

it('a game with a timeout in doubt is played again with nothing beside it, and a doubt that stays is stored', async () => {
  const { playGame } = games;
  const [tries, beside]: number[][] = [[], []];
  let running = 0;
  const spy = vi.spyOn(games, 'playGame').mockImplementation(async (setting, pairing, ...rest) => {
    const isAgain = tries.includes(pairing.game);
    tries.push(pairing.game);
    running++;
    const played = await playGame(setting, pairing, ...rest);
    if (isAgain) beside.push(running - 1);
    running--;
    if (pairing.game === 2 || (pairing.game === 1 && !isAgain))
      played.result.seats[0].fault = { kind: 'timeout', detail: 'turn 0', isInDoubt: true };
    return played;
  });
  onTestFinished(() => spy.mockRestore());
  const home = botFolder({ 'class/ana': SITTER, 'class/bo': WANDERER });
  const out = path.join(home, 'out');
  const contest = await playTournament({ ...SETTINGS, games: 5, jobs: 3, bots: [path.join(home, 'class')], out });
  expect([tries.toSorted(), beside]).toEqual([
    [1, 1, 2, 2, 3, 4, 5],
    [0, 0],
  ]);
  const doubts = new TournamentFolder(out).results().map(({ seats }) => seats[0].fault?.isInDoubt ?? false);
  expect([doubts, contest.warning()]).toEqual([
    [false, true, false, false, false],
    expect.stringContaining('1 game has a timeout'),
  ]);
});
