import type { Move } from '../../src/engine/bomber/move.js';
import { WALKS } from '../../src/engine/bomber/move.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { opponentsOf } from './board.js';
import { leadOf } from './stakes.js';

/** A step into a fire that ends the match with us in front, whatever the last opponent does. */
export function winningExit(state: GameState, seat: number, burning: Uint16Array): Move | undefined {
  const [opponent, ...others] = opponentsOf(state, seat);
  const fatal = WALKS.filter((walk) => burning[state.destination(state.position[seat], walk)] & (1 << 1));
  if (opponent === undefined || others.length > 0 || fatal.length === 0) return undefined;
  const start = state.clone();
  // A bomb from before we joined the match may be anybody's.
  for (let bomb = 0; bomb < start.bombCount; bomb++)
    start.bombOwners[bomb] ||= ((1 << state.players) - 1) ^ (1 << seat);
  const end = state.clone();
  const moves = new Uint8Array(state.players);
  return fatal.find((walk) =>
    WALKS.every((reply) => {
      moves[seat] = walk;
      moves[opponent] = reply;
      step(end.copyFrom(start), moves);
      return end.isOver() && leadOf(end, seat) > 0;
    }),
  );
}
