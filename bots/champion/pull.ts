import { Points } from '../../src/engine/bomber/events.js';
import { forecastBlasts } from '../../src/engine/bomber/forecast.js';
import { Cell, type GameState, Status } from '../../src/engine/bomber/state.js';
import { DIRECTIONS, distancesFrom, opponentsOf, POWER_UPS, UNREACHABLE } from './board.js';
import { Weights } from './weights.js';
import type { Window } from './window.js';

/** What draws us beyond the search's horizon. */
export interface Pull {
  /** By cell: the points for each turn spent there. */
  readonly byCell: Float32Array;
  /** The points in the walls, power-ups and offline players that we can get to. */
  readonly loot: number;
}

/** Spreads each cell's value over the board, fading with every step. */
function blur(state: GameState, values: Float32Array): void {
  const { fade } = Weights;
  for (const direction of DIRECTIONS) {
    const offset = state.offsets[direction];
    const forwards = offset > 0;
    for (let y = 0; y < state.height; y++) {
      for (let x = 0; x < state.width; x++) {
        const cell = forwards ? state.cellAt(x, y) : state.cellAt(state.width - 1 - x, state.height - 1 - y);
        values[cell] = (1 - fade) * values[cell] + fade * values[cell - offset];
      }
    }
  }
}

/** Towards the nearest loot and the richest region; with no loot left, towards the nearest opponent. */
function pullOn(state: GameState, seat: number): Pull {
  const forecast = forecastBlasts(state);
  const { cells, position, status } = state;
  const fromUs = distancesFrom(state, [position[seat]], () => false);
  const isWall = (cell: number): boolean => (cells[cell] & Cell.Breakable) !== 0 && forecast.burning[cell] === 0;
  const byCell = new Float32Array(cells.length);
  for (const [other, cell] of position.entries()) if (status[other] === Status.Offline) byCell[cell] += Points.Kill;
  const prizes: number[] = [];
  let loot = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    byCell[cell] += (isWall(cell) ? Points.Wall : 0) + (cells[cell] & POWER_UPS ? Points.PowerUp : 0);
    if (fromUs[cell] === UNREACHABLE) byCell[cell] = 0;
    if (byCell[cell] > 0) prizes.push(cell);
    // A wall that is about to go draws nobody, but its points are still to be paid.
    loot += byCell[cell] + (cells[cell] & Cell.Breakable && forecast.burning[cell] ? Points.Wall : 0);
  }
  blur(state, byCell);
  const goals = prizes.length > 0 ? prizes : opponentsOf(state, seat).map((other) => position[other]);
  const distances = distancesFrom(state, goals, isWall);
  const slope = prizes.length > 0 ? Weights.lootDistance : Weights.preyDistance;
  const here = distances[position[seat]];
  for (let cell = 0; cell < cells.length; cell++) {
    byCell[cell] = Weights.richness * byCell[cell] - slope * (distances[cell] - here);
  }
  return { byCell, loot };
}

/** By cell of the window. The rest of a large board takes long to survey, so it waits until the window is bare. */
export function pullIn(window: Window, seat: number): Pull {
  const { state, board } = window;
  const near = pullOn(state, seat);
  if (near.loot > 0 || state.cells.length === board.cells.length) return near;
  const { byCell, loot } = pullOn(board, seat);
  return { byCell: window.crop(byCell, near.byCell), loot };
}
