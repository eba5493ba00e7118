import type { Fault } from '../../engine/bomber/fault.js';
import type { Bot } from '../launch/bot.js';
import type { Warning } from '../player.js';
import { FIXES, fixFor, fixForFirstTurn, withAdvice } from './fixes.js';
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

function failure(name: string, { input }: Exchange, detail: string, fix: string): Check {
  return { name, ok: false, detail, fix, input };
}

function warningIn({ warnings }: Exchange, code: Warning['code']): string | undefined {
  return warnings.find((warning) => warning.code === code)?.text;
}

async function fixForNoAnswer(bot: Bot, fault: Fault, log: Exchange['log'], timeoutMs: number): Promise<string> {
  const fix = fixForFirstTurn(fault, bot.advice, log);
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
  if (fault) return failure(name, last, `turn ${fault.turn}: ${fault.detail}`, fixFor(fault, bot.advice) ?? FIXES.slow);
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
