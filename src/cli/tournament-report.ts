import { standingJson } from '../engine/contest/columns.js';
import { standingsOf } from '../engine/contest/standings.js';
import { gistOf } from '../engine/contest/wording.js';
import { plural } from '../engine/text.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import { botNames } from '../repository/tournaments/manifest.js';
import { printJson, printLines, printTable } from './output.js';

export function leftOutLines({ manifest }: TournamentFolder): string[] {
  return manifest.leftOut.map(({ name, reason }) => `Left out ${name}: ${gistOf(reason)}`);
}

export function printTournamentJson(folder: TournamentFolder, more: object = {}): void {
  const { seed, games, shard, leftOut } = folder.manifest;
  const standings = standingsOf(botNames(folder.manifest), folder.results()).map(standingJson);
  printJson({ games: folder.played, standings, scheduled: games, seed, shard, folder: folder.path, leftOut, ...more });
}

export function printTournament(folder: TournamentFolder): void {
  const { seed, games, shard } = folder.manifest;
  const count = folder.played === games ? plural(games, 'game') : `${folder.played} of ${games} games`;
  printLines([`Standings: ${count}, seed ${seed}${shard ? `, shard ${shard.index}/${shard.count}` : ''}`]);
  const rows = standingsOf(botNames(folder.manifest), folder.results()).map((bot) => [
    ...[bot.rank, bot.name, `${bot.rating.toFixed(1).padStart(5)} +/- ${bot.uncertainty.toFixed(1)}`],
    ...[bot.games, bot.wins, bot.faults, bot.averagePoints],
  ]);
  printTable([['Rank', 'Bot', ' Rating', 'Games', 'Wins', 'Faults', 'Avg points'], ...rows]);
  printLines([...leftOutLines(folder), `Tables and recordings are in ${folder.path}`]);
}
