// Games a second in three duels. With RELEASE_1_0 set to a built checkout of release 1.0.0, each is also played by that
// release, in turn with this one, and both must write the same games.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { workAmong } from './contest.mjs';
import { ENTRY, median, report } from './measure.mjs';

const { RELEASE_1_0, GAMES = '40', ROUNDS = '1' } = process.env;
const entries = [ENTRY, ...(RELEASE_1_0 ? [path.resolve(RELEASE_1_0, 'dist/src/cli/main.js')] : [])];
const STAYER = `#include <stdio.h>
int main(void) {
  for (char line[4096]; fgets(line, sizeof line, stdin); ) if (line[0] == 'E') puts(">> STAY"), fflush(stdout);
}`;
workAmong({ 'stay.c': STAYER });

function play(entry, bots, games) {
  fs.rmSync('out', { recursive: true, force: true });
  const flags = ['--maps', 'generated', '--players', '2', '--games', games, '--seed', '1', '--timeout', '60000'];
  const start = performance.now();
  execFileSync(process.execPath, [entry, 'tournament', ...bots, ...flags, '--out', 'out'], { stdio: 'pipe' });
  const rate = (1000 * games) / (performance.now() - start);
  return { rate, rows: parse(fs.readFileSync('out/games.csv'), { columns: true, bom: true }) };
}

/** A later release may add columns. */
function areSameGames(rows, oldRows) {
  const isKept = (old, at) => Object.entries(old).every(([column, value]) => rows[at][column] === value);
  return rows.length === oldRows.length && oldRows.every(isKept);
}

// Compiles the C bot.
for (const entry of entries) play(entry, ['a=bots/stay.c', 'b=bots/stay.c'], '2');
for (const [what, bots, target] of [
  ['two C bots that stay', ['a=bots/stay.c', 'b=bots/stay.c'], 'at least 1'],
  ['one of them against greedy', ['a=bots/stay.c', 'b=greedy'], 'at least 2'],
  ['two greedy', ['a=greedy', 'b=greedy'], 'at least 3'],
]) {
  const rounds = Array.from({ length: Number(ROUNDS) }, () => entries.map((entry) => play(entry, bots, GAMES)));
  const [rate, oldRate] = entries.map((_, at) => median(rounds.map((round) => round[at].rate)));
  if (!oldRate) report(what, `${rate.toFixed(1)} games a second`);
  else
    report(
      what,
      `${rate.toFixed(1)} games a second, ${(rate / oldRate).toFixed(2)} times 1.0's ${oldRate.toFixed(2)}`,
      target,
    );
  if (oldRate && !rounds.every(([now, old]) => areSameGames(now.rows, old.rows))) throw new Error('games.csv differs');
}
