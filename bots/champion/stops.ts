import { Points } from '../../src/engine/bomber/events.js';
import { Move } from '../../src/engine/bomber/move.js';
import { Cell, FUSE_TURNS, type GameState } from '../../src/engine/bomber/state.js';
import { lowestBit, POWER_UPS } from './board.js';
import type { Reach } from './reach.js';
import { later, type Scenario } from './scenarios.js';
import { Effort, RaceWeights } from './weights.js';

/** Something that scores, at the first turn on which it can be done. Turns count from the position that it is for. */
export interface Stop {
  readonly kind: 'drop' | 'pickup';
  readonly cell: number;
  /** The moves that it takes, its own included. */
  readonly turns: number;
  /** Its points and the turn that pays them. For a drop they are an estimate, which needs no forecast of its own. */
  readonly points: number;
  readonly due: number;
  /** In the long run, in points of its turn. */
  readonly worth: number;
  /** Stops are tried in this order, highest first. */
  readonly appeal: number;
}

// V8 folds a module's own constants into the code, but reads an imported one at every use.
const { Breakable, Solid, Bomb, BombUp } = Cell;
const { Left, Down } = Move;
const PRIZES = POWER_UPS;
const FUSE = FUSE_TURNS;
const HASTE = Float64Array.from({ length: 32 }, (_, turns) => RaceWeights.haste ** turns);

/** A bit for each turn on which the player has a bomb to drop. */
function turnsArmed(state: GameState, seat: number, { blocked, turn }: Scenario): number {
  if (state.bombsInHand[seat] > 0) return -1;
  let armed = 0;
  for (let bomb = 0; bomb < state.bombCount; bomb++) {
    // A bomb comes back on the last turn on which it blocks its cell.
    if ((state.bombOwners[bomb] >> seat) & 1) armed |= ~later(blocked[state.bombCell[bomb]], state.turn - turn) >> 1;
  }
  return armed;
}

/** Keeps `stops` in order, and no longer than `most`. */
function insert(stops: Stop[], stop: Stop, most: number): void {
  let place = Math.min(stops.length, most - 1);
  if (place < stops.length && stops[place].appeal >= stop.appeal) return;
  for (; place > 0 && stops[place - 1].appeal < stop.appeal; place--) stops[place] = stops[place - 1];
  stops[place] = stop;
}

function pickupOn({ cells, maxBombs, range }: GameState, seat: number, cell: number, turns: number): Stop {
  const use = cells[cell] & BombUp ? RaceWeights.extraBomb / maxBombs[seat] : RaceWeights.extraRange / range[seat];
  const worth = Points.PowerUp + use;
  return { kind: 'pickup', cell, turns, points: Points.PowerUp, due: turns, worth, appeal: worth * HASTE[turns] };
}

function wallsBeside({ cells, offsets }: GameState, burning: Uint16Array, cell: number): number {
  let walls = 0;
  for (let direction: number = Left; direction <= Down; direction++) {
    const beside = cell + offsets[direction];
    if (cells[beside] & Breakable && burning[beside] === 0) walls++;
  }
  return walls;
}

/** A bomb that breaks nothing can still set off a later one early: the most walls beside a cell of its blast. */
function wallsToLight(state: GameState, seat: number, burning: Uint16Array, cell: number): number {
  let most = 0;
  for (let direction: number = Left; direction <= Down; direction++) {
    const offset = state.offsets[direction];
    for (let hit = cell + offset, left = state.range[seat]; left > 0; hit += offset, left--) {
      if (state.cells[hit] & Solid || (state.cells[hit] & Breakable && burning[hit] === 0)) break;
      most = Math.max(most, wallsBeside(state, burning, hit));
    }
  }
  return most;
}

