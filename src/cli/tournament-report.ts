import { shownColumns, standingJson } from '../engine/contest/columns.js';
import { gistOf } from '../engine/contest/wording.js';
import { plural } from '../engine/text.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import { amendmentLines, amendmentsOf } from '../repository/tournaments/manifest.js';
import { printJson, printLines } from './output.js';
import { printTable } from './table.js';

export function leftOutLines({ manifest }: TournamentFolder): string[] {
  return manifest.leftOut.map(({ name, reason }) => `Left out ${name}: ${gistOf(reason)}`);
}

export function tournamentJson(folder: TournamentFolder): object {
  const { manifest, played, path } = folder;
  const { seed, games, shard, leftOut, passedOver } = manifest;
  const standings = folder.standings().map(standingJson);
  const amendments = amendmentsOf(manifest);
  return { games: played, standings, scheduled: games, seed, shard, folder: path, leftOut, passedOver, amendments };
}

export function printTournamentJson(folder: TournamentFolder, more: object = {}): void {
  printJson({ ...tournamentJson(folder), ...more });
}

export function printStandingsTable(folder: TournamentFolder): void {
  const { manifest, played, total, isFinished } = folder;
  const { seed, shard, games } = manifest;
  const count = isFinished ? plural(played, 'game') : `${played} of ${shard ? games : total} games`;
  printLines([`Standings: ${count}, seed ${seed}${shard ? `, shard ${shard.index}/${shard.count}` : ''}`]);
  const standings = folder.standings();
  const columns = shownColumns(standings);
  printTable(
    [columns.map(({ title }) => title), ...standings.map((standing) => columns.map(({ text }) => text(standing)))],
    columns.map(({ align }) => align === 'right'),
  );
  printLines([...leftOutLines(folder), ...amendmentLines(manifest).map((line) => `Amended ${line}`)]);
}

export function printTournament(folder: TournamentFolder): void {
  printStandingsTable(folder);
  printLines([`Tables and recordings are in ${folder.path}`]);
}
