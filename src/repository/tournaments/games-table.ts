import { isDeepStrictEqual } from 'node:util';
import { type GameResult, placesOf, type SeatResult, winnerOf } from '../../engine/contest/result.js';
import type { Pairing } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import type { Cell } from '../csv/cells.js';
import { parseTable } from '../csv/read.js';
import type { Row } from '../csv/row.js';
import { botNames, type Manifest, mapName } from './manifest.js';

export interface GamesTable {
  /** By game. */
  readonly results: Map<number, GameResult>;
  /** Columns that the user added, and their cells by game. */
  readonly own: { readonly titles: readonly string[]; readonly cells: Map<number, readonly Cell[]> };
}

export function emptyGamesTable(): GamesTable {
  return { results: new Map(), own: { titles: [], cells: new Map() } };
}

/** Relative to the tournament's folder. */
export function recordingName(game: number): string {
  return `recordings/game-${String(game).padStart(6, '0')}.jsonl`;
}

export function gameTitles({ players, duel }: Manifest): string[] {
  const seats = Array.from({ length: players }, (_, seat) =>
    ['bot', 'points', 'place', 'fault'].map((title) => `${title}_${seat}`),
  );
  return ['game', 'map', 'seed', 'turns', 'winner', ...seats.flat(), ...(duel ? ['digest'] : []), 'recording'];
}

/** Gives what turns a result into the cells under `gameTitles`. */
export function gameCellsFor(manifest: Manifest): (result: GameResult) => Cell[] {
  const [names, maps] = [botNames(manifest), manifest.maps.map(mapName)];
  return (result) => {
    const { game, map, seed, turns, digest = '' } = result;
    const [places, winner] = [placesOf(result), winnerOf(result)];
    const seats = result.seats.flatMap(({ points, fault }, seat) => [
      names[result.bots[seat]],
      points,
      places[seat],
      fault ? `${fault.kind}: ${fault.detail}` : '',
    ]);
    const start = [game, maps[map], seed, turns, winner === undefined ? '' : names[winner]];
    return [...start, ...seats, ...(manifest.duel ? [digest] : []), recordingName(game)];
  };
}

function seatFrom(row: Row<string>, seat: number): SeatResult {
  const [points, fault] = [row.whole(`points_${seat}`), row.text(`fault_${seat}`)];
  if (fault === '') return { points, fault: null };
  const [, word, detail] = /^(\w*):? ?(.*)$/s.exec(fault) ?? [];
  const kind = word.toLowerCase();
  if (kind === 'timeout' || kind === 'exit') return { points, fault: { kind, detail } };
  return row.refuse(`fault_${seat} ${quoted(fault)} starts with neither "timeout" nor "exit"`);
}

/** Who played comes from the schedule, since a spreadsheet turns a name such as 007 into a number. */
function resultFrom(row: Row<string>, { duel }: Manifest, schedule: readonly Pairing[]): GameResult {
  const game = row.whole('game');
  const pairing = schedule[game - 1] ?? row.refuse(`there is no game ${game} among the ${schedule.length}`);
  if (row.whole('seed') !== pairing.seed)
    row.refuse(`game ${game} is not this tournament's: its seed is ${pairing.seed}`);
  // The last cell, so it also shows that the row is whole.
  if (row.text('recording').toLowerCase() !== recordingName(game))
    row.refuse(`recording must be ${recordingName(game)}`);
  const { seed, map, bots } = pairing;
  const result = {
    game,
    seed,
    map,
    bots,
    turns: row.whole('turns'),
    seats: bots.map((_, seat) => seatFrom(row, seat)),
  };
  return duel ? { ...result, digest: row.text('digest').toLowerCase() } : result;
}

function parseWholeRows(content: string, file: string, manifest: Manifest, schedule: readonly Pairing[]): GamesTable {
  const { results, own } = emptyGamesTable();
  const columns = gameTitles(manifest).map((name) => ({ name, optional: /^(map|winner|bot|place)/.test(name) }));
  const { otherColumns } = parseTable(content, file, columns, (row) => {
    const result = resultFrom(row, manifest, schedule);
    if (results.has(result.game) && !isDeepStrictEqual(results.get(result.game), result)) {
      row.refuse(`game ${result.game} is listed twice, with different results`);
    }
    results.set(result.game, result);
    if (row.otherCells().length > 0) own.cells.set(result.game, row.otherCells());
  });
  return { results, own: { titles: otherColumns, cells: own.cells } };
}

/** A last row that a kill or a full disk cut short is left out, and its game counts as not played. */
export function parseGames(
  content: string,
  file: string,
  manifest: Manifest,
  schedule: readonly Pairing[],
): GamesTable {
  try {
    return parseWholeRows(content, file, manifest, schedule);
  } catch (error) {
    const wholeLines = content.slice(0, content.lastIndexOf('\n') + 1);
    if (!(error instanceof InputError) || wholeLines === content || wholeLines === '') throw error;
    return parseWholeRows(wholeLines, file, manifest, schedule);
  }
}
