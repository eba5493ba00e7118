// What watching a contest costs, and that it changes no game.
import assert from 'node:assert';
import fs from 'node:fs';
import { Contest } from '../../dist/src/contest/contest.js';
import { roundRobinRequest } from '../../dist/src/engine/contest/formats/round-robin.js';
import { readMatchFile } from '../../dist/src/repository/recordings/reader.js';
import { watchContest } from '../../dist/src/ui/contest/results.js';
import { workAmong } from './contest.mjs';
import { median, report } from './measure.mjs';
import { openApp } from './screen.mjs';

const [GAMES, ROUNDS] = [30, 3];
const PLAN = { bots: ['hunter', 'greedy', 'random', 'idle'], players: 2, timeoutMs: 0, seed: 1 };

async function onScreen(contest, show) {
  const { app } = openApp();
  await watchContest(app, contest, { show }).done;
  app.quit();
}

const WAYS = {
  unwatched: (contest) => contest.play(() => {}),
  'results screen with its board': (contest) => onScreen(contest, false),
  broadcast: (contest) => onScreen(contest, true),
};

workAmong({});
const [times, processorTimes] = [0, 1].map(() => Object.values(WAYS).map(() => []));
let expected;
for (let round = 0; round <= ROUNDS; round++) {
  for (const [index, play] of Object.values(WAYS).entries()) {
    const contest = await Contest.prepare({ ...PLAN, format: roundRobinRequest(GAMES), out: 'out' });
    const [start, usage] = [performance.now(), process.cpuUsage()];
    await play(contest);
    // The first round only warms up.
    const { user, system } = process.cpuUsage(usage);
    if (round > 0) {
      times[index].push(performance.now() - start);
      processorTimes[index].push((user + system) / 1e6);
    }
    const moves = contest.folder.format.games.map(
      ({ game }) => readMatchFile(contest.folder.recordingOf(game)).timeline.moves,
    );
    const games = JSON.stringify([fs.readFileSync('out/games.csv', 'utf8'), moves]);
    expected ??= games;
    assert(games === expected, 'watching changed a game');
    fs.rmSync('out', { recursive: true });
  }
}
const [unwatched, ...watched] = times.map(median);
report(`${GAMES} games of bundled bots, unwatched`, `${(unwatched / 1000).toFixed(1)} s`);
for (const [index, name] of Object.keys(WAYS).slice(1).entries())
  report(`${name}, 160x50`, `${(watched[index] / unwatched).toFixed(2)} times, with the same moves`, '1.1 at most');
report(
  'processor time without the bots, in that order',
  processorTimes.map((each) => `${median(each).toFixed(2)} s`).join(', '),
);
