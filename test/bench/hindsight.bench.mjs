// What the search for turning points costs on real games, and how often its bound hides a later one.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { lostOnPoints, searchTurningPoint } from '../../dist/src/engine/bomber/hindsight/turning-point.js';
import { readMatchFile } from '../../dist/src/repository/recordings/reader.js';
import { ENTRY, report } from './measure.mjs';

const EFFORT = 10;

for (const players of [2, 4]) {
  const out = path.join(process.env.BLASTDECK_HOME, `hindsight-${players}`);
  const settings = [
    '--players',
    players,
    '--games',
    60,
    '--maps',
    'generated',
    '--stall',
    40,
    '--timeout',
    0,
    '--seed',
    1,
  ];
  const bots = ['hunter', 'greedy', 'hunter2=hunter', 'greedy2=greedy'];
  execFileSync(process.execPath, [ENTRY, 'tournament', ...bots, ...settings.map(String), '--out', out], {
    stdio: 'ignore',
  });
  const recordings = path.join(out, 'recordings');
  const matches = fs.readdirSync(recordings).map((file) => readMatchFile(path.join(recordings, file)));
  const losses = matches.flatMap((match) =>
    match.faults.flatMap((_, seat) => (lostOnPoints(match, seat) ? { match, seat } : [])),
  );
  const turnsWith = (effort) => losses.map(({ match, seat }) => searchTurningPoint(match, seat, effort)?.turn);
  const thorough = turnsWith(EFFORT);
  const start = process.cpuUsage().user;
  const usual = turnsWith(1);
  const ms = (process.cpuUsage().user - start) / 1000 / losses.length;
  const share = (has) => `${Math.round((100 * usual.filter(has).length) / usual.length)}%`;
  report(
    `${players} players: a turning point in ${losses.length} losses`,
    `${share((turn) => turn !== undefined)}, ${ms.toFixed(1)} ms each`,
  );
  report(
    `${players} players: the same turn with ${EFFORT} times the bound`,
    share((turn, at) => turn === thorough[at]),
  );
}
