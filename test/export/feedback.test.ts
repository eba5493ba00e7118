import { expect, it } from 'vitest';
import { reportOn } from '../../src/engine/contest/report/report.js';
import { summarizeGame } from '../../src/engine/contest/report/summary.js';
import { mainPattern } from '../../src/export/feedback/pattern.js';
import { sourceLinesFor } from '../../src/export/feedback/source-lines.js';
import { game } from '../support/bomber.js';
import { scratchFolder } from '../support/scratch.js';

const GAMES = {
  drawnBomb: game('0.#..1X').play('B........').match,
  lostBomb: game('0.#..1X').play('.B........', 'BLL').match,
  earlyLostBomb: game('0.#..1X').play('B........', 'BLL').match,
  winningDeath: game('X0#1').play('B').wait(8).match,
  timeout: game('0.#..1X').play('..-').match,
  still: game('0#1').wait(2).match,
};

function patternIn(names: string) {
  const matches = names.split(' ').map((name) => GAMES[name]);
  const results = matches.map((match, index) => ({
    game: index + 1,
    map: 0,
    bots: [0, 1],
    turns: match.timeline.turns,
    seats: match.result().players.map(({ score, fault }) => ({ points: score, fault })),
  }));
  const summaries = new Map(results.map((result, at) => [at + 1, summarizeGame(result, matches[at], () => undefined)]));
  return mainPattern(reportOn(0, { names: ['mine', 'rival'], maps: ['test'], results, summaries }));
}

it.each([
  [
    'drawnBomb earlyLostBomb',
    'was killed by its own bomb in all 2 games, always on turn 8. Of these it drew 1 and lost 1.',
  ],
  ['earlyLostBomb lostBomb lostBomb still', 'was killed by its own bomb in 3 of 4 games, 2 times on turn 9.'],
  ['earlyLostBomb lostBomb winningDeath', 'was killed by its own bomb in 2 of 3 games, between turns 8 and 9.'],
  ['lostBomb lostBomb timeout', 'gave no move in time in 1 of 3 games, on turn 2.'],
  ['still still', 'scored no points in all 2 games. Of these it drew 2.'],
])('the pattern of %s', (games, sentence) => {
  expect(patternIn(games)?.sentence).toBe(`Your bot ${sentence}`);
});

it('a winning death is nothing to fix', () => {
  expect(patternIn('winningDeath')).toBeUndefined();
});

it.each([
  ['In file included from main.cpp:1:\nlib/util.h:7:3: error: expected', 'lib/util.h', 7],
  ['Bot.java:7: error: ; expected', 'src/Bot.java', 7],
  ['  File "/scratch/my bot.py", line 7\nSyntaxError: no', 'my bot.py', 7],
  ['error: expected `;`\n --> C:\\build\\lib\\util.h:7:1', 'lib/util.h', 7],
  ['domain.cpp:7: error', undefined, undefined],
])('%j names a place, with the lines above it', (message, file, named) => {
  const text = ['1', '2', '3', '4', '5', '', '7', '8', '9'].join('\r\n');
  const folder = scratchFolder(
    Object.fromEntries(['main.cpp', 'util.h', 'lib/util.h', 'src/Bot.java', 'my bot.py'].map((name) => [name, text])),
  );
  expect(sourceLinesFor(message, folder)).toEqual(
    file && { file, named, first: 2, lines: ['2', '3', '4', '5', '', '7', '8'] },
  );
});
