import type { Match } from './match.js';
import { formatMove, type Move } from './move.js';
import { formatState } from './protocol.js';
import type { GameState } from './state.js';
import { step } from './turn.js';

export const GAME_ENDS = 'GAME ENDS!';

/** The part of a turn that is known before anyone moves. */
export function formatPosition(stateText: string): string {
  return `=======================\n${stateText}-----------------------\n`;
}

/** `state` is the position that the moves answer. */
export function formatActions(state: GameState, moves: readonly Move[]): string {
  let text = `ACTION ${state.turn}\n`;
  for (let seat = 0; seat < state.players; seat++) {
    text += `P${seat}: ${state.isAlive(seat) ? formatMove(moves[seat]) : 'null'}\n`;
  }
  return text;
}

/** The transcript of a match that has been played, a turn at a time. */
export function* formatTranscript(match: Match): Generator<string> {
  const { timeline, setup } = match;
  const state = timeline.stateAt(Math.min(setup.firstTurn, timeline.turns));
  for (; state.turn < timeline.turns; step(state, timeline.moves[state.turn])) {
    yield formatPosition(formatState(state, setup.names)) + formatActions(state, timeline.moves[state.turn]);
  }
  yield formatPosition(formatState(state, setup.names)) + (match.finished ? `${GAME_ENDS}\n` : '');
}
