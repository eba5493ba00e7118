import { MAX_BOTS } from '../../engine/contest/schedule.js';
import { InputError, JobError } from '../../engine/errors.js';
import { plural, printableLines } from '../../engine/text.js';
import { exists } from '../../repository/files.js';
import type { LeftOut } from '../../repository/tournaments/manifest.js';
import type { Bot, BotSource } from '../launch/bot.js';
import { watchForChanges } from '../launch/changes.js';
import { extensionOf } from '../launch/files.js';
import { handOutsAmong } from '../launch/hand-outs.js';
import { protocolNameOf, shownNameOf } from '../launch/names.js';
import { oldFingerprintOf } from '../launch/old-fingerprint.js';
import { isProgram } from '../launch/parts.js';
import { type BuiltBot, buildBot } from '../launch/prepare.js';
import { findSource } from '../launch/source.js';
import { splitBotSpec } from '../launch/spec.js';
import { MissingToolError } from '../launch/tools.js';
import { runnerFor } from '../runner/runner.js';
import { type Candidate, shownNames } from './candidates.js';
import { usableCores } from './jobs.js';
import { inParallel } from './parallel.js';
import { sharedPlaces, withWorkspace } from './workspace.js';

export interface Entrant {
  /** In the standings. The bot itself may be told another: the name that its code looks for. */
  readonly name: string;
  /** Starts in a new folder each time. */
  readonly bot: Bot;
  readonly entry: string | null;
  readonly fingerprint: string;
  /** What release 1.0 would have stored as its fingerprint. */
  readonly oldFingerprint: string | null;
  readonly candidate: Candidate;
  /** Throws if it has changed since it was entered, which would mix two versions in one result. */
  requireUnchanged(): void;
}

export interface Field {
  readonly entrants: Entrant[];
  readonly leftOut: (LeftOut & { readonly candidate: Candidate })[];
}

export interface EntryOptions {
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

function requireProgram({ kind, typed, files }: BotSource): void {
  if (kind !== 'file' || isProgram(files[0])) return;
  throw new InputError(`${typed}: ${extensionOf(typed) === '.java' ? 'it has no main method' : 'it is not a program'}`);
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
  { clues, ...built }: BuiltBot,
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
  const fingerprints = { fingerprint: source.hash, oldFingerprint: oldFingerprintOf(source) };
  return { name, bot, entry, candidate, ...fingerprints, requireUnchanged: watchForChanges(bot) };
}

/** Builds them all. */
export async function enter(candidates: readonly Candidate[], options: EntryOptions): Promise<Field> {
  const { sandbox, entry, signal, progress } = options;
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
  const outcomes: (BuiltBot | InputError)[] = [];
  let done = 0;
  await inParallel(candidates.entries(), usableCores(), signal, async ([index, candidate]) => {
    const { isSubmission } = candidate;
    outcomes[index] = await orLeftOut(candidate, async () => {
      const source = sources[index];
      if (source instanceof InputError) throw source;
      const built = await buildBot(source, runner, { entry, isSubmission, isHandOut }, specOf(candidate).name);
      if (isSubmission) requireProgram(source);
      return built;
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
