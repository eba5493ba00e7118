import { ALL_STAY, FORECAST_TURNS } from '../../src/engine/bomber/forecast.js';
import { Move, WALKS } from '../../src/engine/bomber/move.js';
import { type GameState, Status } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { leadOf } from './stakes.js';

/**
 * With no way out, the first move of the walk that leaves the best standings, and then of the longest one. A death in
 * an old flare or in one's own blast pays nobody.
 */
export function lastStand(start: GameState, seat: number): Move {
  const moves = Uint8Array.from(ALL_STAY);
  const known = new Map<number, number>();
  const states = Array.from({ length: FORECAST_TURNS + 2 }, () => start.clone());
  states[0].status.fill(Status.Dead)[seat] = Status.Alive;

  const worthOf = (move: Move, depth: number): number => {
    const state = states[depth + 1].copyFrom(states[depth]);
    moves[seat] = move;
    step(state, moves);
    if (!state.isAlive(seat) || depth === FORECAST_TURNS) return leadOf(state, seat) + depth / FORECAST_TURNS;
    const place = depth * state.cells.length + state.position[seat];
    const worth = known.get(place) ?? Math.max(...WALKS.map((walk) => worthOf(walk, depth + 1)));
    known.set(place, worth);
    return worth;
  };
  const worths = WALKS.map((walk) => worthOf(walk, 0));
  const best = Math.max(...worths);
  // A drop is a stay that may still score, if it costs nothing.
  known.clear();
  return worthOf(Move.Bomb, 0) >= best ? Move.Bomb : WALKS[worths.indexOf(best)];
}
