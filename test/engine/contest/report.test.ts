import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Match } from '../../../src/engine/bomber/match.js';
import { reportJson } from '../../../src/engine/contest/report/json.js';
import { headline, reportSections } from '../../../src/engine/contest/report/lines.js';
import { reportOn } from '../../../src/engine/contest/report/report.js';
import { summarizeGame } from '../../../src/engine/contest/report/summary.js';
import { game, randomMatch, seeds } from '../../support/bomber.js';

/** Each match is a game in which bot N has seat N. */
function contestOf(matches: Match[]) {
  const results = matches.map((match, index) => ({
    ...{ game: index + 1, seed: 1, map: 0, bots: [...match.faults.keys()], turns: match.timeline.turns },
    seats: match.result().players.map(({ score, fault }) => ({ points: score, fault })),
  }));
  const summaries = new Map(
    results.map((result, index) => [result.game, summarizeGame(result, matches[index], () => matches[index])]),
  );
  return { names: ['mine', 'rival', ...'cdef'], maps: ['test'], results, summaries };
}

const RIVAL_SCORES = 'BLL';
const MATCHES = {
  fault: game('0.#..1X').play('..-').match,
  ownBomb: game('0.#..1X').play('.B........', RIVAL_SCORES).match,
  // Seat 0 leads by a wall when it dies.
  otherBomb: game('X0...1..').play('BRRR.....', '.LBRRR').wait(2).match,
  flare: game('..0.#..1X/########X').play('BLL......R', RIVAL_SCORES).match,
  points: game('0.#..1X').play('.'.repeat(12), `..${RIVAL_SCORES}`).match,
  win: game('X0..#1').play('BRR').wait(8).match,
  draw: game('0#1').wait(2).match,
};

it.each([
  ['fault', 2],
  ['ownBomb', 9],
  ['otherBomb', 10],
  ['flare', 9],
  ['points', 10],
  ['win', 0],
  ['draw', 0],
] as const)('a game that ends as %s is told so, and opens at turn %i', (outcome, turn) => {
  expect(reportOn(0, contestOf([MATCHES[outcome]])).games).toMatchObject([{ outcome, turn }]);
});

it('dying is no loss for a bot that stays ahead, and its rival is told that this ended the game', () => {
  const contest = contestOf([game('X0#1').play('B').wait(8).match]);
  expect([0, 1].map((bot) => headline(reportOn(bot, contest)))).toEqual([
    'mine lost none of 1 game.',
    "rival lost 1 of 1 game: 1 on points while alive (most behind on walls; the winner's death ended 1).",
  ]);
});

it('a loss on points opens at its turning point, and a winning death is told as one', () => {
  const contest = contestOf([game('X0X#X1').play('', '...B........').match]);
  const [lost, won] = [0, 1].map((bot) => reportSections(reportOn(bot, contest))[0].lines[0]);
  expect(lost.games).toMatchObject([{ turn: 3 }]);
  expect(won).toMatchObject({
    text: '1 game; it ended the match ahead in 1',
    games: [{ note: 'ended the match 10 ahead; won with 10' }],
  });
});

it("a document's reports share a limited number of searches, and say which losses had one", () => {
  const match = game('X0X#X1').play('', '...B........').match;
  expect(reportJson(reportOn(0, contestOf([match, match])), String, 200)).toMatchObject({
    lostGames: [
      { turn: 3, searched: true },
      { turn: 11, searched: false },
    ],
  });
});

it('the top line names the costliest cause, a second one only if it matters, and counts the rest', () => {
  const after = (bombings: number) =>
    headline(reportOn(0, contestOf([MATCHES.win, MATCHES.fault, ...Array(bombings).fill(MATCHES.otherBomb)])));
  expect([after(2), after(5)]).toEqual([
    "mine lost 3 of 4 games: 2 to another's bomb (it led on points in 2), 1 by a fault (1 timeout).",
    "mine lost 6 of 7 games: 5 to another's bomb (it led on points in 5), 1 otherwise.",
  ]);
});

it("the lines compare points with the winner's, and lead to their games", () => {
  const sections = reportSections(reportOn(0, contestOf([MATCHES.win, MATCHES.otherBomb, MATCHES.points])));
  const lines = sections.flatMap(({ lines }) => lines);
  expect(lines.map(({ label, text, games }) => `${label}: ${text} [${games.map(({ game }) => game)}]`)).toEqual([
    "to another's bomb: 1 game; it led on points in 1 [2]",
    'on points while alive: 1 game; most behind on walls [3]',
    'won: 1 game [1]',
    'walls: 5 a game, the winner 5 [3]',
    'power-ups: 0 a game, the winner 0 []',
    'kills: 0 a game, the winner 250 [2]',
    'a move: 1.5 ms on average, 1.5 ms at most [1,2,3]',
    'the first move: 1.5 ms at most [1,2,3]',
    'test: 1 won, 0 drawn, 2 lost [2,3]',
    'seat 0: 1 won, 0 drawn, 2 lost [2,3]',
    'rival: 1 ahead, 0 level, 2 behind [2,3]',
  ]);
  expect(lines[0].games).toEqual([
    { game: 2, seat: 0, turn: 10, note: 'killed by rival while leading; lost 10 to 500' },
  ]);
});

it('without its recording, a loss is counted as unexplained unless it was a fault', () => {
  const report = reportOn(0, { ...contestOf([MATCHES.fault, MATCHES.ownBomb, MATCHES.win]), summaries: new Map() });
  expect(reportJson(report, String)).toMatchObject({ wins: 1, losses: { fault: 1, ownBomb: 0 }, unexplained: 1 });
  expect(headline(report)).toContain('1 with no recording to tell why');
});

it("in any match, the sources add up to each seat's points, and every link is to a turn that was played", () => {
  fc.assert(
    fc.property(seeds, (seed) => {
      const match = randomMatch(seed);
      const contest = contestOf([match]);
      for (const [seat, score] of match.timeline.latest.score.entries()) {
        const report = reportOn(seat, contest);
        expect(Object.values(report.games[0].own?.points ?? {}).reduce((sum, points) => sum + points)).toBe(score);
        for (const { turn } of reportSections(report).flatMap(({ lines }) => lines.flatMap(({ games }) => games)))
          expect(turn).toBeOneOf([...match.timeline.moves.keys()]);
      }
    }),
  );
});

it('the answer times start with the moves that never came', () => {
  const sections = reportSections(reportOn(0, contestOf([MATCHES.fault, MATCHES.win])));
  expect(sections.find(({ key }) => key === 'times')?.lines[0]).toMatchObject({
    label: 'no move in time',
    text: '1 game',
    games: [{ game: 1, turn: 2 }],
  });
});
