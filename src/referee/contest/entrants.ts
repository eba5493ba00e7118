import { MAX_BOTS } from '../../engine/contest/schedule.js';
import { InputError, JobError } from '../../engine/errors.js';
import { plural, printableLines } from '../../engine/text.js';
import { exists } from '../../repository/files.js';
import type { LeftOut } from '../../repository/tournaments/manifest.js';
import type { Bot, BotSource } from '../launch/bot.js';
import { watchForChanges } from '../launch/changes.js';
import { handOutsAmong } from '../launch/hand-outs.js';
import { protocolNameOf, shownNameOf } from '../launch/names.js';
import { findSource } from '../launch/source.js';
import { splitBotSpec } from '../launch/spec.js';
import { MissingToolError } from '../launch/tools.js';
import { runnerFor } from '../runner/runner.js';
import { type BuildOptions, type BuiltEntrant, buildEntrant } from './build-entrant.js';
import { type Candidate, shownNames } from './candidates.js';
import { usableCores } from './jobs.js';
import { inParallel } from './parallel.js';
import { sharedPlaces, withWorkspace } from './workspace.js';

export interface Entrant extends Omit<BuiltEntrant, 'built'> {
  /** In the standings. The bot itself may be told another: the name that its code looks for. */
  readonly name: string;
  /** Starts in a new folder each time. */
  readonly bot: Bot;
  readonly entry: string | null;
  readonly fingerprint: string;
  readonly candidate: Candidate;
  /** Throws if it has changed since it was entered, which would mix two versions in one result. */
  requireUnchanged(): void;
}

export interface Field {
  readonly entrants: Entrant[];
  readonly leftOut: (LeftOut & { readonly candidate: Candidate })[];
}

export interface EntryOptions extends Pick<BuildOptions, 'chooseAsVersion1'> {
  readonly sandbox: boolean;
  /** The program to run in a folder that holds several. */
  readonly entry?: string;
  readonly signal?: AbortSignal;
  progress?(done: number, total: number): void;
}

function specOf({ spec, isSubmission }: Candidate): { name?: string; what: string } {
  return isSubmission ? { what: spec } : splitBotSpec(spec);
}

/** One that exists and cannot run is left out; a name that stands for nothing is refused. */
function orLeftOut<Value>(candidate: Candidate, step: () => Promise<Value>): Promise<Value | InputError> {
  return step().catch((error) => {
    if (error instanceof InputError && (candidate.isSubmission || exists(specOf(candidate).what))) return error;
    throw error;
  });
}

async function sourceOf(candidate: Candidate, sandbox: boolean): Promise<BotSource> {
  const { isSubmission, problem } = candidate;
  if (problem) throw new InputError(problem);
  return findSource(specOf(candidate).what, { sandbox, isSubmission });
}

/** A bot that was left out because the machine lacks its compiler would get no grade for the machine's fault. */
function requireTools(outcomes: readonly unknown[]): void {
  const missing = outcomes.filter((outcome) => outcome instanceof MissingToolError);
  if (missing.length === 0) return;
  const others = missing.length > 1 ? ` (${plural(missing.length - 1, 'other bot')} cannot be built either)` : '';
  throw new JobError(`${missing[0].message}${others}. Install it and run this again, or take that bot away`);
}

/** Messages name a submission as the user knows it, not by the temporary folder that it is in. */
function labelled(text: string, { spec, label }: Candidate): string {
  return label === undefined ? text : text.replaceAll(spec, () => label);
}

function entrantOf(
  name: string,
  { built: { clues, ...built }, ...version1 }: BuiltEntrant,
  candidate: Candidate,
  shared: readonly string[],
): Entrant {
  const { source, entry } = built;
  const bot: Bot = {
    ...built,
    name: protocolNameOf(clues, specOf(candidate).name, name),
    shownName: name,
    program: withWorkspace(built, shared),
    notes: built.notes.map((note) => labelled(note, candidate)),
  };
  return { ...version1, name, bot, entry, candidate, fingerprint: source.hash, requireUnchanged: watchForChanges(bot) };
}

/** Builds them all. */
export async function enter(candidates: readonly Candidate[], options: EntryOptions): Promise<Field> {
  const { sandbox, entry, chooseAsVersion1, signal, progress } = options;
  if (candidates.length > MAX_BOTS)
    throw new InputError(`a tournament has at most ${MAX_BOTS} bots, not ${candidates.length}`);
  const runner = await runnerFor(sandbox);
  // All are found first, since the course's own files are told by comparing the submissions.
  const sources: (BotSource | InputError)[] = [];
  for (const candidate of candidates) {
    signal?.throwIfAborted();
    sources.push(await orLeftOut(candidate, () => sourceOf(candidate, sandbox)));
  }
  const isHandOut = handOutsAmong(sources.flatMap((source) => (source instanceof InputError ? [] : source)));
  const outcomes: (BuiltEntrant | InputError)[] = [];
  let done = 0;
  await inParallel(candidates.entries(), usableCores(), signal, async ([index, candidate]) => {
    const { isSubmission } = candidate;
    outcomes[index] = await orLeftOut(candidate, async () => {
      const source = sources[index];
      if (source instanceof InputError) throw source;
      const choice = { entry, isSubmission, isHandOut, chooseAsVersion1 };
      return buildEntrant(source, runner, choice, specOf(candidate).name);
    });
    progress?.(++done, candidates.length);
  });
  signal?.throwIfAborted();
  requireTools(outcomes);
  const names = shownNames(
    candidates,
    sources.map((source) => (source instanceof InputError ? undefined : shownNameOf(source))),
  );
  const submissions = candidates.filter(({ isSubmission }) => isSubmission);
  const shared = sharedPlaces(submissions.flatMap(({ spec, label }) => [spec, label ?? spec]));
  const field: Field = { entrants: [], leftOut: [] };
  for (const [index, outcome] of outcomes.entries()) {
    const [name, candidate] = [names[index], candidates[index]];
    if (outcome instanceof InputError)
      field.leftOut.push({ name, reason: printableLines(labelled(outcome.message, candidate)), candidate });
    else field.entrants.push(entrantOf(name, outcome, candidate, shared));
  }
  return field;
}
