import { type Forecast, forecastBlasts, isSurvivable } from '../src/engine/bomber/forecast.js';
import { type Move, WALKS } from '../src/engine/bomber/move.js';
import { addBomb, FUSE_TURNS, type GameState } from '../src/engine/bomber/state.js';

/** The walks that go somewhere, or stay, and leave a way to outlive the bombs on the board. */
export function safeWalks(state: GameState, seat: number, forecast: Forecast): Move[] {
  const here = state.position[seat];
  return WALKS.filter((move) => {
    const target = here + state.offsets[move];
    return state.destination(here, move) === target && isSurvivable(state, forecast, target);
  });
}

/** The forecast if `seat` dropped a bomb on `cell` this turn; nothing when it could not get away from it. */
export function forecastWithBomb(state: GameState, seat: number, cell: number): Forecast | undefined {
  if (state.bombAt(cell) >= 0 || state.bombCount === state.bombCell.length) return undefined;
  const armed = state.clone();
  addBomb(armed, cell, FUSE_TURNS + 1, state.range[seat], 1 << seat);
  const forecast = forecastBlasts(armed);
  return isSurvivable(armed, forecast, cell) ? forecast : undefined;
}
