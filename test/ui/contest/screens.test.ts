import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Contest } from '../../../src/contest/contest.js';
import { InputError } from '../../../src/engine/errors.js';
import { TournamentFolder } from '../../../src/repository/tournaments/folder.js';
import { rememberFolder } from '../../../src/repository/tournaments/recent.js';
import { inBackground } from '../../../src/ui/background.js';
import { openTournaments } from '../../../src/ui/contest/open.js';
import { ResultsScreen, watchContest } from '../../../src/ui/contest/results.js';
import { ENTRY, eventually, has } from '../../support/command.js';
import {
  botFolder,
  CRASHER,
  copyOfFixture,
  jsonOf,
  prepareTournament,
  SITTER,
  shellBot,
  WANDERER,
} from '../../support/contest.js';
import { openScreen } from '../../support/screen.js';

// Random keys can reach a match's set-up too, and pick any program on the machine.
vi.mock('../../../src/ui/arena/open.js', async (original) => ({ ...(await original<object>()), startMatch: () => {} }));

function fixtureScreen(options = {}) {
  const folder = path.join(copyOfFixture(), 'shard-1');
  return openScreen((app) => app.push(new ResultsScreen(app, new TournamentFolder(folder), {})), options);
}

/** Six games, of which the third waits while `hold` exists. */
function heldClass() {
  const cwd = botFolder({ 'class/ana': WANDERER, 'class/bo': SITTER, hold: '' });
  const wait = `echo >> "${cwd}/starts"; [ $(wc -l < "${cwd}/starts") -gt 2 ] && while [ -e "${cwd}/hold" ]; do sleep 0.05; done`;
  fs.writeFileSync(path.join(cwd, 'class/bo'), shellBot('echo ">> STAY"', wait));
  const plan = {
    bots: [`${cwd}/class`],
    maps: ['classic'],
    games: 6,
    jobs: 1,
    timeoutMs: 0,
    turnLimit: 20,
    sandbox: false,
    out: `${cwd}/out`,
  };
  return { cwd, plan };
}

function workIn(folder: string) {
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
}

it('results show ratings with their intervals and ranks, a head-to-head table, and why a bot is excluded', async () => {
  const screen = await fixtureScreen();
  expect(screen.text()).toMatch(
    /4\/4 games {2}finished +1 excluded[\s\S]*1 \w+ +\d+\.\d +-?[\d.]+ to [\d.]+ +─+●─+ +1-\d/,
  );
  await screen.press('shift-tab');
  expect(screen.text()).toMatch(/Head to head[\s\S]*cy +.*0-0-\d/);
  await screen.press('o');
  expect(screen.text()).toContain('di.zip: cannot be run');
});

it('a wide terminal shows all three panes at once, and the end of the latest game', async () => {
  expect((await fixtureScreen({ columns: 160, rows: 50 })).text()).toMatch(
    /Standings.*Game 7 {2}turn[\s\S]*Head to head[\s\S]*Games/,
  );
});

it("Enter lists a bot's games with their faults, and Enter on a game replays it", async () => {
  const screen = await fixtureScreen();
  await screen.press('end', 'enter');
  expect(screen.text()).toMatch(/Games of cy[\s\S]*cy ✗[\s\S]*cy, turn 3: crashed/);
  await screen.press('enter');
  await screen.shows('Arena');
  await screen.press('escape');
  await screen.shows('Games of cy');
});

it('w shows why a bot loses, and Enter opens the games behind a line at their turn', async () => {
  const screen = await fixtureScreen();
  await screen.press('end', 'w');
  await screen.shows(
    /cy lost 2 of 2 games: 2 by a fault[\s\S]*> Lost +by a fault +2 games[\s\S]* 3 +3 +turn 3: crashed/,
  );
  await screen.press('enter', 'enter');
  await screen.shows(/turn 3\/\d[\s\S]*Arena/);
  await screen.press(...Array(4).fill('escape'));
  await screen.shows('Standings');
});

it('a duel opens with its verdict', async () => {
  const cwd = botFolder({ ana: SITTER, bo: CRASHER });
  await jsonOf(cwd, 'duel', './ana', './bo', '--turns', '2', '--timeout', '0', '--out', 'out');
  const screen = await openScreen((app) => app.push(new ResultsScreen(app, new TournamentFolder(`${cwd}/out`), {})));
  expect(screen.text()).toMatch(
    /Duel "out": ana v bo[\s\S]*ana against bo: 18 wins[\s\S]*ana is stronger[\s\S]*Standings/,
  );
});

it('an amended class shows who was late, which program ran, and the amendment, but no old version', async () => {
  const cwd = botFolder({ 'class/onestudent_11_21_bot.sh': SITTER, 'class/twostudent_LATE_12_22_bot.sh': SITTER });
  const play = ['tournament', 'class', '--games', '2', '--turns', '2', '--timeout', '0', '--out', 'out'];
  await jsonOf(cwd, ...play);
  fs.writeFileSync(`${cwd}/class/onestudent_11_21_bot.sh`, WANDERER);
  await jsonOf(cwd, ...play, '--amend');
  const folder = new TournamentFolder(`${cwd}/out`);
  const screen = await openScreen((app) => app.push(new ResultsScreen(app, folder, {})), { columns: 120, rows: 35 });
  expect(screen.text()).toMatch(/2 bots[\s\S]*1 amendment[\s\S]*twostudent .* late bot\.sh[\s\S]* 1 of 2 /);
  await screen.press('o');
  expect(screen.text()).toMatch(/amended .* UTC: changed onestudent/);
});

