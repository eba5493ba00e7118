// The report on large folders, and the results screen while games arrive.
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { TournamentFolder } from '../../dist/src/repository/tournaments/folder.js';
import { ResultsScreen } from '../../dist/src/ui/contest/results.js';
import { writeTournament } from './made-up.mjs';
import { ENTRY, peakMegabytes, report } from './measure.mjs';
import { openApp } from './screen.mjs';

const home = process.env.BLASTDECK_HOME;

for (const games of [1000, 10_000]) {
  const folder = path.join(home, `report-${games}`);
  writeTournament(folder, { bots: 40, players: 4, games });
  const start = performance.now();
  const megabytes = peakMegabytes([ENTRY, 'inspect', folder]);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  report(`inspect, ${games} games of up to 300 turns`, `${seconds} s, ${megabytes} MB`);
}

for (const [bots, games] of [
  [20, 200],
  [200, 2000],
]) {
  const place = path.join(home, `live-${bots}`);
  writeTournament(place, { bots, players: 4, games, recordings: false });
  const folder = new TournamentFolder(place);
  const results = folder.results();
  const arriving = results.splice(-150);
  Object.defineProperties(folder, { played: { get: () => results.length }, results: { value: () => [...results] } });
  const { app, press } = openApp();
  const run = { isPlaying: true, stop() {}, tournament: { secondsLeft: () => 60, warning() {} } };
  app.push(new ResultsScreen(app, folder, { run }));
  await app.idle();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  for (const result of arriving) {
    results.push(result);
    await press('j');
    await setTimeout(30);
  }
  delay.disable();
  app.quit();
  report(`live standings of ${bots} bots: the longest pause`, `${(delay.max / 1e6).toFixed(0)} ms`);
}
