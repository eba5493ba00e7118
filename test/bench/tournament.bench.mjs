// What a second job gains on CPU-bound games, and the referee's memory over a long tournament.
import { execa } from 'execa';
import { Contest } from '../../dist/src/contest/contest.js';
import { roundRobinRequest } from '../../dist/src/engine/contest/formats/round-robin.js';
import { STAY, shellBot, workAmong } from './contest.mjs';
import { ENTRY, race, report } from './measure.mjs';

const GAMES = 8;
// A fixed amount of work, not of time: a bot that watched the clock would seem to scale on a single core.
const think = (steps) => `i=0; while [ $i -lt ${steps} ]; do i=$((i + 1)); done`;
workAmong({ thinker: shellBot(`${think(30_000)}; ${STAY}`), a: shellBot(STAY), b: shellBot(STAY) });

const play = (jobs) => () =>
  execa(process.execPath, [
    ENTRY,
    ...`tournament bots/thinker bots/a --games ${GAMES} --turns 30 --timeout 0 --jobs ${jobs}`.split(' '),
  ]);
const spin = () => execa('sh', ['-c', think(600_000)]);
const [oneJob, twoJobs, alone, together] = await race([play(1), play(2), spin, () => Promise.all([spin(), spin()])], 3);
report(
  `${GAMES} CPU-bound games, one job and two`,
  `${(oneJob / 1000).toFixed(1)} s, ${(twoJobs / 1000).toFixed(1)} s`,
);
report('two jobs against one', `${(oneJob / twoJobs).toFixed(2)}x`, 'at least 1.7x');
report('two bare loops against one, the most possible now', `${((2 * alone) / together).toFixed(2)}x`);

const plan = {
  bots: ['bots/a', 'bots/b'],
  maps: ['classic', 'generated'],
  format: roundRobinRequest(1000),
  jobs: 2,
  seed: 1,
};
const tournament = await Contest.prepare({ ...plan, timeoutMs: 0, turnLimit: 50, sandbox: false, out: 'out' });
const memory = [];
await tournament.play(() => {
  // Collecting all along keeps the resident size about what is held, and not about when V8 last chose to collect.
  if (tournament.folder.played % 20 === 0) gc();
  if ([100, 1000].includes(tournament.folder.played)) memory.push(process.memoryUsage());
});
for (const [what, field] of [
  ['heap', 'heapUsed'],
  ['resident size', 'rss'],
]) {
  const [early, late] = memory.map((usage) => usage[field] / 2 ** 20);
  report(
    `${what} after 100 and 1,000 games`,
    `${early.toFixed(1)} MB, ${late.toFixed(1)} MB: ${(late / early).toFixed(2)}x`,
    'flat',
  );
}
