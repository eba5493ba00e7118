// How long a finished tournament of 100,000 games takes to open, in each version of the format, and one of a tenth the size.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { formatManifest } from '../../dist/src/repository/tournaments/manifest-format.js';
import { workAmong } from './contest.mjs';
import { writeTournament } from './made-up.mjs';
import { report } from './measure.mjs';

const READER = new URL('../../dist/src/repository/tournaments/folder.js', import.meta.url);
workAmong({});

/** In a new process, as a user meets it. */
function secondsToOpen() {
  const script = `const { TournamentFolder } = await import('${READER}');
    const start = performance.now(); new TournamentFolder('.'); console.log(performance.now() - start);`;
  return `${(execFileSync(process.execPath, ['--input-type=module', '-e', script]) / 1000).toFixed(2)} s`;
}

for (const [bots, players, games] of [
  [200, 4, 10_000],
  [200, 4, 100_000],
  [1000, 2, 100_000],
  [1000, 4, 100_000],
  [1000, 10, 100_000],
]) {
  const manifest = writeTournament('.', { bots, players, games, recordings: false });
  const old = secondsToOpen();
  fs.writeFileSync('tournament.json', formatManifest(manifest));
  report(`${games} games, ${bots} bots, ${players} seats`, `${secondsToOpen()}; in version 1, ${old}`, 'under 2 s');
}
