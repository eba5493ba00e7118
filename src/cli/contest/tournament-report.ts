import { shownColumns, standingJson } from '../../engine/contest/columns.js';
import { gistOf } from '../../engine/contest/wording.js';
import { listOf, plural } from '../../engine/text.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { amendmentLines } from '../../repository/tournaments/manifest.js';
import { withVersions } from '../../repository/tournaments/versions.js';
import { commandLine, pathArgument } from '../output/command-line.js';
import { printJson, printLines } from '../output/output.js';
import { printTable } from '../output/table.js';

export function excludedLines({ manifest, path }: TournamentFolder): string[] {
  const lines = manifest.leftOut.map(
    ({ name, reason, candidates }) => `${candidates ? 'Undecided' : 'Excluded'} ${name}: ${gistOf(reason)}`,
  );
  const command = commandLine('tournament', '--out', pathArgument(path), '--amend', '--choices', 'choices.csv');
  const hint = `The undecided get no games and no grade. To choose their programs: ${command}`;
  return manifest.leftOut.some(({ candidates }) => candidates) ? [...lines, hint] : lines;
}

function unconnectedLines(folder: TournamentFolder): string[] {
  const apart = folder.isFinished && folder.format.amend ? folder.unconnected() : [];
  if (apart.length === 0) return [];
  return [
    `No chain of games connects ${listOf(apart)} with the others, so their ratings cannot be compared. Name the missing bots with --amend, or add --games.`,
  ];
}

export function tournamentJson(folder: TournamentFolder): object {
  const { manifest, played, path, format } = folder;
  const { settings, passedOver, amendments, bots } = manifest;
  return {
    games: played,
    standings: withVersions(folder.standings(), manifest).map((standing) => ({
      ...standingJson(standing),
      alias: bots[standing.bot].alias,
    })),
    scheduled: format.mostGames,
    seed: settings.seed,
    shard: settings.shard,
    folder: path,
    leftOut: manifest.leftOut.map(({ name, reason, student, candidates }) => ({
      name,
      reason,
      student: student ?? undefined,
      candidates,
    })),
    passedOver,
    amendments,
    unconnected: folder.unconnected(),
  };
}

export function printTournamentJson(folder: TournamentFolder, more: object = {}): void {
  printJson({ ...tournamentJson(folder), ...more });
}

export function printStandingsTable(folder: TournamentFolder): void {
  const { manifest, played, total, isFinished } = folder;
  const { seed, shard } = manifest.settings;
  const count = isFinished ? plural(played, 'game') : `${played} of ${shard ? folder.format.mostGames : total} games`;
  printLines([`Standings: ${count}, seed ${seed}${shard ? `, shard ${shard.index}/${shard.count}` : ''}`]);
  const standings = withVersions(folder.standings(), manifest);
  const columns = shownColumns(standings);
  printTable(
    [columns.map(({ title }) => title), ...standings.map((standing) => columns.map(({ text }) => text(standing)))],
    columns.map(({ align }) => align === 'right'),
  );
  printLines([
    ...unconnectedLines(folder),
    ...excludedLines(folder),
    ...amendmentLines(manifest).map((line) => `Amended ${line}`),
  ]);
}

export function printTournament(folder: TournamentFolder): void {
  printStandingsTable(folder);
  printLines([`Tables and recordings are in ${folder.path}`]);
}
