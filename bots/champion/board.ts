import { Move } from '../../src/engine/bomber/move.js';
import { Cell, type GameState } from '../../src/engine/bomber/state.js';

export const POWER_UPS: number = Cell.BombUp | Cell.PowerUp;
export const DIRECTIONS: readonly Move[] = [Move.Left, Move.Right, Move.Up, Move.Down];
export const UNREACHABLE = 0xffff;

export function powerUpIn(content: number): 'Bomb+' | 'Power+' {
  return content & Cell.BombUp ? 'Bomb+' : 'Power+';
}

export function opponentsOf(state: GameState, seat: number): number[] {
  return [...state.status.keys()].filter((other) => other !== seat && state.isAlive(other));
}

/** The steps between two cells, if nothing were in the way. */
export function gap(state: GameState, from: number, to: number): number {
  return Math.abs(state.xOf(from) - state.xOf(to)) + Math.abs(state.yOf(from) - state.yOf(to));
}

/** By cell: the steps from the nearest source. A cell that `isWall` is reached, but not passed unless it is a source. */
export function distancesFrom(state: GameState, sources: number[], isWall: (cell: number) => boolean): Uint16Array {
  const distances = new Uint16Array(state.cells.length).fill(UNREACHABLE);
  const queue = [...sources];
  for (const source of sources) distances[source] = 0;
  for (const cell of queue) {
    for (const direction of DIRECTIONS) {
      const next = cell + state.offsets[direction];
      if (distances[next] !== UNREACHABLE || state.cells[next] & Cell.Solid) continue;
      distances[next] = distances[cell] + 1;
      if (!isWall(next)) queue.push(next);
    }
  }
  return distances;
}

/** Whether to try a drop: it has a bomb, or one is about to go off and may come back in time. */
export function mayDrop(state: GameState, seat: number): boolean {
  if (state.bombsInHand[seat] > 0) return true;
  for (let bomb = 0; bomb < state.bombCount; bomb++) {
    const owners = state.bombOwners[bomb];
    if (state.bombDue[bomb] === state.turn + 1 && (owners >> seat) & 1) return true;
  }
  return false;
}

/** The first of the turns in a set of bits; -1 for none. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
