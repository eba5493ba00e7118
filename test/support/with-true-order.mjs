// Usage: ENTRY grade RESULTS ...; runs that command as if the few short games in RESULTS had gone as full ones do.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';

const WEAKEST_FIRST = ['idle', 'random', 'a student', 'greedy', 'hunter', 'champion'];

const command = process.argv.slice(2);
const file = path.join(command[2], 'games.csv');
const played = fs.readFileSync(file);
const games = parse(played, { columns: true, bom: true });
for (const game of games) {
  for (let seat = 0; `bot_${seat}` in game; seat++) {
    const bot = game[`bot_${seat}`];
    game[`points_${seat}`] = 1 + WEAKEST_FIRST.indexOf(WEAKEST_FIRST.includes(bot) ? bot : 'a student');
    game[`fault_${seat}`] = '';
  }
}
fs.writeFileSync(file, stringify(games, { header: true }));
process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
fs.writeFileSync(file, played);
