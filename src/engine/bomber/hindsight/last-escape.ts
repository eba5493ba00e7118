import { type Death, winningLead } from '../explain.js';
import { FORECAST_TURNS } from '../forecast.js';
import type { Match } from '../match.js';
import type { Move } from '../move.js';
import { repeatedMoves } from './repeat.js';
import { findLine, type Goal } from './search.js';

export interface Escape {
  readonly turn: number;
  readonly move: Move;
}

/** How far before a death an escape is looked for. */
export const ESCAPE_LOOKBACK = 30;
const NODES = 50_000;

/**
 * The last turn on which the victim could still have walked to safety, and the move. The others play as they did up to
 * the turn `repeatUntil` and then stand still; safety is outliving every bomb. An offline victim is judged from its
 * last turn online. A winning death has none.
 */
export function lastEscape(match: Match, death: Death, repeatUntil: number = death.turn): Escape | undefined {
  if (winningLead(match, death)) return undefined;
  const { seat } = death;
  const goal: Goal = {
    seat,
    drops: false,
    nodes: NODES,
    movesOn: repeatedMoves(match, repeatUntil),
    isEnd: (state) => state.turn > death.turn + FORECAST_TURNS || !state.isAlive(seat),
    merit: (state) => Number(state.isAlive(seat)),
  };
  for (let turn = death.turn; turn >= Math.max(0, death.turn - ESCAPE_LOOKBACK); turn--) {
    const line = findLine(match.timeline.stateAt(turn), goal);
    if (line) return { turn, move: line[0] };
  }
  return undefined;
}
