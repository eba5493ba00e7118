import fs from 'node:fs';
import { expect, it, vi } from 'vitest';
import { Contest } from '../../../src/contest/contest.js';
import { frameAt } from '../../../src/engine/bomber/display/frame.js';
import { Match } from '../../../src/engine/bomber/match.js';
import { Move } from '../../../src/engine/bomber/move.js';
import { Timeline } from '../../../src/engine/bomber/timeline.js';
import { knockoutRequest } from '../../../src/engine/contest/formats/knockout.js';
import { standingsOf } from '../../../src/engine/contest/standings.js';
import { readMap } from '../../../src/repository/maps.js';
import { TournamentFolder } from '../../../src/repository/tournaments/folder.js';
import { drawShow } from '../../../src/ui/arena/panes/show.js';
import { Broadcast } from '../../../src/ui/contest/broadcast/broadcast.js';
import { interestOf } from '../../../src/ui/contest/broadcast/highlights.js';
import { strideFrom } from '../../../src/ui/contest/live/screening.js';
import { nameOf } from '../../../src/ui/contest/name.js';
import { openTournaments } from '../../../src/ui/contest/open.js';
import { ResultsScreen, watchContest } from '../../../src/ui/contest/results.js';
import type { View } from '../../../src/ui/view.js';
import {
  botFolder,
  CRASHER,
  playTournament,
  prepareTournament,
  rowsOf,
  SITTER,
  shellBot,
  WANDERER,
} from '../../support/contest.js';
import { openScreen } from '../../support/screen.js';

const SETTINGS = { maps: ['classic'], turnLimit: 20, timeoutMs: 0, seed: 3, jobs: 1, sandbox: false };
const ROOMY = { columns: 120, rows: 35 };
const FASTEST = ['+', '+', '+'];

/** The top seed crashes, and so loses to the last. */
async function playedKnockout() {
  const cwd = botFolder({ ana: CRASHER, bo: SITTER, cy: CRASHER, di: SITTER });
  const bots = ['ana', 'bo', 'cy', 'di'].map((name) => `${cwd}/${name}`);
  const contest = await Contest.prepare({ ...SETTINGS, bots, format: knockoutRequest(3), out: `${cwd}/cup` });
  await contest.play(() => {});
  return new TournamentFolder(`${cwd}/cup`);
}

/** Each game stops after its third turn while `hold` exists. */
function heldTournament() {
  const cwd = botFolder({ ana: WANDERER, hold: '' });
  const move = `n=$((n + 1)); echo "thought $n"; [ $n -gt 3 ] && while [ -e "${cwd}/hold" ]; do sleep 0.05; done; echo ">> STAY"`;
  fs.writeFileSync(`${cwd}/bo`, shellBot(move), { mode: 0o755 });
  const plan = { ...SETTINGS, bots: [`${cwd}/ana`, `${cwd}/bo`], games: 2, out: `${cwd}/out` };
  return { cwd, plan, release: () => fs.rmSync(`${cwd}/hold`) };
}

it("a knockout's broadcast starts each tie on a key, and gives no result away", async () => {
  const folder = await playedKnockout();
  const screen = await openScreen((app) => {
    const results = new ResultsScreen(app, folder, {});
    app.push(results);
    results.broadcast();
  }, ROOMY);
  const bracket = () => screen.lines().slice(1).join('\n');
  expect(screen.text()).toMatch(/Semi-final 1: ana \(seed 1\) v di \(seed 4\)[\s\S]*space start/);
  expect(bracket().match(/\b(bo|cy)\b/g)).toEqual(['bo', 'cy']);
  await screen.press('  ');
  expect(screen.text()).toMatch(/Semi-final 1 {2}ana 0-0 di {2}game 1, best of 3.*PAUSED[\s\S]*Turn 0[\s\S]*Bracket/);
  await screen.press('n');
  expect(screen.text()).toMatch(/di wins the game[\s\S]*ana 0, crashed[\s\S]*di leads 1-0/);
  await screen.press(...FASTEST, ' ');
  await screen.shows(/di beats ana 2-0\s+Semi-final 2: bo/);
  expect(bracket()).not.toMatch(/bo ─+ 2|├ bo/);
  await screen.press('escape');
  expect(screen.text()).toContain('Leave the broadcast?');
  await screen.press('n', 'N');
  expect(screen.text()).toMatch(/bo beats cy 2-0\s+Final: bo \(seed 2\) v di \(seed 4\)/);
  await screen.press('N');
  expect(screen.text()).toContain('bo wins the knockout');
  await screen.press('escape', 'down', 'enter');
  expect(screen.text()).toContain('Games of bo and cy');
  await screen.press('enter');
  expect(screen.lines()[0]).toContain('Game 4 (Semi-final 2, game 2)');
});

