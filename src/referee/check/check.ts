import type { Bot } from '../launch/bot.js';
import { SPARE_MOVE, UNKNOWN_MOVE } from '../process/bot-process.js';
import { awkwardSituations, plainTrial, type Situation } from './positions.js';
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
  crash: 'Mend the error shown. To get it under a debugger, pipe in the input below.',
  loop: 'Keep running: read a state up to END, answer, and read the next, until the input ends.',
  flush:
    'It answers only once its input is closed. Flush standard output after each move (fflush, std::endl, flush=True), and answer on END without waiting for the end of the input.',
  lineEnd: 'End the move with a newline, on a line of its own.',
  stream: 'Print the move on standard output, not on standard error.',
  prefix: 'A move is a line that starts with ">> ", such as ">> MOVE LEFT".',
  silence: 'Read lines up to END, then print a move such as ">> STAY" and flush standard output.',
  slow: 'Think less on each turn, look for a loop that never ends, and print a move on every path.',
  unknown: 'The moves are STAY, MOVE LEFT, MOVE RIGHT, MOVE UP, MOVE DOWN and DROP BOMB, in capitals.',
  spare: 'Print exactly one line that starts with ">> " a turn; spare moves make the bot play on stale boards.',
};

function failure(name: string, { input }: Exchange, detail: string, fix: string): Check {
  return { name, ok: false, detail, fix, input };
}

function warningIn({ log }: Exchange, start: string): string | undefined {
  return log.find(({ kind, text }) => kind === 'warning' && text.startsWith(start))?.text;
}

async function fixForNoAnswer(bot: Bot, { fault, log }: Exchange, timeoutMs: number): Promise<string> {
  const strayMove = log.find(({ text }) => /\b(STAY|MOVE (LEFT|RIGHT|UP|DOWN)|DROP BOMB)$/i.test(text));
  if (strayMove) return strayMove.kind === 'stderr' ? FIXES.stream : FIXES.prefix;
  if (fault?.kind === 'exit') return fault.detail.startsWith('exited') ? FIXES.loop : FIXES.crash;
  if (fault?.detail.includes('line end')) return FIXES.lineEnd;
  const [withInputClosed] = await runTrial(bot, plainTrial(), timeoutMs, true);
  return withInputClosed.fault ? FIXES.silence : FIXES.flush;
}

function checkWarnings(name: string, exchanges: readonly Exchange[], warning: string, fix: string): Check {
  const guilty = exchanges.find((exchange) => warningIn(exchange, warning));
  return guilty ? failure(name, guilty, warningIn(guilty, warning) ?? '', fix) : { name, ok: true, detail: '' };
}

function checkTiming(exchanges: readonly Exchange[], timeoutMs: number): Check {
  const name = 'answers in time';
  const last = exchanges[exchanges.length - 1];
  if (!last.fault)
    return {
      name,
      ok: true,
      detail: `slowest turn ${Math.max(...exchanges.slice(1).map(({ ms }) => ms ?? 0))} ms of ${timeoutMs}`,
    };
  const { kind, detail, turn } = last.fault;
  return failure(
    name,
    last,
    `turn ${turn}: ${detail}`,
    kind === 'timeout' ? FIXES.slow : detail.startsWith('exited') ? FIXES.loop : FIXES.crash,
  );
}

async function checkSituation(bot: Bot, { name, fix, trials }: Situation, timeoutMs: number): Promise<Check> {
  for (const trial of trials) {
    for (const exchange of await runTrial(bot, trial, timeoutMs)) {
      const problem = exchange.fault?.detail ?? warningIn(exchange, UNKNOWN_MOVE);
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
  if (first.fault) return yield failure(name, first, first.fault.detail, await fixForNoAnswer(bot, first, timeoutMs));
  yield { name, ok: true, detail: `after ${first.ms} ms` };
  const [timing, moves] = [
    checkTiming(exchanges, timeoutMs),
    checkWarnings('makes valid moves', exchanges, UNKNOWN_MOVE, FIXES.unknown),
  ];
  yield* [timing, moves, checkWarnings('answers once a turn', exchanges, SPARE_MOVE, FIXES.spare)];
  if (!timing.ok || !moves.ok) return;
  for (const situation of awkwardSituations()) yield await checkSituation(bot, situation, timeoutMs);
}