it('long work leaves room for frames, and stops when its screen closes', async () => {
  const closing = new AbortController();
  function* endless() {
    for (;;) yield;
  }
  setImmediate(() => closing.abort());
  expect(await inBackground(endless(), closing.signal)).toBeUndefined();
});

it('a live tournament shows progress and time left, and can be stopped, reopened and resumed', async () => {
  const { cwd, plan } = heldClass();
  const tournament = await prepareTournament(plan);
  const screen = await openScreen((app) => {
    openTournaments(app);
    watchContest(app, tournament, { onLeave() {} });
  });
  await screen.shows(/2\/6 games {2}about \d+ \w+ left/);
  await screen.press('escape', 'y', 'end', 'enter');
  await screen.shows(/2\/6 games {2}unfinished[\s\S]*r resume/);
  fs.rmSync(path.join(cwd, 'hold'));
  await screen.press('r');
  await screen.shows('6/6 games  finished');
});

it('a tournament is set up, played and listed without leaving the screen', async () => {
  workIn(botFolder({ 'class/ana': WANDERER, 'class/bo': SITTER }));
  const screen = await openScreen(openTournaments);
  await screen.press('enter', 's');
  await screen.shows('Add the bots first');
  await screen.press('enter', 'enter', '/class', 'enter', 'enter', 'enter');
  await screen.click('Games');
  await screen.press('enter', 'many', 'enter');
  await screen.shows('It must be a whole number from 1 to 100000');
  await screen.press('ctrl-u', '2', 'enter');
  await screen.click('Turns');
  await screen.press('enter', '9', 'enter', 's');
  await screen.shows('2/2 games  finished');
  await screen.press('escape', 'end');
  await screen.shows('on classic; 2 bots: ana, bo');
});

it('a damaged folder says what is wrong with it', async () => {
  const folder = path.join(copyOfFixture(), 'shard-1');
  rememberFolder(folder);
  fs.writeFileSync(path.join(folder, 'tournament.json'), '{');
  const screen = await openScreen(openTournaments);
  await screen.press('end', 'enter');
  expect(screen.text()).toMatch(/That did not work[\s\S]*JSON/);
});

it.each([{}, { NO_COLOR: '1', LANG: 'C' }])(
  'random keys, pastes and resizes leave the results whole %j',
  async (env) => {
    const screen = await fixtureScreen({ env });
    await screen.mash(Number(process.env.FUZZ_SEED ?? 1), 600, ['tab', 'escape', 'w', 'o', 'left', 'right', '/']);
    await screen.press(...Array(40).fill('escape'));
    expect(screen.text()).toContain('4/4 games');
  },
);

it('random keys on the list and the setup form never leave a stuck screen', async () => {
  // Random keys could pick any program on the machine as a bot.
  const prepare = vi.spyOn(Contest, 'prepare').mockRejectedValue(new InputError('not in this test'));
  onTestFinished(() => prepare.mockRestore());
  const folder = copyOfFixture();
  workIn(folder);
  rememberFolder(path.join(folder, 'shard-2'));
  const screen = await openScreen((app) => {
    app.push({
      draw: (canvas) => canvas.write(0, 0, 'HOME'),
      bindings: () => [{ keys: ['enter'], run: () => openTournaments(app) }],
    });
  });
  await screen.mash(Number(process.env.FUZZ_SEED ?? 3), 1000, ['enter', 'x', 's', 'up']);
  await screen.press(...Array(20).fill('escape'));
  expect(screen.text()).toContain('HOME');
});

it('random keys do not disturb a live tournament', async () => {
  const { cwd, plan } = heldClass();
  fs.rmSync(path.join(cwd, 'hold'));
  const tournament = await prepareTournament({ ...plan, games: 30 });
  const screen = await openScreen((app) => watchContest(app, tournament));
  await screen.mash(2, 600, ['tab', 'escape']);
  await screen.press(...Array(40).fill('escape'));
  await screen.shows('30/30 games  finished');
  expect(new TournamentFolder(plan.out).played).toBe(30);
});

it.skipIf(!has('tmux')).each([
  ['q', 1],
  ['C-c', 130],
])('on a real terminal, %s leaves a tournament that can be resumed, with status %i', async (key, status) => {
  const { cwd } = heldClass();
  const tmux = (...args: string[]) => execa('tmux', ['-S', `${cwd}/socket`, ...args], { cwd });
  onTestFinished(async () => void (await tmux('kill-server').catch(() => {})));
  const shows = (text: RegExp) =>
    eventually(async () => expect((await tmux('capture-pane', '-p', '-J')).stdout).toMatch(text));
  const command = [
    process.execPath,
    ENTRY,
    'tournament',
    'class',
    '--games',
    '6',
    '--jobs',
    '1',
    '--turns',
    '9',
    '--timeout',
    '0',
    '--no-sandbox',
    '--out',
    'out',
  ];
  await tmux('new', '-d', '-x', '80', '-y', '24', 'sh', '-c', '"$@"; echo "status $?"; read line', 'sh', ...command);
  await shows(/2\/6 games/);
  await tmux('send-keys', key);
  await shows(new RegExp(`2 of 6 games are saved; the same command resumes.\\s+status ${status}\\b`));
  expect(fs.readdirSync(`${cwd}/out`).sort()).toEqual([
    '.tables',
    'bots',
    'games.csv',
    'recordings',
    'standings.csv',
    'tournament.json',
  ]);
});
