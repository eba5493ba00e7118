import { LogStore } from '../../engine/bomber/logs/store.js';
import { Match } from '../../engine/bomber/match.js';
import type { Move } from '../../engine/bomber/move.js';
import { formatState, inputFor } from '../../engine/bomber/protocol.js';
import type { GameResult } from '../../engine/contest/result.js';
import type { PackedGame, PackedMatch } from '../data.js';

/** Plays the moves again by the engine's rules. */
export function unpackMatch({ setup, moves, times, faults, log }: PackedMatch): { match: Match; logs: LogStore } {
  const match = new Match(setup);
  const seats = setup.names.length;
  for (let start = 0; start < moves.length; start += seats) {
    match.add({
      moves: Array.from(moves.slice(start, start + seats), (digit) => Number(digit) as Move),
      times: times.slice(start, start + seats).map((ms) => (ms < 0 ? null : ms)),
      faults: faults.map((fault) => (fault?.turn === match.timeline.turns ? fault : null)),
    });
  }
  const logs = new LogStore(match, { lines: Infinity, characters: Infinity });
  for (const [turn, seat, kind, text, colours] of log) logs.log({ turn, seat, kind, text, colours });
  logs.narrate();
  return { match, logs };
}

/** What a seat's bot read on each turn, up to `lastTurn`. */
export function inputsOf({ setup: { names }, timeline }: Match, seat: number, lastTurn: number): string[] {
  return Array.from({ length: lastTurn + 1 }, (_, turn) =>
    inputFor(formatState(timeline.stateAt(turn), names), names, seat),
  );
}

export function unpackGame([game, map, turns, , seats]: PackedGame): GameResult {
  return {
    game,
    map,
    seed: 0,
    turns,
    bots: seats.map(([bot]) => bot),
    seats: seats.map(([, points, kind]) => ({ points, fault: kind && { kind, detail: '' } })),
  };
}
