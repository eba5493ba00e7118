import { deathOf, lastEscape } from './explain.js';
import type { Match } from './match.js';
import type { Move } from './move.js';
import { FLARE_TURNS } from './state.js';

/** A death as a test: from `turn`, can the seat's bot stay alive until `safeTurn`, while the others repeat their moves? */
export interface RetryPosition {
  readonly seat: number;
  /** The last turn with a way out. */
  readonly turn: number;
  /** A move on that turn that leads out. */
  readonly escape: Move;
  /** By then, every bomb that was down at `turn` or at the death has exploded, and its flare is harmless. */
  readonly safeTurn: number;
}

/** `offline`: it died long after a fault had put it out. */
export type NoPosition = 'alive' | 'noWayOut' | 'offline';

export function retryPosition({ timeline, faults }: Match, seat: number): RetryPosition | NoPosition {
  const death = deathOf(timeline, seat);
  if (!death) return 'alive';
  const chance = lastEscape(timeline, death, timeline.turns);
  if (!chance) return faults[seat] ? 'offline' : 'noWayOut';
  const explosions = [chance.turn, death.turn].flatMap((turn) => {
    const { bombDue, bombCount } = timeline.stateAt(turn);
    return [...bombDue.subarray(0, bombCount)];
  });
  const safeTurn = Math.max(death.turn, ...explosions) + FLARE_TURNS - 1;
  return { seat, turn: chance.turn, escape: chance.move, safeTurn };
}
