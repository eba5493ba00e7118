import path from 'node:path';
import { expect, it } from 'vitest';
import { TournamentFolder } from '../../../src/repository/tournaments/folder.js';
import { ResultsScreen } from '../../../src/ui/contest/results.js';
import { setUpTuning } from '../../../src/ui/setup/tuning.js';
import { botFolder, playTournament, SITTER, shellBot } from '../../support/contest.js';
import { openScreen } from '../../support/screen.js';

it('a tuning run is set up on screen, refuses a bad parameter, and charts each one', async () => {
  const bot = path.join(botFolder({ bot: shellBot('echo ">> DROP BOMB"') }), 'bot');
  const screen = await openScreen((app) => setUpTuning(app, bot));
  await screen.press(...'A=7:0..5', 'enter');
  expect(screen.text()).toContain('the start 7 is outside its range');
  await screen.press(...Array(8).fill('backspace'), ...'A=1:0..5 B=0.5:0..1', 'enter', 'enter', '6', 'enter', 'enter');
  await screen.shows(/No gain was shown/);
  expect(screen.text()).toMatch(/ A 1 .* B 0\.5 .*Tuned: A=1 B=0\.5 /s);
  await screen.press('c');
  await screen.shows(/1 of 2/);
});

it("a league's screen charts the rating by version", async () => {
  const home = botFolder({ mine: SITTER, rival: SITTER });
  const [mine, rival, out] = ['mine', 'rival', 'out'].map((name) => path.join(home, name));
  await playTournament({ bots: [mine, rival], out, games: 2, turnLimit: 2, timeoutMs: 0 });
  await playTournament({ bots: [`${mine} fast`], out, amend: true, keepVersions: true });
  const screen = await openScreen((app) => app.push(new ResultsScreen(app, new TournamentFolder(out), {})));
  expect(screen.text()).toContain('mine@1');
  await screen.press('c');
  expect(screen.text()).toContain('mine: rating by version');
});
