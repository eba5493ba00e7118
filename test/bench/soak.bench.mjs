// 2,000 games with slow and misbehaving bots mixed in, beside four busy threads for each core. Fails on a fault charged
// to a healthy bot, on a slow one that is not caught, and on any leak. Linux only. SOAK_GAMES sets another number.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Contest } from '../../dist/src/contest/contest.js';
import { roundRobinRequest } from '../../dist/src/engine/contest/formats/round-robin.js';
import { standingsOf } from '../../dist/src/engine/contest/standings.js';
import { botNames } from '../../dist/src/repository/tournaments/manifest.js';
import { STAY, shellBot, workAmong } from './contest.mjs';
import { report } from './measure.mjs';

const GAMES = Number(process.env.SOAK_GAMES ?? 2000);
const TIMEOUT_MS = 100;
const BUSY_THREADS = 4 * os.availableParallelism();

/** By its own processor time, so it does the same work under any load. */
const compute = (ms) => `read -r from _ </proc/self/schedstat
while read -r now _ </proc/self/schedstat; [ $((now - from)) -lt ${ms}000000 ]; do :; done`;
const onTurn = (turn, script) => shellBot(`[ $turn = ${turn} ] && { ${script}; }\n${STAY}`);
const HEALTHY = {
  sitter: shellBot(STAY),
  bomber: shellBot(`[ $turn = 5 ] && echo ">> DROP BOMB" || ${STAY}`),
  walker: shellBot('echo ">> MOVE DOWN"'),
  diarist: shellBot(`echo $turn >> diary; ${STAY}`, '[ -e diary ] && exit 1'),
  thinker: onTurn(2, compute(TIMEOUT_MS / 2)),
};
const SLOW = {
  computes: onTurn(2, compute(TIMEOUT_MS * 3)),
  naps: onTurn(2, `sleep ${(TIMEOUT_MS * 5) / 1000}`),
  splits: onTurn(2, `for _ in 1 2 3; do (${compute(TIMEOUT_MS)}) & done; wait`),
};
const MISBEHAVING = {
  crashes: onTurn(3, 'kill -SEGV $$'),
  quits: '#!/bin/sh\n',
  hangs: onTurn(9, 'trap "" TERM; sleep 600'),
  closes: onTurn(2, 'exec >&-; sleep 600'),
  floods: onTurn(4, 'yes debug | head -c 3000000; head -c 1000000 /dev/urandom >&2'),
  deaf: '#!/bin/sh\nyes ">> STAY" | head -n 100000; sleep 600\n',
  forks: onTurn(1, 'sleep 600 & setsid sleep 600 & :'),
  litters: onTurn(1, 'mkdir -p a/b; touch a/b/c; chmod 0 a/b a'),
};

const tmp = path.join(workAmong({ ...HEALTHY, ...SLOW, ...MISBEHAVING }), 'tmp');
fs.mkdirSync(tmp);
// Everything that the tournament starts inherits it, which is how its processes are found afterwards.
process.env.TMPDIR = tmp;

function inheritsTmp(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`, 'latin1').includes(`TMPDIR=${tmp}`);
  } catch {
    return false;
  }
}

let temporaryBefore;
async function play(games) {
  const plan = {
    bots: ['bots'],
    maps: ['classic', 'generated'],
    format: roundRobinRequest(games),
    jobs: 4,
    seed: 1,
    out: `out-${games}`,
  };
  const tournament = await Contest.prepare({ ...plan, timeoutMs: TIMEOUT_MS, turnLimit: 20, sandbox: false });
  // Imported bots lie there until the program ends.
  temporaryBefore = fs.readdirSync(tmp).length;
  await tournament.play(() => {});
  return standingsOf(botNames(tournament.folder.manifest), tournament.folder.results());
}

const descriptors = () => fs.readdirSync('/proc/self/fd').length;
const processes = () => fs.readdirSync('/proc').filter(inheritsTmp).length;
// The first game starts the watchdog, and Node opens a few descriptors of its own.
await play(3);
const [descriptorsBefore, processesBefore] = [descriptors(), processes()];
// Each in a session of its own, as a bot is, since Linux may share the cores out by session. They end with this process.
const spin = ['-c', `while kill -0 ${process.pid}; do :; done`];
const busy = Array.from({ length: BUSY_THREADS }, () =>
  spawn('/bin/sh', spin, { detached: true, env: {}, stdio: 'ignore' }),
);
const standings = await play(GAMES).finally(() => busy.map((thread) => thread.kill()));
const total = (bots, field) => standings.reduce((sum, row) => sum + (row.name in bots ? row[field] : 0), 0);
report(`games, beside ${BUSY_THREADS} busy threads`, GAMES);
report('faults of misbehaving bots', total(MISBEHAVING, 'faults'));
for (const name of Object.keys(SLOW)) {
  const bot = { [name]: true };
  report(`timeouts of the slow bot that ${name}`, `${total(bot, 'timeouts')} in ${total(bot, 'games')} games`);
}
for (const [what, count] of Object.entries({
  'faults charged to healthy bots': total(HEALTHY, 'faults'),
  'games in which a slow bot was not caught': total(SLOW, 'games') - total(SLOW, 'timeouts'),
  'processes left': processes() - processesBefore,
  // Pipes are made up to 48 at a time, so up to 45 are waiting.
  'descriptors left, but for spare pipes': Math.max(0, descriptors() - descriptorsBefore - 45),
  'temporary files left': fs.readdirSync(tmp).length - temporaryBefore,
})) {
  report(what, count, '0');
  if (count !== 0) process.exitCode = 1;
}
