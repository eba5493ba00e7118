import type { Fault } from '../engine/bomber/fault.js';
import type { Move } from '../engine/bomber/move.js';

/** Something wrong with an answer that was played all the same. */
export interface Warning {
  readonly code: 'spare-move' | 'unknown-move';
  readonly text: string;
}

export interface Reply {
  readonly move: Move;
  readonly ms: number | null;
  /** Set when, and only when, the move is `None`. */
  readonly fault: Fault | null;
  readonly warnings?: readonly Warning[];
}

/** Whoever holds a seat: a bot's process, or a person at the keyboard. */
export interface Player {
  ask(turn: number, input: string): Promise<Reply>;
  /** Everyone has answered. */
  endTurn?(): void;
  /** It is out, or the match is over. May be called again. */
  stop?(): void;
}
