import type { Match } from '../match.js';
import { Move } from '../move.js';

/** What a seat plays when it repeats a match: its moves and its fault. Where it was out, or they run out, it stays. */
export function repeatedMove({ timeline, faults }: Match, turn: number, seat: number): Move {
  const move = timeline.moves[turn]?.[seat] ?? Move.Stay;
  return move === Move.None && faults[seat]?.turn !== turn ? Move.Stay : move;
}

/** Everybody's repeated moves, by turn. After `lastTurn` they all stay. */
export function repeatedMoves(match: Match, lastTurn: number): (turn: number) => readonly Move[] {
  const known: Move[][] = [];
  return (turn) => {
    known[turn] ??= match.faults.map((_, seat) => (turn > lastTurn ? Move.Stay : repeatedMove(match, turn, seat)));
    return known[turn];
  };
}
