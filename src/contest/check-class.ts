import pMap from 'p-map';
import { Choices } from '../classroom/submissions/choices.js';
import type { NamedBot } from '../classroom/submissions/named-bot.js';
import { InputError } from '../engine/errors.js';
import { didYouMean, quoted } from '../engine/text.js';
import { type Check, checkBot } from '../referee/check/check.js';
import type { Student } from '../repository/student.js';
import {
  handOutOf,
  type Import,
  type ImportObserver,
  type ImportStep,
  importAll,
  receive,
  strangersIn,
} from './import/import.js';
import type { ContestPlan } from './plan.js';
import { contentHashOf, EMPTY_ROSTER } from './roster.js';
import { named } from './stored.js';

export interface CheckedBot {
  readonly name: string;
  readonly student: Student | null;
  readonly ok: boolean;
  /** It was built and answered its first turn, though it may fail a later check. */
  readonly plays: boolean;
  readonly entry: string | null;
  /** Only for one that is undecided: the programs that could be the bot. */
  readonly candidates?: readonly string[];
  /** Its program is the course's hand-out, unchanged. */
  readonly isHandOut: boolean;
  /** What was taken and skipped in its files. */
  readonly notes: readonly string[];
  readonly checks: readonly Check[];
}

export interface CheckedClass {
  /** In the order given. */
  readonly bots: readonly CheckedBot[];
  /** Each group of submissions that hold the same files. */
  readonly identical: readonly (readonly string[])[];
  readonly notes: readonly string[];
}

export interface ClassCheckOptions
  extends Pick<ContestPlan, 'sandbox' | 'entry' | 'choices' | 'handOut'>,
    Omit<ImportObserver, 'progress'> {
  readonly timeoutMs: number;
  readonly jobs: number;
  /** The name of the only bot to check. The others are still read, since a hand-out is told by comparing them. */
  readonly only?: string;
  progress?(step: ImportStep | 'checked', done: number, total: number): void;
}

async function checkOne({ name, student, decision }: Import, timeoutMs: number): Promise<CheckedBot> {
  const { entry, isHandOut, notes, built, failure } = decision;
  const checks: Check[] = [];
  if (built) for await (const check of checkBot(named(built, name, false), timeoutMs)) checks.push(check);
  else
    checks.push({
      name: failure?.candidates ? 'has one program that is the bot' : 'has a program that builds',
      ok: false,
      detail: failure?.reason ?? '',
    });
  const ok = checks.every((check) => check.ok);
  return {
    name,
    student: student ?? null,
    ok,
    plays: checks[0].ok,
    entry,
    candidates: failure?.candidates,
    isHandOut,
    notes,
    checks,
  };
}

function identicalAmong(imports: readonly Import[]): string[][] {
  const groups = new Map<string, string[]>();
  for (const { name, work, decision } of imports) {
    if (work instanceof InputError || !decision.built) continue;
    const hash = contentHashOf(work, decision.entry);
    groups.set(hash, [...(groups.get(hash) ?? []), name]);
  }
  return [...groups.values()].filter((names) => names.length > 1);
}

/** Imports the bots as a tournament would, and checks each. */
export async function checkClass(bots: readonly NamedBot[], options: ClassCheckOptions): Promise<CheckedClass> {
  const { sandbox, entry, timeoutMs, jobs, only, progress, signal } = options;
  const choices = options.choices === undefined ? undefined : new Choices(options.choices);
  const { arrivals } = await receive(bots, EMPTY_ROSTER, { sandbox, signal, progress });
  const names = arrivals.map(({ name }) => name);
  const chosen = arrivals.filter(({ name }) => only === undefined || name === only.normalize());
  if (chosen.length === 0)
    throw new InputError(`--bot: the class has no bot ${quoted(only ?? '')}.${didYouMean(only ?? '', names)}`);
  const handOutHashes = await handOutOf(arrivals, EMPTY_ROSTER, options.handOut);
  const imports = await importAll(chosen, EMPTY_ROSTER, {
    ...options,
    sandbox,
    entry,
    choices,
    handOutHashes,
    isSettled: () => false,
  });
  let done = 0;
  progress?.('checked', 0, imports.length);
  const check = (one: Import): Promise<CheckedBot> =>
    checkOne(one, timeoutMs).finally(() => progress?.('checked', ++done, imports.length));
  return {
    bots: await pMap(imports, check, { concurrency: jobs, signal }),
    identical: identicalAmong(imports),
    notes: strangersIn(choices, names),
  };
}
