import { type Forecast, isSurvivable, ReusableForecast, scratchCopyOf } from './forecast.js';
import { type Move, WALKS } from './move.js';
import { addBomb, FUSE_TURNS, type GameState } from './state.js';

/** The walks that go somewhere, or stay, and leave a way to outlive the bombs on the board. */
export function safeWalks(state: GameState, seat: number, forecast: Forecast): Move[] {
  const here = state.position[seat];
  return WALKS.filter((move) => {
    const target = here + state.offsets[move];
    return state.destination(here, move) === target && isSurvivable(forecast, target);
  });
}

let afterDrop = new ReusableForecast(0);

/** Whether `seat` could drop a bomb on `cell` this turn and get away from it. */
export function canEscapeBomb(state: GameState, seat: number, cell: number): boolean {
  if (state.bombAt(cell) >= 0 || state.bombCount === state.bombCell.length) return false;
  const armed = scratchCopyOf(state);
  addBomb(armed, cell, FUSE_TURNS + 1, state.range[seat], 1 << seat);
  if (afterDrop.burning.length !== state.cells.length) afterDrop = new ReusableForecast(state.cells.length);
  return isSurvivable(afterDrop.playOut(armed), cell);
}
