import { setImmediate as nextTask } from 'node:timers/promises';
import type { Choices } from '../../classroom/submissions/choices.js';
import type { NamedBot } from '../../classroom/submissions/named-bot.js';
import { MAX_BOTS } from '../../engine/contest/schedule.js';
import { InputError, JobError } from '../../engine/errors.js';
import { listOf, plural } from '../../engine/text.js';
import { usableCores } from '../../referee/cores.js';
import type { BotSource } from '../../referee/launch/bot.js';
import { commonFiles, handOutHashOf } from '../../referee/launch/choice/hand-outs.js';
import { findSource } from '../../referee/launch/sources/source.js';
import { inParallel } from '../../referee/parallel.js';
import { runnerFor } from '../../referee/runner/runner.js';
import { exists } from '../../repository/files.js';
import { currentBots, type Roster } from '../../repository/tournaments/manifest.js';
import { type Arrival, WorkFinder, workOf } from './arrivals.js';
import { type Decision, decide } from './decide.js';
import { namesAmong } from './naming.js';
import { fingerprintOf, newestOfEach } from './newest.js';
import { type Question, questionsAbout } from './questions.js';

export type ImportStep = 'read' | 'built' | 'copied';

/** How somebody follows an import, and is asked about it. */
export interface ImportObserver {
  readonly signal?: AbortSignal;
  progress?(step: ImportStep, done: number, total: number): void;
  /** Gives the chosen program by submission. One without an answer stays undecided. */
  ask?(questions: readonly Question[]): Promise<ReadonlyMap<string, string>>;
}

export interface ImportOptions extends ImportObserver {
  readonly sandbox: boolean | undefined;
  readonly entry: string | undefined;
  readonly choices: Choices | undefined;
  readonly handOutHashes: readonly string[];
  /** Whether what was decided about the same files before still stands. */
  isSettled(arrival: Arrival): boolean;
}

export interface Import extends Arrival {
  readonly decision: Decision;
}

/** Read again, as in a class, so that it gets none of the files of the teacher or of the students around it. */
async function asSubmission({ typed, args, env }: BotSource, named: NamedBot): Promise<Arrival['work']> {
  const isPlain = args.length + Object.keys(env).length === 0;
  return (await new WorkFinder(true).find(isPlain ? { spec: typed, isInClass: true } : named)).work;
}

/** Reads the files of the bots that were named, and gives each the name that `roster` knows it by. Nothing is run. */
export async function receive(
  named: readonly NamedBot[],
  roster: Roster,
  { sandbox, signal, progress }: Pick<ImportOptions, 'sandbox' | 'signal' | 'progress'>,
): Promise<{ arrivals: Arrival[] } & Pick<Roster, 'passedOver' | 'superseded'>> {
  if (new Set(named.map(({ student }, index) => student?.id ?? index)).size > MAX_BOTS)
    throw new InputError(`a tournament has at most ${MAX_BOTS} bots, not ${named.length}`);
  const finder = new WorkFinder(sandbox);
  const attempts: Omit<Arrival, 'name' | 'isSubmission'>[] = [];
  for (const bot of named) {
    signal?.throwIfAborted();
    attempts.push({ ...bot, ...(await finder.find(bot)) });
    progress?.('read', attempts.length, named.length);
    await nextTask();
  }
  const { newest, losers } = newestOfEach(attempts);
  const names = namesAmong(roster, newest);
  const stored = [...roster.bots, ...roster.leftOut];
  const arrivals: Arrival[] = [];
  for (const [index, attempt] of newest.entries()) {
    const found = attempt.work instanceof InputError ? undefined : attempt.work.found;
    const known = stored.find(({ name }) => name === names[index]);
    // What joins a class later is most likely a late student's.
    const joinsClass = known ? known.alias !== null : stored.some(({ alias }) => alias !== null);
    const isLate = joinsClass && !attempt.isInClass && found?.kind !== 'bundled' && found?.kind !== 'command';
    const isSubmission = attempt.isInClass || isLate || Boolean(found?.snapshot?.isSubmission);
    const work = isLate && found && !found.snapshot ? await asSubmission(found, attempt) : attempt.work;
    arrivals.push({ ...attempt, work, name: names[index], isSubmission });
  }
  return {
    arrivals,
    passedOver: losers.map(({ loser, winner }) => ({
      path: loser.label ?? loser.spec,
      reason: `${winner.label} replaces it`,
    })),
    superseded: losers
      .map(({ loser, winner }) => ({ name: names[newest.indexOf(winner)], fingerprint: fingerprintOf(loser) }))
      .filter((_, at) => fingerprintOf(losers[at].loser) !== fingerprintOf(losers[at].winner)),
  };
}

