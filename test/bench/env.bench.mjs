// env beside a bare echo of lines and beside a tournament of the same games, and the memory of dataset.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { Random } from '../../dist/src/engine/random.js';
import { gamesIn } from '../../dist/src/repository/dataset.js';
import { ENTRY, peakMegabytes, race, report } from './measure.mjs';

const STEPS = 30_000;
const GAMES = 40;
const ECHO = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => process.stdout.write(line + '\\n'))`;
const WORDS = ['STAY', 'MOVE LEFT', 'MOVE RIGHT', 'MOVE UP', 'MOVE DOWN', 'DROP BOMB'];
process.chdir(process.env.BLASTDECK_HOME);

/** Starts Node with `args`, and lets `talk` send it one request at a time. */
async function converse(args, talk) {
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  await talk(async (request) => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const answer = JSON.parse((await lines.next()).value);
    if (answer.error) throw new Error(answer.error);
    return answer;
  });
  child.stdin.end();
  await once(child, 'exit');
}

async function stepAtRandom(ask) {
  const random = new Random(1);
  const move = () => random.pick(WORDS);
  for (let steps = 0, done = true; steps < STEPS; steps++) {
    if (done) await ask({ reset: steps });
    ({ done } = await ask({ step: [move(), move()] }));
  }
}

const [echo, agents] = await race(
  [
    ['-e', ECHO],
    [ENTRY, 'env', 'classic', 'agent', 'agent'],
  ].map((args) => () => converse(args, stepAtRandom)),
  3,
);
const rate = (ms) => `${Math.round((1000 * STEPS) / ms)} a second`;
report('a bare echo of lines', rate(echo));
report(
  'steps of two random agents on classic',
  `${rate(agents)}, ${(echo / agents).toFixed(2)} of it`,
  'at least 0.25',
);

function tournament() {
  fs.rmSync('results', { recursive: true, force: true });
  const flags = ['--maps=generated', `--games=${GAMES}`, '--turns=200', '--seed=1', '--timeout=60000', '--jobs=1'];
  execFileSync(process.execPath, [ENTRY, 'tournament', 'idle', 'greedy', ...flags, '--out=results'], { stdio: 'pipe' });
}

tournament();
const games = [...gamesIn(['results'], console.log)].map(({ match }) => match);

const turnsInContest = games.reduce((sum, { timeline }) => sum + timeline.turns, 0);
let turnsInEnv = 0;

/** The agent stays, as idle did. Its seat is fixed, so half of the games have their seats swapped, on a mirrored map. */
function sameGames() {
  turnsInEnv = 0;
  return converse([ENTRY, 'env', 'generated', 'agent', 'greedy', '--turns=200', '--timeout=60000'], async (ask) => {
    for (const { setup, timeline } of games) {
      let answer = await ask({ reset: setup.seed });
      while (!answer.done) answer = await ask({ step: ['STAY'] });
      turnsInEnv += answer.turn;
      if (
        setup.names[0] === 'idle' &&
        `${answer.turn} ${answer.scores}` !== `${timeline.turns} ${timeline.latest.score}`
      )
        throw new Error(`the game of seed ${setup.seed} ended differently`);
    }
  });
}

const [contest, episodes] = await race([tournament, sameGames], 3);
const [contestTurn, envTurn] = [contest / turnsInContest, episodes / turnsInEnv];
const figure = `${envTurn.toFixed(3)} ms, ${(envTurn / contestTurn).toFixed(2)} times a tournament's`;
report(`a turn against greedy, over ${games.length} episodes`, figure, 'at most 1');

const positions = turnsInContest + games.length;
for (const copies of [4, 40]) {
  const start = performance.now();
  const peak = peakMegabytes([ENTRY, 'dataset', ...Array(copies).fill('results')]);
  const speed = Math.round((1000 * copies * positions) / (performance.now() - start));
  report(`dataset of ${copies * positions} positions`, `${peak} MB, ${speed} a second`, 'no growth in memory');
}
