import type { Match } from '../engine/bomber/match.js';
import { Move } from '../engine/bomber/move.js';
import type { Player, Reply } from './player.js';

/** Repeats a seat's moves of an earlier match, its fault included, and stays once they have run out. */
export function recordedPlayer(match: Match, seat: number): Player {
  const replyOn = (turn: number): Reply => {
    const move = match.timeline.moves[turn]?.[seat] ?? Move.Stay;
    if (move !== Move.None) return { move, ms: null, fault: null };
    const fault = match.faults[seat];
    // Otherwise it was dead by then, which it may have escaped this time.
    return fault?.turn === turn ? { move, ms: null, fault } : { move: Move.Stay, ms: null, fault: null };
  };
  return { ask: async (turn) => replyOn(turn) };
}
