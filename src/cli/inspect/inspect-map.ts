import { canEscapeBomb } from '../../engine/bomber/escape.js';
import { GENERATED } from '../../engine/bomber/generate.js';
import { type BomberMap, MIN_PLAYERS, seatsOn } from '../../engine/bomber/map.js';
import { WALKS } from '../../engine/bomber/move.js';
import { startState } from '../../engine/bomber/state.js';
import { plural } from '../../engine/text.js';
import { isFile } from '../../repository/files.js';
import { mapForMatch } from '../../repository/maps.js';
import { printJson, printLines } from '../output/output.js';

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

/** Up to four players get the same generated map. */
const GENERATED_SEATS = 4;

export function inspectMap(place: string, json: boolean, seed: number = 1): void {
  const isGenerated = place === GENERATED && !isFile(place);
  const map = mapForMatch(place, isGenerated ? GENERATED_SEATS : MIN_PLAYERS, seed);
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
      ...(isGenerated
        ? [`Each seed gives another map. This is that of --seed ${seed}; five or more players get a larger one.`]
        : []),
      ...rows.map((row) => `  ${row}`),
      ...warnings.map((warning) => `warning: ${warning}`),
    ]);
  }
}
