import type { LogLine, MatchSetup, PlayedTurn } from '../../engine/bomber/match.js';
import { formatMove } from '../../engine/bomber/move.js';
import type { GameState } from '../../engine/bomber/state.js';

export const RECORDING_FORMAT = 'blastdeck-recording';
export const RECORDING_VERSION = 1;

export function formatHeader({ map, names, bots, seed, turnLimit, firstTurn, stall, inContest }: MatchSetup): string {
  return `${JSON.stringify({ format: RECORDING_FORMAT, version: RECORDING_VERSION, map, names, bots, seed, turnLimit, firstTurn, stall, inContest })}\n`;
}

/** `state` is the position that the moves answer. */
export function formatTurn(state: GameState, { moves, times, faults }: PlayedTurn): string {
  const faultsBySeat = faults.flatMap((fault, seat) =>
    fault ? { seat, kind: fault.kind, cause: fault.cause, detail: fault.detail } : [],
  );
  return `${JSON.stringify({
    turn: state.turn,
    scores: [...state.score],
    moves: moves.map((move, seat) => (state.isAlive(seat) ? formatMove(move) : null)),
    ms: times,
    faults: faultsBySeat.length > 0 ? faultsBySeat : undefined,
  })}\n`;
}

/** It ends a match that was left unfinished. It is a log line, which every reader accepts. */
export const STOPPED_LINE = '{"log":[],"stopped":true}\n';

export function formatLog(lines: readonly LogLine[]): string {
  const log = lines.map(({ turn, seat, kind, text, count, colours }) =>
    colours ? [turn, seat, kind, text, colours] : [turn, seat, kind, count ?? text],
  );
  return `${JSON.stringify({ log })}\n`;
}