export function filesOf({ work }: Arrival): readonly string[] {
  return work instanceof InputError ? [] : (work.gathered?.source.files ?? []);
}

/** What the course handed out: as the user says, or else as it was stored, and what most submissions hold unchanged. */
export async function handOutOf(
  arrivals: readonly Arrival[],
  roster: Roster,
  given: string | undefined,
): Promise<string[]> {
  if (given !== undefined) {
    if (!exists(given)) throw new InputError(`--hand-out ${given}: no such file or folder`);
    const { gathered } = workOf(await findSource(given, { isSubmission: true }), undefined);
    return [...new Set(gathered?.source.files.map(handOutHashOf))].sort();
  }
  if (roster.handOut.length > 0) return [...roster.handOut];
  const submissions = arrivals.filter(({ isSubmission }) => isSubmission);
  const stored = [...roster.bots, ...roster.leftOut].filter(({ alias }) => alias !== null);
  const classSize = new Set([...stored, ...submissions].map(({ name }) => name)).size;
  return commonFiles(
    submissions.map((one) => filesOf(one).map(handOutHashOf)),
    classSize,
  ).sort();
}

/** A bot that was excluded because the machine lacks its compiler would get no grade for the machine's fault. */
function requireTools(imports: readonly Import[]): void {
  const missing = imports.flatMap(({ decision: { failure } }) => (failure?.lacksTool ? failure.reason : []));
  if (missing.length === 0) return;
  const others = missing.length > 1 ? ` (${plural(missing.length - 1, 'other bot')} cannot be built either)` : '';
  throw new JobError(`${missing[0]}${others}. Install it and run this again, or take that bot away`);
}

/** The program that these very files were last given, and the teacher's last choice if they hold that file. */
function earlierDecisionOn(arrival: Arrival, { bots, leftOut }: Roster): { entry?: string; choice?: string } {
  const newestFirst = [...leftOut, ...currentBots({ bots }), ...bots.toReversed()].filter(
    ({ name }) => name === arrival.name,
  );
  const choice = newestFirst.find((one) => one.choice !== null)?.choice;
  const files = arrival.work instanceof InputError ? undefined : arrival.work.gathered?.files.files;
  const same = newestFirst.find(({ fingerprint }) => fingerprint === fingerprintOf(arrival));
  return {
    // Excluded work is tried afresh: the cause may have been the machine's.
    entry: same && !('reason' in same) ? (same.entry ?? undefined) : undefined,
    choice: [...(files?.keys() ?? [])].map((place) => place.normalize()).find((place) => place === choice),
  };
}

/** Decides about each arrival and builds it. */
export async function importAll(
  arrivals: readonly Arrival[],
  roster: Roster,
  options: ImportOptions,
): Promise<Import[]> {
  const { sandbox, entry, choices, signal, progress, ask } = options;
  const handOut = new Set(options.handOutHashes);
  // Before anything is run.
  for (const { isSubmission } of arrivals) await runnerFor(sandbox, isSubmission);
  const imports: Import[] = [];
  const decideAll = async (
    indexes: readonly number[],
    choiceOf: (name: string) => string | undefined,
  ): Promise<void> => {
    let done = 0;
    await inParallel(indexes, usableCores(), signal, async (index) => {
      const arrival = arrivals[index];
      const earlier = earlierDecisionOn(arrival, roster);
      const choice = choiceOf(arrival.name) ?? earlier.choice;
      const earlierEntry = options.isSettled(arrival) ? earlier.entry : undefined;
      imports[index] = {
        ...arrival,
        decision: await decide(arrival, { sandbox, entry, choice, earlierEntry, handOut }),
      };
      progress?.('built', ++done, indexes.length);
    });
    signal?.throwIfAborted();
  };
  await decideAll([...arrivals.keys()], (name) => choices?.entryOf(name));
  requireTools(imports);
  const questions = questionsAbout(imports);
  const answers = ask && questions.length > 0 ? await ask(questions) : new Map<string, string>();
  choices?.add(questions, answers);
  await decideAll(
    [...arrivals.keys()].filter((index) => answers.has(arrivals[index].name)),
    (name) => answers.get(name),
  );
  requireTools(imports);
  return imports;
}

/** For a choice that a mistyped name would lose. */
export function strangersIn(choices: Choices | undefined, names: readonly string[]): string[] {
  const strangers = choices?.strangersAmong(names) ?? [];
  return strangers.length > 0
    ? [`${choices?.file}: no submission is called ${listOf(strangers)}, so that choice is not used`]
    : [];
}
