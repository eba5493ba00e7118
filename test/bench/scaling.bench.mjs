import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { prepareMatch } from '../../dist/src/referee/plan.js';
import { playMatch } from '../../dist/src/referee/play.js';
import { loadReplay } from '../../dist/src/ui/arena/open.js';
import { ENTRY, race, report } from './measure.mjs';

const inHome = (name) => path.join(process.env.BLASTDECK_HOME, name);

async function tenTimes(what, jobFor) {
  const [small, large] = await race([jobFor(1), jobFor(10)], 5);
  report(`ten times the ${what}`, `${(large / small).toFixed(1)} times (${large.toFixed(0)} ms)`, 'at most about 10');
}

/** In this process, so that start-up does not hide how the rest grows. */
const playing = (start, bots, turnLimit) => async () => {
  const plan = { start, bots, seed: 1, timeoutMs: 0, turnLimit };
  const prepared = await prepareMatch(plan);
  await playMatch(prepared.match, prepared.bots, plan);
  if (prepared.match.timeline.turns !== turnLimit) throw new Error('the match ended early');
};

function talker(lines) {
  const file = inHome(`talker-${lines}.js`);
  fs.writeFileSync(
    file,
    `process.stdin.on('data', (bytes) => bytes.includes('END\\n') && console.log('some debug text\\n'.repeat(${lines}) + '>> STAY'));`,
  );
  return file;
}

const replaying = (lines, turns) => {
  const file = inHome(`${lines}-${turns}.jsonl`);
  execFileSync(process.execPath, [
    ENTRY,
    'match',
    'classic',
    talker(lines),
    talker(0),
    '--json',
    '--turns',
    `${turns}`,
    '--record',
    file,
  ]);
  return () => loadReplay(file);
};

const silent = [talker(0), talker(0)];
await tenTimes('turns, played', (scale) => playing('classic', silent, 2000 * scale));
await tenTimes('cells, played', (scale) => {
  const map = inHome(`map-${scale}.txt`);
  fs.writeFileSync(map, ['01'.padEnd(200, '.'), ...Array(20 * scale - 1).fill('X.#.'.repeat(50))].join('\n'));
  return playing(map, silent, 500);
});
await tenTimes('log lines, played', (scale) => playing('classic', [talker(200 * scale), talker(0)], 1000));
await tenTimes('turns, opened as a replay', (scale) => replaying(0, 5000 * scale));
await tenTimes('log lines, opened as a replay', (scale) => replaying(15 * scale, 1000));
