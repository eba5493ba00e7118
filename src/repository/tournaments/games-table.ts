import { isDeepStrictEqual } from 'node:util';
import { MAX_PLAYERS } from '../../engine/bomber/map.js';
import { type GameResult, placesOf, type SeatResult, winnerOf } from '../../engine/contest/result.js';
import type { Pairing } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import type { Cell } from '../csv/cells.js';
import { findHeader } from '../csv/header.js';
import { parseTable } from '../csv/read.js';
import { Row } from '../csv/row.js';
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

const SEAT_TITLES = Array.from({ length: MAX_PLAYERS }, (_, seat) => ({
  points: `points_${seat}`,
  fault: `fault_${seat}`,
}));

function seatFrom(row: Row<string>, seat: number): SeatResult {
  const [points, fault] = [row.whole(SEAT_TITLES[seat].points), row.text(SEAT_TITLES[seat].fault)];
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

const CELL_AS_WRITTEN = String.raw`("[^"\r\n]*(?:""[^"\r\n]*)*"|(?!\s)[^",\r\n]*(?<!\s))`;

/**
 * Reads a table that is just as blastdeck wrote it, in a third of the time that csv-parse takes. Undefined for any
 * other, and for one with a mistake: `parseWholeRows` reads those, and gives the messages.
 */
function parseAsWritten(
  content: string,
  file: string,
  manifest: Manifest,
  schedule: readonly Pairing[],
): GamesTable | undefined {
  const titles = gameTitles(manifest);
  const start = `${titles.join(',')}\n`;
  if (!content.startsWith(start)) return undefined;
  const [header, table] = [findHeader(start, file, titles), emptyGamesTable()];
  const row = new RegExp(String.raw`(\d+)${`,${CELL_AS_WRITTEN}`.repeat(titles.length - 1)}\n`, 'y');
  const unquote = (cell: string): string => (cell[0] === '"' ? cell.slice(1, -1).replaceAll('""', '"') : cell);
  try {
    for (row.lastIndex = start.length; row.lastIndex < content.length; ) {
      const cells = row.exec(content)?.slice(1).map(unquote);
      const result = cells && resultFrom(new Row(header, cells, 0), manifest, schedule);
      if (!result || table.results.has(result.game)) return undefined;
      table.results.set(result.game, result);
    }
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  return table;
}

/** A last row that a kill or a full disk cut short is left out, and its game counts as not played. */
export function parseGames(
  content: string,
  file: string,
  manifest: Manifest,
  schedule: readonly Pairing[],
): GamesTable {
  try {
    return parseAsWritten(content, file, manifest, schedule) ?? parseWholeRows(content, file, manifest, schedule);
  } catch (error) {
    const wholeLines = content.slice(0, content.lastIndexOf('\n') + 1);
    if (!(error instanceof InputError) || wholeLines === content || wholeLines === '') throw error;
    return parseWholeRows(wholeLines, file, manifest, schedule);
  }
}
