import { repeatedMove } from '../engine/bomber/hindsight/repeat.js';
import type { LogLine, Match } from '../engine/bomber/match.js';
import { Move } from '../engine/bomber/move.js';
import { formatState, inputFor } from '../engine/bomber/protocol.js';
import { step } from '../engine/bomber/turn.js';
import type { Player, Reply } from './player.js';
import { pipesRead } from './process/pipes-read.js';

/** Repeats a seat's moves of an earlier match, its fault included, and stays once they have run out. */
export function recordedPlayer(match: Match, seat: number): Player {
  return {
    async ask(turn): Promise<Reply> {
      const move = repeatedMove(match, turn, seat);
      return { move, ms: null, fault: move === Move.None ? match.faults[seat] : null };
    },
  };
}

/**
 * A bot that joins `match` in the middle is first sent the earlier turns, and its answers to them are ignored. It
 * cannot know whose bombs are down, or remember its plans, in any other way.
 */
export function withHistory(bot: Player, { setup: { names }, timeline }: Match, seat: number): Player {
  const past = timeline.stateAt(0);
  const joinsOn = timeline.turns;
  return {
    async ask(turn, input): Promise<Reply> {
      for (; past.turn < joinsOn; step(past, timeline.moves[past.turn])) {
        const reply = await bot.ask(past.turn, inputFor(formatState(past, names), names, seat));
        if (reply.fault) {
          const detail = `on turn ${past.turn} of the history: ${reply.fault.detail}`;
          return { ...reply, fault: { ...reply.fault, turn, detail } };
        }
        if (past.turn === joinsOn - 1) await pipesRead();
        bot.endTurn?.();
      }
      return bot.ask(turn, input);
    },
    endTurn: () => bot.endTurn?.(),
    stop: () => bot.stop?.(),
  };
}

/** Drops what a bot prints while it is sent the history. The referee's `notes` on it move to its first real turn. */
export function logFrom(turn: number, notes: readonly string[], log: (line: LogLine) => void): (line: LogLine) => void {
  return (line) => {
    if (line.turn >= turn) log(line);
    else if (line.kind === 'warning' && notes.includes(line.text)) log({ ...line, turn });
  };
}
