import { FUSE_TURNS, type GameState, Status } from './state.js';

/** Fills in who owns the bombs of a state that was read from text, given the state of the turn before. */
export function inferOwners(state: GameState, previous: GameState | undefined): void {
  const before =
    previous?.turn === state.turn - 1 && previous.cells.length === state.cells.length ? previous : undefined;
  for (let bomb = 0; bomb < state.bombCount; bomb++) {
    const cell = state.bombCell[bomb];
    if (state.bombDue[bomb] - state.turn === FUSE_TURNS) state.bombOwners[bomb] = droppersOn(state, before, cell);
    else if (before && before.bombAt(cell) >= 0) state.bombOwners[bomb] = before.bombOwners[before.bombAt(cell)];
  }
}

/** Those on the cell who have more bombs out than their older ones explain. */
function droppersOn(state: GameState, before: GameState | undefined, cell: number): number {
  let droppers = 0;
  for (const seat of state.playersAt(cell)) {
    const out = state.maxBombs[seat] - state.bombsInHand[seat];
    if (state.status[seat] === Status.Alive && out > (before ? stillOut(before, seat) : 0)) droppers |= 1 << seat;
  }
  return droppers;
}

function stillOut(before: GameState, seat: number): number {
  let out = before.maxBombs[seat] - before.bombsInHand[seat];
  for (let bomb = 0; bomb < before.bombCount; bomb++) {
    if (before.bombDue[bomb] === before.turn + 1) out -= (before.bombOwners[bomb] >> seat) & 1;
  }
  return out;
}
