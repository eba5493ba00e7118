import fs from 'node:fs';
import { MAX_BOTS } from '../../engine/contest/schedule.js';
import { InputError, JobError } from '../../engine/errors.js';
import { printableLines } from '../../engine/text.js';
import { exists, isFile, readBytes } from '../../repository/files.js';
import type { LeftOut } from '../../repository/tournaments/manifest.js';
import type { Bot, Origin } from '../launch/bot.js';
import { extensionOf } from '../launch/code.js';
import { fingerprintOf, isBundledBot, prepareBot, splitBotSpec } from '../launch/prepare.js';
import { FOLDER_MEGABYTES, isProgram } from '../launch/submission.js';
import { Sandbox } from '../sandbox/sandbox.js';
import { type Candidate, distinctNames } from './candidates.js';
import { usableCores } from './jobs.js';
import { inParallel } from './parallel.js';

const PROGRAM_MEGABYTES = 8 * FOLDER_MEGABYTES;

export interface Entrant {
  /** In the standings. The bot itself may be told another: the name that its code looks for. */
  readonly name: string;
  readonly bot: Bot;
  /** The sandbox has a scratch folder of its own, and a command line has to run where it was typed. */
  readonly needsWorkspace: boolean;
  readonly entry: string | null;
  readonly fingerprint: string;
  /** Whether a stored fingerprint, of this release or of 1.0, is this bot's. */
  hasFingerprint(stored: string): boolean;
  /** What release 1.0 called it in the standings. */
  readonly oldName: string;
  readonly candidate: Candidate;
  /** Throws if its files have changed since it was entered, which would mix two versions in one result. */
  requireUnchanged(): void;
}

export interface Field {
  readonly entrants: Entrant[];
  readonly leftOut: (LeftOut & { readonly candidate: Candidate })[];
}

export interface EntryOptions {
  readonly sandbox: boolean;
  readonly entry?: string;
  readonly signal?: AbortSignal;
  progress?(done: number, total: number): void;
}

function entrantOf(name: string, bot: Bot, sandboxed: boolean, candidate: Candidate): Entrant {
  const origin = bot.origin as Origin;
  const stampNow = (): string =>
    origin.files.map((file) => fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs).join();
  let stamp = stampNow();
  const fingerprint = fingerprintOf(origin);
  // A bot that looks for its class or file name in the player lines has to be given that name.
  const readsItsName = origin.files.some((file) =>
    /BLASTDECK_(SEAT|NAME)/.test(readBytes(file, PROGRAM_MEGABYTES).toString('latin1')),
  );
  return {
    name,
    bot: readsItsName || origin.kind === 'bundled' ? { ...bot, name } : bot,
    needsWorkspace: !sandboxed && (origin.kind === 'file' || origin.kind === 'folder'),
    entry: bot.entry,
    fingerprint,
    hasFingerprint: (stored) => stored === fingerprint,
    oldName: name,
    candidate,
    requireUnchanged(): void {
      if (stamp === stampNow()) return;
      stamp = stampNow();
      if (origin.files.every(isFile) && fingerprintOf(origin) === fingerprint) return;
      throw new JobError(`the bot ${name} was changed during the run, which has stopped so as not to mix two versions`);
    },
  };
}

async function prepareCandidate({ spec, isSubmission }: Candidate, sandbox: boolean): Promise<Bot> {
  const bot = await prepareBot(spec, { sandbox });
  if (isSubmission && isFile(spec) && !isProgram(spec)) {
    const lack = extensionOf(spec) === '.java' ? 'it has no main method' : 'it is not a program';
    throw new InputError(`${spec}: ${lack}`);
  }
  return bot;
}

/** Compiles them all. One that exists and cannot be run is left out; a name that stands for nothing is refused. */
export async function enter(
  candidates: readonly Candidate[],
  { sandbox, signal, progress }: EntryOptions,
): Promise<Field> {
  if (candidates.length > MAX_BOTS)
    throw new InputError(`a tournament has at most ${MAX_BOTS} bots, not ${candidates.length}`);
  // First, or its refusal would be taken for each submission's.
  if (sandbox) await Sandbox.create();
  const outcomes: (Bot | InputError)[] = [];
  let done = 0;
  await inParallel(candidates.entries(), usableCores(), signal, async ([index, candidate]) => {
    outcomes[index] = await prepareCandidate(candidate, sandbox).catch((error) => {
      const { what } = splitBotSpec(candidate.spec);
      if (error instanceof InputError && exists(what) && !isBundledBot(what)) return error;
      throw error;
    });
    progress?.(++done, candidates.length);
  });
  signal?.throwIfAborted();
  const names = distinctNames(
    candidates.map(({ spec }) => spec),
    outcomes.map((outcome) => (outcome instanceof InputError ? undefined : outcome.name)),
  );
  const field: Field = { entrants: [], leftOut: [] };
  for (const [index, outcome] of outcomes.entries()) {
    try {
      if (outcome instanceof InputError) throw outcome;
      field.entrants.push(entrantOf(names[index], outcome, sandbox, candidates[index]));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      field.leftOut.push({ name: names[index], reason: printableLines(error.message), candidate: candidates[index] });
    }
  }
  return field;
}
