import path from 'node:path';
import type { Command } from 'commander';
import { canEscapeBomb } from '../engine/bomber/escape.js';
import { deathOf, lastEscape } from '../engine/bomber/explain.js';
import { type BomberMap, MIN_PLAYERS, requireSeats, seatsOn } from '../engine/bomber/map.js';
import type { Match } from '../engine/bomber/match.js';
import { formatMove, WALKS } from '../engine/bomber/move.js';
import { explainDeath } from '../engine/bomber/narrate.js';
import { startState } from '../engine/bomber/state.js';
import { InputError } from '../engine/errors.js';
import { didYouMean, plural } from '../engine/text.js';
import { exists, isFolder, pathsIn } from '../repository/files.js';
import { bundledMapNames, readMap } from '../repository/maps.js';
import { type MatchFileKind, matchFileKind, parseMatchFile, readMatchBytes } from '../repository/recordings/reader.js';
import { printStandings } from './match-report.js';
import { addExamples, jsonOption } from './options.js';
import { printJson, printLines } from './output.js';

function mapWarnings(map: BomberMap, seats: number): string[] {
  const state = startState(map, seats);
  const unused = (map.rows.join('').match(/\d/g) ?? []).filter((digit) => Number(digit) > seats);
  const canOpen = (seat: number): boolean =>
    WALKS.some((move) => canEscapeBomb(state, seat, state.destination(state.position[seat], move)));
  const cornered = [...state.position.keys()].filter((seat) => !canOpen(seat));
  return [
    ...unused.map((digit) => `spawn ${digit} is never used, since there is no spawn ${seats}`),
    ...cornered.map((seat) => `seat ${seat} cannot escape a bomb dropped on or beside its spawn`),
  ];
}

function inspectMap(place: string, json: boolean): void {
  const map = readMap(place);
  requireSeats(map, MIN_PLAYERS, place);
  const { name, rows } = map;
  const count = (pattern: RegExp): number => rows.join('').match(pattern)?.length ?? 0;
  const [width, height, seats] = [rows[0].length, rows.length, seatsOn(map)];
  const [breakableWalls, bombUps, powerUps] = [count(/[XBP]/g), count(/B/g), count(/P/g)];
  const warnings = mapWarnings(map, seats);
  if (json) printJson({ kind: 'map', name, width, height, seats, breakableWalls, bombUps, powerUps, rows, warnings });
  else {
    printLines([
      `Map ${name}: ${width} wide, ${height} high, for up to ${seats} players`,
      `${plural(breakableWalls, 'breakable wall')}, hiding ${bombUps} Bomb+ and ${powerUps} Power+`,
      ...rows.map((row) => `  ${row}`),
      ...warnings.map((warning) => `warning: ${warning}`),
    ]);
  }
}

function inspectMatch(kind: MatchFileKind, match: Match, logLines: number, json: boolean): void {
  const { timeline, setup, faults } = match;
  const deaths = setup.names.flatMap((_, seat) => deathOf(timeline, seat) ?? []).sort((a, b) => a.turn - b.turn);
  const warnings = match.finished ? [] : [`it was cut short, and plays up to turn ${timeline.turns}`];
  if (json) {
    const explained = deaths.map((death) => {
      const chance = lastEscape(timeline, death);
      return { ...death, lastEscape: chance ? { turn: chance.turn, move: formatMove(chance.move) } : null };
    });
    printJson({ kind, ...match.result(), deaths: explained, logLines, warnings });
    return;
  }
  const section = (seat: number, lines: string[]): string[] => [
    '',
    `${setup.names[seat]}:`,
    ...lines.map((line) => `  ${line}`),
  ];
  printLines([`A ${kind} with ${plural(logLines, 'log line')}`]);
  printStandings(match);
  printLines([
    ...faults.flatMap((fault, seat) =>
      fault ? section(seat, `went offline on turn ${fault.turn}: ${fault.detail}`.split('\n')) : [],
    ),
    ...deaths.flatMap((death) => section(death.seat, explainDeath(match, death))),
    ...warnings.map((warning) => `warning: ${warning}`),
  ]);
}

/** A path, or else the name of a bundled map or of a save in the data folder. */
async function find(typed: string): Promise<string> {
  if (exists(typed) || bundledMapNames().includes(typed)) return typed;
  const saves = (await import('../repository/saves/library.js')).listSaves();
  const save = saves.find(({ name }) => name === typed);
  if (save) return save.folder;
  const nearby = pathsIn(path.dirname(typed));
  const hint = didYouMean(typed, [...bundledMapNames(), ...saves.map(({ name }) => name), ...nearby]);
  throw new InputError(`${typed}: no such file, folder, bundled map or save.${hint}`);
}

async function run(typed: string, { json = false }: { json?: boolean }): Promise<void> {
  const place = await find(typed);
  if (isFolder(place)) return (await import('./inspect-save.js')).inspectSave(place, json);
  const bytes = exists(place) ? readMatchBytes(place) : undefined;
  const kind = bytes && matchFileKind(bytes);
  if (!kind) return inspectMap(place, json);
  let logLines = 0;
  const match = parseMatchFile(bytes, place, () => logLines++);
  inspectMatch(kind, match, logLines, json);
}

export function define(command: Command): void {
  command
    .summary('report on a map, a recording or a save folder')
    .description('Tells what a map, a recording, a transcript or a save folder holds, and its problems. Never writes.')
    .argument('<path>')
    .addOption(jsonOption())
    .action(run);
  addExamples(command, 'blastdeck inspect classic', 'blastdeck inspect game.jsonl --json');
}
