import type { Move } from '../../src/engine/bomber/move.js';
import { WALKS } from '../../src/engine/bomber/move.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { opponentsOf } from './board.js';
import { leadOf } from './stakes.js';
import { RaceWeights } from './weights.js';

/** A step into a fire that ends the match, may win it, and cannot lose it. */
export interface Ending {
  readonly move: Move;
  /** 1 when it wins whatever the last opponent does. Less when some reply draws, on the scale of the race. */
  readonly value: number;
}

export function bestEnding(state: GameState, seat: number, burning: Uint16Array): Ending | undefined {
  const [opponent, ...others] = opponentsOf(state, seat);
  const fatal = WALKS.filter((walk) => burning[state.destination(state.position[seat], walk)] & (1 << 1));
  if (opponent === undefined || others.length > 0 || fatal.length === 0) return undefined;
  const start = state.clone();
  // A bomb from before we joined the match may be anybody's.
  for (let bomb = 0; bomb < start.bombCount; bomb++)
    start.bombOwners[bomb] ||= ((1 << state.players) - 1) ^ (1 << seat);
  const end = state.clone();
  const moves = new Uint8Array(state.players);
  let ending: Ending | undefined;
  for (const move of fatal) {
    const values = WALKS.map((reply) => {
      moves[seat] = move;
      moves[opponent] = reply;
      step(end.copyFrom(start), moves);
      const lead = leadOf(end, seat);
      if (!end.isOver() || lead < 0) return -1;
      if (lead > 0) return 1;
      return end.isAlive(opponent) ? RaceWeights.draw : RaceWeights.standoff;
    });
    const value = Math.min(...values);
    if (values.includes(1) && value > (ending?.value ?? -1)) ending = { move, value };
  }
  return ending;
}