it('a game that was played again is shown again, before its result is told', async () => {
  const folder = await playedKnockout();
  // What is read first is not the game that counts: the seats are the other way round.
  const other = folder.recordingOf(2);
  vi.spyOn(folder, 'recordingOf').mockReturnValueOnce(other);
  const screen = await openScreen((app) => app.push(new Broadcast(app, { folder, run: undefined }, false)), ROOMY);
  await screen.press('  n');
  expect(screen.text()).toMatch(/ana 0-0 di.*played again after a timeout/);
  await screen.press('n');
  expect(screen.text()).toContain('di leads 1-0');
});

it('random keys and sizes leave a broadcast whole, with a recording missing', async () => {
  const folder = await playedKnockout();
  fs.rmSync(folder.recordingOf(1));
  const screen = await openScreen((app) => app.push(new ResultsScreen(app, folder, {})));
  await screen.press('P', '  n');
  expect(screen.text()).toContain('di wins the game');
  await screen.mash(4, 100, ['P', ' ', 'n', 'N', '+', 'y', 'tab']);
  await screen.press('escape', 'y', ...Array(20).fill(['escape', 'y']).flat());
  expect(screen.text()).toMatch(/games {2}finished\s+bo wins the knockout/);
});

it("a tournament's broadcast goes from game to game by itself, and counts a game only once it is shown", async () => {
  const cwd = botFolder({ ana: SITTER, bo: CRASHER });
  const { folder } = await playTournament({ ...SETTINGS, bots: [`${cwd}/ana`, `${cwd}/bo`], games: 2 });
  expect(nameOf(folder)).toBe('Tournament: ana v bo');
  const screen = await openScreen((app) => {
    const broadcast = new Broadcast(app, { folder, run: undefined }, false);
    broadcast.director.isPaused = true;
    app.push(broadcast);
  }, ROOMY);
  expect(screen.text()).toMatch(/Game 1 of 2[\s\S]*Standings after 0 games/);
  await screen.press(...FASTEST, ' ');
  await screen.shows(/Standings after 2 games[\s\S]*ana comes first/);
});

it('close games among the leaders are preferred', () => {
  const game = (bots: number[], ...points: number[]) => {
    return { game: 1, seed: 1, map: 0, turns: 1, bots, seats: points.map((each) => ({ points: each, fault: null })) };
  };
  const standings = standingsOf(
    [...'abcd'],
    [0, 1, 2].map((bot) => game([bot, bot + 1], 1, 0)),
  );
  const top = interestOf(game([0, 1], 500, 480), standings);
  for (const other of [game([2, 3], 500, 480), game([0, 1], 900, 80), game([0, 1], 0, 0)])
    expect(interestOf(other, standings)).toBeLessThan(top);
});

