import { Points } from '../../src/engine/bomber/events.js';
import { FORECAST_TURNS } from '../../src/engine/bomber/forecast.js';
import { Move } from '../../src/engine/bomber/move.js';
import { Cell, FLARE_TURNS, type GameState } from '../../src/engine/bomber/state.js';
import { DIRECTIONS, lowestBit, POWER_UPS } from './board.js';
import { type Reach, WALK_TURNS } from './reach.js';
import type { Scenario } from './scenarios.js';
import { Effort, RaceWeights } from './weights.js';

/** Something that scores, at the first turn on which it can be made. */
export interface Stop {
  /** A grab takes a power-up out of a fire. The player dies, but the points count. */
  readonly kind: 'drop' | 'pickup' | 'grab';
  readonly cell: number;
  /** Where the player is just before a drop or a grab, or just after a pickup. */
  readonly via: number;
  /** The moves that it takes, its own included. */
  readonly turns: number;
  /** In the long run, in points of its turn. */
  readonly worth: number;
}

const { Breakable, BombUp } = Cell;
const { Left, Down } = Move;
const BLAST_STOPPERS = Cell.Solid | Breakable;

/** An estimate, to choose which drops are worth a forecast: the walls in line with a cell. */
function worthOfDrop({ cells, offsets }: GameState, cell: number, range: number): number {
  let worth = 0;
  for (let direction: number = Left; direction <= Down; direction++) {
    let hit = cell + offsets[direction];
    for (let left = range; left > 1 && !(cells[hit] & BLAST_STOPPERS); left--) hit += offsets[direction];
    if (!(cells[hit] & Breakable)) continue;
    worth += RaceWeights.wall;
    if (cells[hit] & POWER_UPS) worth += cells[hit] & BombUp ? RaceWeights.revealBomb : RaceWeights.revealRange;
  }
  return worth;
}

function worthOfPickup({ cells, maxBombs, range }: GameState, seat: number, cell: number): number {
  const use = cells[cell] & BombUp ? RaceWeights.extraBomb / maxBombs[seat] : RaceWeights.extraRange / range[seat];
  return Points.PowerUp + use;
}

/** The turns from now at which the player must be on `via`. */
export function viaTurn({ kind, turns }: Stop): number {
  return kind === 'pickup' ? turns : turns - 1;
}

/** The steps onto a power-up that still burns, on the turn after its wall has gone. */
export function grabsFrom(future: GameState[], reach: Reach, { fires, fireCount }: Scenario): Stop[] {
  const [{ cells, offsets }] = future;
  const grabs: Stop[] = [];
  for (let fire = 0; fire < fireCount; fire++) {
    const cell = fires[fire];
    if (!(cells[cell] & POWER_UPS)) continue;
    const turns = 1 + future.findIndex((state) => state.flareAt(cell) === FLARE_TURNS);
    if (turns === 0 || future[turns].flareAt(cell) === FLARE_TURNS) continue;
    const side = DIRECTIONS.find((direction) => (reach.turns[cell + offsets[direction]] >> (turns - 1)) & 1);
    if (side) grabs.push({ kind: 'grab', cell, via: cell + offsets[side], turns, worth: Points.PowerUp });
  }
  return grabs;
}

function appealOf({ worth, turns }: Stop): number {
  return worth / (turns + RaceWeights.walkBias);
}

/**
 * The nearest pickups and the best few drops. `future` is the board by turns from now, if nobody does anything.
 * No drop is later than `lastDrop` turns from now.
 */
export function stopsFrom(
  future: GameState[],
  seat: number,
  reach: Reach,
  mostDrops: number,
  lastDrop: number,
): Stop[] {
  const [now] = future;
  let armed = 0;
  for (let turn = 1; turn <= Math.min(WALK_TURNS, lastDrop); turn++) {
    if (future[turn].bombsInHand[seat] > 0) armed |= 1 << turn;
  }
  const pickups: Stop[] = [];
  const drops: Stop[] = [];
  let soonest: Stop | undefined;
  for (const cell of reach.cells) {
    const there = reach.turns[cell];
    if (now.cells[cell] & POWER_UPS) {
      if (pickups.length === Effort.pickups) continue;
      pickups.push({ kind: 'pickup', cell, via: cell, turns: lowestBit(there), worth: worthOfPickup(now, seat, cell) });
      continue;
    }
    // A drop is a turn spent on the cell.
    const turns = lowestBit(there & (there << 1) & armed);
    if (turns < 0 || future[turns].cells[cell] & Cell.Bomb) continue;
    const drop: Stop = {
      kind: 'drop',
      cell,
      via: cell,
      turns,
      worth: worthOfDrop(future[FORECAST_TURNS], cell, now.range[seat]),
    };
    if (drop.worth > 0) drops.push(drop);
    if (!soonest || turns < soonest.turns) soonest = drop;
  }
  if (drops.length > mostDrops) drops.sort((a, b) => appealOf(b) - appealOf(a)).length = mostDrops;
  // The soonest drop counts even if it breaks nothing, since a leader needs only a fire to end the match.
  if (soonest && !drops.includes(soonest)) drops.push(soonest);
  return pickups.concat(drops);
}
