import type { Fault, FaultCause } from '../../engine/bomber/fault.js';
import type { Bot } from '../launch/bot.js';
import type { Warning } from '../player.js';
import { awkwardPositions, type CheckPosition, plainTrial } from './positions.js';
import { type Exchange, runTrial } from './trial.js';

export interface Check {
  readonly name: string;
  readonly ok: boolean;
  readonly detail: string;
  /** Both only for a failure: the likely fix, and the input that broke the bot. */
  readonly fix?: string;
  readonly input?: string;
}

const FIXES = {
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
};

const FIXES_BY_CAUSE: Partial<Record<FaultCause, string>> = {
  exited: FIXES.loop,
  'closed-output': FIXES.loop,
  'no-line-end': FIXES.lineEnd,
  'move-inside-line': FIXES.lineStart,
  'move-on-stderr': FIXES.stream,
  'output-flood': FIXES.flood,
  'out-of-memory': FIXES.memory,
};

function failure(name: string, { input }: Exchange, detail: string, fix: string): Check {
  return { name, ok: false, detail, fix, input };
}

function warningIn({ warnings }: Exchange, code: Warning['code']): string | undefined {
  return warnings.find((warning) => warning.code === code)?.text;
}

function withAdvice(fix: string, advice: string | undefined): string {
  return advice ? `${fix} ${advice}` : fix;
}

/** Undefined for a timeout that does not tell its own cause. */
function fixFor({ kind, cause }: Fault, { advice }: Bot): string | undefined {
  return (cause && FIXES_BY_CAUSE[cause]) ?? (kind === 'exit' ? withAdvice(FIXES.crash, advice.crash) : undefined);
}

async function fixForNoAnswer(bot: Bot, fault: Fault, log: Exchange['log'], timeoutMs: number): Promise<string> {
  const strayMove = log.find(({ text }) => /\b(STAY|MOVE (LEFT|RIGHT|UP|DOWN)|DROP BOMB)$/i.test(text));
  if (strayMove && !['no-line-end', 'move-inside-line'].includes(fault.cause ?? ''))
    return strayMove.kind === 'stderr' ? FIXES.stream : FIXES.prefix;
  const fix = fixFor(fault, bot);
  if (fix) return fix;
  const [withInputClosed] = await runTrial(bot, plainTrial(), timeoutMs, true);
  return withInputClosed.fault ? FIXES.silence : withAdvice(FIXES.flush, bot.advice.flush);
}

function checkWarnings(name: string, exchanges: readonly Exchange[], code: Warning['code'], fix: string): Check {
  const guilty = exchanges.find((exchange) => warningIn(exchange, code));
  return guilty ? failure(name, guilty, warningIn(guilty, code) ?? '', fix) : { name, ok: true, detail: '' };
}

function checkTiming(bot: Bot, exchanges: readonly Exchange[], timeoutMs: number): Check {
  const name = 'answers in time';
  const last = exchanges[exchanges.length - 1];
  const { fault } = last;
  if (fault) return failure(name, last, `turn ${fault.turn}: ${fault.detail}`, fixFor(fault, bot) ?? FIXES.slow);
  const slowest = Math.max(...exchanges.slice(1).map(({ ms }) => ms ?? 0));
  return { name, ok: true, detail: `slowest turn ${slowest} ms of ${timeoutMs}` };
}

async function checkSituation(bot: Bot, { name, fix, trials }: CheckPosition, timeoutMs: number): Promise<Check> {
  for (const trial of trials) {
    for (const exchange of await runTrial(bot, trial, timeoutMs)) {
      const problem = exchange.fault?.detail ?? warningIn(exchange, 'unknown-move');
      if (problem) return failure(name, exchange, `in seat ${trial.seat}: ${problem}`, fix);
    }
  }
  return { name, ok: true, detail: '' };
}

/** The checklist, as it is worked through. It stops early when a bot fails plain play, since all the rest would echo that. */
export async function* checkBot(bot: Bot, timeoutMs: number): AsyncGenerator<Check> {
  const exchanges = await runTrial(bot, plainTrial(), timeoutMs);
  const [first] = exchanges;
  const name = 'starts and answers its first turn';
  if (first.fault)
    return yield failure(name, first, first.fault.detail, await fixForNoAnswer(bot, first.fault, first.log, timeoutMs));
  yield { name, ok: true, detail: `after ${first.ms} ms` };
  const [timing, moves] = [
    checkTiming(bot, exchanges, timeoutMs),
    checkWarnings('makes valid moves', exchanges, 'unknown-move', FIXES.unknown),
  ];
  yield* [timing, moves, checkWarnings('answers once a turn', exchanges, 'spare-move', FIXES.spare)];
  if (!timing.ok || !moves.ok) return;
  for (const situation of awkwardPositions()) yield await checkSituation(bot, situation, timeoutMs);
}