/** A drop on `cell` with the move that is `turns` from `state`. */
export function dropOn(state: GameState, seat: number, scenario: Scenario, cell: number, turns: number): Stop {
  const { cells, offsets } = state;
  const { burning, blocked, struck } = scenario;
  const passed = state.turn - scenario.turn;
  const fires = later(burning[cell], passed) & -(2 << turns);
  const due = fires === 0 ? turns + FUSE : Math.min(turns + FUSE, lowestBit(fires) + 1);
  let points = 0;
  let worth = 0;
  let turnsSaved = 0;
  for (let direction: number = Left; direction <= Down; direction++) {
    const offset = offsets[direction];
    for (let hit = cell + offset, left = state.range[seat]; left > 0; hit += offset, left--) {
      const content = cells[hit];
      if (content & Solid) break;
      if (!(content & (Breakable | Bomb))) continue;
      const standing = later(blocked[hit], passed) >> due;
      if (standing === 0) continue;
      // What our bombs will hit anyway gains only time. A bomb goes off on the turn after it is hit.
      if (content & Bomb) {
        turnsSaved += Math.max(0, 30 - Math.clz32(standing));
        continue;
      }
      if (struck[hit] & burning[hit] & -burning[hit]) {
        turnsSaved += 31 - Math.clz32(standing);
        break;
      }
      points += Points.Wall;
      worth += RaceWeights.wall;
      if (content & PRIZES) worth += content & BombUp ? RaceWeights.revealBomb : RaceWeights.revealRange;
      break;
    }
  }
  worth += RaceWeights.chain * (worth * (turns + FUSE - due) + RaceWeights.link * turnsSaved);
  // A bomb that breaks nothing is worth a try if it comes back early, or leaves another in hand soon.
  const isSpare = points === 0 && (due < turns + FUSE || (state.maxBombs[seat] > 1 && turns <= Effort.fuseTurns));
  const promise = isSpare ? worth + RaceWeights.fire + wallsToLight(state, seat, burning, cell) : worth;
  return { kind: 'drop', cell, turns, points, due, worth, appeal: promise * HASTE[turns] };
}

/**
 * The nearest pickups and the best few drops within `reach`. The drop that pays first is always among them, since one
 * turn in front can be enough. So are a few links for chains, and the first blast of all if the player `needsFire` to
 * end the match with.
 */
export function stopsFrom(
  state: GameState,
  seat: number,
  scenario: Scenario,
  reach: Reach,
  mostDrops: number,
  needsFire: boolean,
): Stop[] {
  const armed = turnsArmed(state, seat, scenario);
  const passed = state.turn - scenario.turn;
  const pickups: Stop[] = [];
  const stops: Stop[] = [];
  let quickest: Stop | undefined;
  let first: Stop | undefined;
  const links: Stop[] = [];
  for (const cell of reach.cells) {
    const there = reach.turns[cell] & later(scenario.survivable[cell], passed);
    if (there === 0) continue;
    if (state.cells[cell] & PRIZES) {
      insert(pickups, pickupOn(state, seat, cell, lowestBit(there)), Effort.pickups);
      continue;
    }
    // A drop is a turn spent on the cell, once any bomb that lies there has gone.
    const turns = lowestBit(there & (there << 1) & armed & ~later(scenario.blocked[cell], passed));
    if (turns < 0) continue;
    const drop = dropOn(state, seat, scenario, cell, turns);
    if (!first || drop.due < first.due) first = drop;
    if (drop.points === 0) {
      if (drop.appeal > 0) insert(links, drop, Effort.links);
      continue;
    }
    insert(stops, drop, mostDrops);
    if (!quickest || (drop.due - quickest.due || quickest.worth - drop.worth) < 0) quickest = drop;
  }
  if (quickest && !stops.includes(quickest)) stops.push(quickest);
  stops.push(...links);
  if (needsFire && first?.appeal === 0 && first && first.due < (quickest?.due ?? Number.POSITIVE_INFINITY))
    stops.push(first);
  for (const pickup of pickups) insert(stops, pickup, stops.length + 1);
  return stops;
}
