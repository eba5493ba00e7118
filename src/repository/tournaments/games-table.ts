import { isDeepStrictEqual } from 'node:util';
import { MAX_PLAYERS } from '../../engine/bomber/map.js';
import type { Format } from '../../engine/contest/formats/format.js';
import { type GameResult, placesOf, type SeatResult, winnerOf } from '../../engine/contest/result.js';
import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import type { Cell } from '../csv/cells.js';
import { parseTable } from '../csv/read.js';
import type { Row } from '../csv/row.js';
import { botNames, type Manifest, mapName } from './manifest.js';

const NOT_RECORDED = 'none';
const IN_DOUBT = ' in doubt';

/** Who played is not read from a row, since a spreadsheet turns a name such as 007 into a number. */
export interface GameRow {
  readonly outcome: Omit<GameResult, 'map' | 'bots'>;
  readonly line: number;
  /** Under the columns that the user added. */
  readonly ownCells: readonly Cell[];
}

export interface GamesTable {
  /** By game. */
  readonly rows: ReadonlyMap<number, GameRow>;
  readonly ownTitles: readonly string[];
}

/** Relative to the contest's folder. */
export function recordingName(game: number): string {
  return `recordings/game-${String(game).padStart(6, '0')}.jsonl`;
}

export function gameTitles({ settings }: Manifest, { needsDigest }: Format): string[] {
  const seats = Array.from({ length: settings.players }, (_, seat) =>
    ['bot', 'points', 'place', 'fault'].map((title) => `${title}_${seat}`),
  );
  return ['game', 'map', 'seed', 'turns', 'winner', ...seats.flat(), ...(needsDigest ? ['digest'] : []), 'recording'];
}

/** Gives what turns a result into the cells under `gameTitles`. */
export function gameCellsFor(manifest: Manifest, format: Format): (result: GameResult) => Cell[] {
  const [names, maps] = [botNames(manifest), manifest.settings.maps.map(mapName)];
  return (result) => {
    const { game, map, seed, turns, digest = '' } = result;
    const [places, winner] = [placesOf(result), winnerOf(result)];
    const seats = result.seats.flatMap(({ points, fault }, seat) => [
      names[result.bots[seat]],
      points,
      places[seat],
      fault ? `${fault.kind}${fault.isInDoubt ? IN_DOUBT : ''}: ${fault.detail}` : '',
    ]);
    const start = [game, maps[map], seed, turns, winner === undefined ? '' : names[winner]];
    const recording = format.isRecorded?.(game) === false ? NOT_RECORDED : recordingName(game);
    return [...start, ...seats, ...(format.needsDigest ? [digest] : []), recording];
  };
}

const SEAT_TITLES = Array.from({ length: MAX_PLAYERS }, (_, seat) => ({
  points: `points_${seat}`,
  fault: `fault_${seat}`,
}));

function seatFrom(row: Row<string>, titles: { points: string; fault: string }): SeatResult {
  const [points, fault] = [row.whole(titles.points), row.text(titles.fault)];
  if (fault === '') return { points, fault: null };
  const [, word, doubt, detail] = /^(\w*)( in doubt)?:? ?(.*)$/s.exec(fault) ?? [];
  const kind = word.toLowerCase();
  if (kind === 'timeout' || kind === 'exit')
    return { points, fault: { kind, detail, ...(doubt && { isInDoubt: true }) } };
  return row.refuse(`${titles.fault} ${quoted(fault)} starts with neither "timeout" nor "exit"`);
}

function parseWholeRows(content: string, file: string, manifest: Manifest, format: Format): GamesTable {
  const rows = new Map<number, GameRow>();
  const columns = gameTitles(manifest, format).map((name) => ({
    name,
    optional: /^(map|winner|bot|place)/.test(name),
  }));
  const seatTitles = SEAT_TITLES.slice(0, manifest.settings.players);
  const { otherColumns } = parseTable(content, file, columns, (row) => {
    const [game, seed] = [row.whole('game'), row.whole('seed')];
    // The last cell, so it also shows that the row is whole.
    if (![recordingName(game), NOT_RECORDED].includes(row.text('recording').toLowerCase()))
      row.refuse(`recording must be ${recordingName(game)}`);
    const played = { game, seed, turns: row.whole('turns'), seats: seatTitles.map((titles) => seatFrom(row, titles)) };
    const outcome = format.needsDigest ? { ...played, digest: row.text('digest').toLowerCase() } : played;
    if (rows.has(game) && !isDeepStrictEqual(rows.get(game)?.outcome, outcome))
      row.refuse(`game ${game} is listed twice, with different results`);
    rows.set(game, { outcome, line: row.line, ownCells: row.otherCells() });
  });
  return { rows, ownTitles: otherColumns };
}

/** A last row that a kill or a full disk cut short is skipped, and its game counts as not played. */
export function parseGames(content: string, file: string, manifest: Manifest, format: Format): GamesTable {
  if (content === '') return { rows: new Map(), ownTitles: [] };
  try {
    return parseWholeRows(content, file, manifest, format);
  } catch (error) {
    const wholeLines = content.slice(0, content.lastIndexOf('\n') + 1);
    if (!(error instanceof InputError) || wholeLines === content || wholeLines === '') throw error;
    return parseWholeRows(wholeLines, file, manifest, format);
  }
}
