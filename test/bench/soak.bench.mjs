// 1,000 games with misbehaving bots mixed in. Fails on a fault charged to a healthy bot, and on any leak. Linux only.
import fs from 'node:fs';
import path from 'node:path';
import { Contest } from '../../dist/src/contest/contest.js';
import { roundRobinRequest } from '../../dist/src/engine/contest/formats/round-robin.js';
import { standingsOf } from '../../dist/src/engine/contest/standings.js';
import { botNames } from '../../dist/src/repository/tournaments/manifest.js';
import { STAY, shellBot, workAmong } from './contest.mjs';
import { report } from './measure.mjs';

const onTurn = (turn, script) => shellBot(`[ $turn = ${turn} ] && { ${script}; }\n${STAY}`);
const HEALTHY = {
  sitter: shellBot(STAY),
  bomber: shellBot(`[ $turn = 5 ] && echo ">> DROP BOMB" || ${STAY}`),
  walker: shellBot('echo ">> MOVE DOWN"'),
  diarist: shellBot(`echo $turn >> diary; ${STAY}`, '[ -e diary ] && exit 1'),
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

const tmp = path.join(workAmong({ ...HEALTHY, ...MISBEHAVING }), 'tmp');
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

async function play(games) {
  const plan = {
    bots: ['bots'],
    maps: ['classic', 'generated'],
    format: roundRobinRequest(games),
    jobs: 4,
    seed: 1,
    out: `out-${games}`,
  };
  const tournament = await Contest.prepare({ ...plan, timeoutMs: 1000, turnLimit: 20, sandbox: false });
  await tournament.play(() => {});
  return standingsOf(botNames(tournament.folder.manifest), tournament.folder.results());
}

const descriptors = () => fs.readdirSync('/proc/self/fd').length;
const processes = () => fs.readdirSync('/proc').filter(inheritsTmp).length;
// The first game starts the watchdog, and Node opens a few descriptors of its own.
await play(3);
const [descriptorsBefore, processesBefore] = [descriptors(), processes()];
const standings = await play(1000);
const faultsOf = (bots) => standings.reduce((sum, { name, faults }) => sum + (name in bots ? faults : 0), 0);
report('faults of misbehaving bots in 1,000 games', faultsOf(MISBEHAVING));
for (const [what, count] of Object.entries({
  'faults charged to healthy bots': faultsOf(HEALTHY),
  'processes left': processes() - processesBefore,
  // Pipes are made twelve at a time, so up to nine are waiting.
  'descriptors left, but for spare pipes': Math.max(0, descriptors() - descriptorsBefore - 9),
  'temporary files left': fs.readdirSync(tmp).length,
})) {
  report(what, count, '0');
  if (count !== 0) process.exitCode = 1;
}
