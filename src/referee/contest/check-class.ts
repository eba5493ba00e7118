import pMap from 'p-map';
import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import type { Student } from '../../repository/student.js';
import { type Check, checkBot } from '../check/check.js';
import type { Candidate } from './candidates.js';
import { type Entrant, enter } from './entrants.js';

export interface CheckedBot {
  readonly name: string;
  readonly student: Student | null;
  readonly ok: boolean;
  /** It was built and answered its first turn, though it may fail a later check. */
  readonly plays: boolean;
  readonly entry: string | null;
  /** What was taken and passed over in its files. */
  readonly notes: readonly string[];
  readonly checks: readonly Check[];
}

export interface ClassCheckOptions {
  readonly sandbox: boolean;
  readonly entry?: string;
  readonly timeoutMs: number;
  readonly jobs: number;
  /** The name of the only bot to check. The others are still built, since a hand-out is told by comparing them. */
  readonly only?: string;
  progress(step: 'built' | 'checked', done: number, total: number): void;
}

async function checkEntrant({ name, entry, bot, candidate }: Entrant, timeoutMs: number): Promise<CheckedBot> {
  const checks: Check[] = [];
  for await (const check of checkBot(bot, timeoutMs)) checks.push(check);
  const ok = checks.every((check) => check.ok);
  return { name, student: candidate.student ?? null, ok, plays: checks[0].ok, entry, notes: bot.notes, checks };
}

/** Builds the bots as a tournament would, and checks each. They come back in the order given. */
export async function checkClass(candidates: readonly Candidate[], options: ClassCheckOptions): Promise<CheckedBot[]> {
  const { sandbox, entry, timeoutMs, jobs, only, progress } = options;
  const field = await enter(candidates, { sandbox, entry, progress: (...count) => progress('built', ...count) });
  const byCandidate = new Map([...field.entrants, ...field.leftOut].map((bot) => [bot.candidate, bot]));
  const all = candidates.flatMap((candidate) => byCandidate.get(candidate) ?? []);
  const chosen = all.filter(({ name }) => only === undefined || name === only.normalize('NFC'));
  if (chosen.length === 0) {
    const hint = didYouMean(
      only ?? '',
      all.map(({ name }) => name),
    );
    throw new InputError(`--bot: the class has no bot ${quoted(only ?? '')}.${hint}`);
  }
  let done = 0;
  const checkOne = async (bot: (typeof all)[number]): Promise<CheckedBot> => {
    const checked =
      'reason' in bot ? notBuilt(bot.name, bot.candidate, bot.reason) : await checkEntrant(bot, timeoutMs);
    progress('checked', ++done, chosen.length);
    return checked;
  };
  progress('checked', 0, chosen.length);
  return pMap(chosen, checkOne, { concurrency: jobs });
}

function notBuilt(name: string, { student }: Candidate, reason: string): CheckedBot {
  const checks = [{ name: 'has a program that builds', ok: false, detail: reason }];
  return { name, student: student ?? null, ok: false, plays: false, entry: null, notes: [], checks };
}
