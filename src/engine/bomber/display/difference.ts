import type { Timeline } from '../timeline.js';

export interface Difference {
  readonly turn: number;
  /** Those that played another move. */
  readonly seats: readonly number[];
}

/** The first turn that two runs played differently, among those that both have played. */
export function firstDifference(one: Timeline, other: Timeline): Difference | undefined {
  for (let turn = 0; turn < Math.min(one.turns, other.turns); turn++) {
    const differs = (move: number, seat: number): boolean => move !== other.moves[turn][seat];
    if (one.moves[turn].some(differs))
      return { turn, seats: one.moves[turn].flatMap((move, seat) => (differs(move, seat) ? seat : [])) };
  }
  return undefined;
}
