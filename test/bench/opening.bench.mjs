// How long a finished tournament of 100,000 games takes to open, in each version of the format, and one of a tenth the size.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { Random } from '../../dist/src/engine/random.js';
import { formatTable } from '../../dist/src/repository/csv/format.js';
import { readManifest } from '../../dist/src/repository/tournaments/folder.js';
import { gameCellsFor, gameTitles } from '../../dist/src/repository/tournaments/games-table.js';
import { scheduleOf } from '../../dist/src/repository/tournaments/manifest.js';
import { formatManifest } from '../../dist/src/repository/tournaments/manifest-format.js';
import { workAmong } from './contest.mjs';
import { report } from './measure.mjs';

const READER = new URL('../../dist/src/repository/tournaments/folder.js', import.meta.url);
workAmong({});

/** Writes the folder in version 1, and gives its manifest. */
function writeFolder(bots, players, games) {
  const stored = {
    ...{ format: 'blastdeck-tournament', version: 1, seed: 7, games, players, timeoutMs: 1000, turnLimit: 1000 },
    ...{ sandbox: false, shard: null, maps: ['generated'], leftOut: [], request: { from: '.', bots: [], maps: [] } },
    bots: Array.from({ length: bots }, (_, bot) => ({ name: `student-${bot}`, fingerprint: `${bot}` })),
  };
  fs.writeFileSync('tournament.json', JSON.stringify(stored));
  const [manifest, random] = [readManifest('.'), new Random(1)];
  const seat = () => ({ points: 10 * random.between(0, 40), fault: null });
  const results = scheduleOf(manifest).map((game) => ({ ...game, turns: 200, seats: game.bots.map(seat) }));
  fs.writeFileSync('games.csv', formatTable(gameTitles(manifest), results.map(gameCellsFor(manifest)), ','));
  return manifest;
}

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
  const manifest = writeFolder(bots, players, games);
  const old = secondsToOpen();
  fs.writeFileSync('tournament.json', formatManifest(manifest));
  report(`${games} games, ${bots} bots, ${players} seats`, `${secondsToOpen()}; in version 1, ${old}`, 'under 2 s');
}