it('quiet turns are hurried through, and a bomb that kills is seen from its drop', () => {
  const timeline = new Timeline(readMap('classic'), 2);
  while (!timeline.latest.isOver()) timeline.play([timeline.turns === 500 ? Move.Bomb : Move.Stay, Move.Stay]);
  const shown = [0];
  while (shown[0] < timeline.turns) shown.unshift(shown[0] + strideFrom(timeline, shown[0]));
  expect(shown.length).toBeLessThan(60);
  expect(shown.filter((turn) => turn >= 500)).toHaveLength(timeline.turns - 499);
});

it('a running game is on the board, opens with its log, and is played as if nobody watched', async () => {
  const { cwd, plan, release } = heldTournament();
  const contest = await prepareTournament(plan);
  const screen = await openScreen((app) => watchContest(app, contest), ROOMY);
  await screen.shows(/Playing {2}game 1 \w+ v \w+[\s\S]*Game 1 {2}turn 3 {2}LIVE/);
  await screen.press('P');
  await screen.shows(/Game 1 of 2.*LIVE/);
  await screen.press('escape', 'y', 'v');
  await screen.shows(/Game 1 .*turn 3\/20 {2}LIVE[\s\S]*thought 3/);
  await screen.press(...FASTEST);
  release();
  await screen.shows('Match over');
  await screen.press(...Array(5).fill('escape'));
  await screen.shows('2/2 games  finished');
  await playTournament({ ...plan, out: `${cwd}/unwatched` });
  expect(rowsOf(plan.out, 'games.csv')).toEqual(rowsOf(cwd, 'unwatched/games.csv'));
});

it('the question whether to stop goes when the games end', async () => {
  const { plan, release } = heldTournament();
  const contest = await prepareTournament(plan);
  const screen = await openScreen((app) => watchContest(app, contest, { onLeave() {} }));
  await screen.press('escape');
  expect(screen.text()).toContain('Stop the tournament?');
  release();
  await screen.shows('2/2 games  finished');
  expect(screen.text()).not.toContain('Stop the');
});

it('the list names a tournament by its bots and leader, and starts a knockout from it', async () => {
  const cwd = botFolder({ eve: SITTER, flo: CRASHER });
  await playTournament({ ...SETTINGS, bots: [`${cwd}/eve`, `${cwd}/flo`], games: 2, out: `${cwd}/spring` });
  const screen = await openScreen(openTournaments);
  await screen.press('/spring', 'enter');
  expect(screen.text()).toMatch(/\d\d:\d\d {2}Tournament "spring": eve v flo {2}led by eve/);
  await screen.press('K', '3', 'enter');
  expect(screen.text()).toContain('from 2 to 2');
  await screen.press('ctrl-u', '2', 'enter', '1', 'enter');
  await screen.shows('Final: eve (seed 1) v flo (seed 2)');
  await screen.press(...FASTEST, ' ');
  await screen.shows('eve wins the knockout');
});

it.each([
  ['ten', 10, 80, 24, undefined],
  ['classic', 4, 80, 24, undefined],
  ['wide', 2, 80, 24, '16 of 30 columns'],
  ['tall', 2, 120, 35, '32 of 40 rows'],
])('a projector shows all of %s, or its border says what is cut', async (name, players, columns, rows, cut) => {
  const made = { wide: [`0${'.'.repeat(28)}1`, '.'.repeat(30)], tall: ['0..', ...Array(38).fill('...'), '..1'] }[name];
  const map = made ? { name, rows: made } : readMap(name);
  const match = new Match({ map, names: [...'abcdefghij'.slice(0, players)], seed: 1, turnLimit: 9, firstTurn: 0 });
  const draw: View['draw'] = (canvas, area) => drawShow(canvas, area, match, frameAt(match.timeline, 0), {});
  const screen = await openScreen((app) => app.push({ draw, bindings: () => [] }), { columns, rows });
  expect(/\d+ of \d+ \w+/.exec(screen.text())?.[0]).toBe(cut);
  // Once among the scores, and once on the board.
  for (let seat = 1; seat < players && !cut; seat++) expect(screen.text().split(`${seat}`)).toHaveLength(3);
});
