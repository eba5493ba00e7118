import type { Fault, FaultCause } from '../../engine/bomber/fault.js';
import type { LogLine } from '../../engine/bomber/match.js';
import type { Advice } from '../launch/bot.js';

export const FIXES = {
  crash: 'Fix the error shown. To get it under a debugger, pipe in the input below.',
  loop: 'Keep running: read a state up to END, answer, and read the next, until the input ends.',
  flush: 'It answers only once its input is closed. Flush standard output after each move, and answer on END.',
  flood: 'Print less: look for a loop that prints and never ends.',
  memory: 'Use less memory: look for a list or a search that grows without end.',
  lineEnd: 'End the move with a newline, on a line of its own.',
  lineStart: 'End what you print before the move with a newline, so that the move starts a line.',
  stream: 'Print the move on standard output, not on standard error.',
  prefix: 'A move is a line that starts with ">> ", such as ">> MOVE LEFT".',
  silence: 'Read lines up to END, then print a move such as ">> STAY" and flush standard output.',
  slow: 'Think less on each turn, look for a loop that never ends, and print a move on every path.',
  unknown: 'The moves are STAY, MOVE LEFT, MOVE RIGHT, MOVE UP, MOVE DOWN and DROP BOMB, in capitals.',
  spare: 'Print exactly one line that starts with ">> " a turn; spare moves make the bot play on stale boards.',
} as const;

const FIXES_BY_CAUSE: Partial<Record<FaultCause, string>> = {
  exited: FIXES.loop,
  'closed-output': FIXES.loop,
  'no-line-end': FIXES.lineEnd,
  'move-inside-line': FIXES.lineStart,
  'move-on-stderr': FIXES.stream,
  'output-flood': FIXES.flood,
  'out-of-memory': FIXES.memory,
};

export function withAdvice(fix: string, advice: string | undefined): string {
  return advice ? `${fix} ${advice}` : fix;
}

/** Undefined for a timeout that does not tell its own cause. */
export function fixFor({ kind, cause }: Fault, advice: Advice): string | undefined {
  return (cause && FIXES_BY_CAUSE[cause]) ?? (kind === 'exit' ? withAdvice(FIXES.crash, advice.crash) : undefined);
}

type Printed = readonly Pick<LogLine, 'kind' | 'text'>[];

/** On the first turn, a move that was printed in the wrong way tells the cause too. */
export function fixForFirstTurn(fault: Fault, advice: Advice, printed: Printed): string | undefined {
  const strayMove = printed.find(({ text }) => /\b(STAY|MOVE (LEFT|RIGHT|UP|DOWN)|DROP BOMB)$/i.test(text));
  if (strayMove && !['no-line-end', 'move-inside-line'].includes(fault.cause ?? ''))
    return strayMove.kind === 'stderr' ? FIXES.stream : FIXES.prefix;
  return fixFor(fault, advice);
}

/** For a fault in a recording, where the bot cannot be tried again. `printed` is of the fault's turn. */
export function fixForFault(fault: Fault, advice: Advice, printed: Printed): string {
  if (fault.turn > 0) return fixFor(fault, advice) ?? FIXES.slow;
  return fixForFirstTurn(fault, advice, printed) ?? withAdvice(FIXES.silence, advice.flush);
}
