import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { printableLines } from '../../engine/text.js';
import type { BotSource } from '../../referee/launch/bot.js';
import { MissingToolError } from '../../referee/launch/builds/tools.js';
import { UndecidedError } from '../../referee/launch/choice/choose.js';
import { handOutHashOf } from '../../referee/launch/choice/hand-outs.js';
import { type BuiltBot, buildBot, buildParts, chooseProgram, partsFrom } from '../../referee/launch/prepare.js';
import { FileSet } from '../../referee/launch/sources/code.js';
import { dataNamedBy } from '../../referee/launch/sources/data.js';
import { extensionOf, placeIn } from '../../referee/launch/sources/files.js';
import type { GatheredBot } from '../../referee/launch/sources/gather.js';
import { isProgram } from '../../referee/launch/sources/parts.js';
import { adviceOnOtherLanguage } from '../../referee/launch/toolchains/others.js';
import { runnerFor } from '../../referee/runner/runner.js';
import { isArchive } from '../../repository/archives/names.js';
import type { Arrival } from './arrivals.js';

/** Which of a bot's programs plays, or why none does. */
export interface Decision {
  readonly entry: string | null;
  /** The teacher's choice, if that is what decided. */
  readonly choice: string | null;
  readonly isHandOut: boolean;
  /** What was taken and what was skipped. */
  readonly notes: readonly string[];
  /** Undefined if it cannot play. */
  readonly built?: BuiltBot;
  readonly failure?: { readonly reason: string; readonly candidates?: readonly string[]; readonly lacksTool: boolean };
}

export interface DecisionOptions {
  readonly sandbox: boolean | undefined;
  readonly entry: string | undefined;
  readonly choice: string | undefined;
  /** What was decided about these very files before. */
  readonly earlierEntry: string | undefined;
  readonly handOut: ReadonlySet<string>;
}

export function isHandedOut(
  { source: { root, files } }: GatheredBot,
  parts: readonly string[],
  handOut: ReadonlySet<string>,
): boolean {
  const isUnchanged = (file: string): boolean => handOut.has(handOutHashOf(file));
  return (
    handOut.size > 0 && parts.every(isUnchanged) && dataNamedBy(parts, FileSet.of(root, files)).files.every(isUnchanged)
  );
}

/** The hand-out must not be graded in place of work that is packed, or in a language that needs a blastdeck.json. */
function requireNoOtherWork({ typed, root, files }: BotSource, entry: string, handOut: ReadonlySet<string>): void {
  const own = files.filter((file) => !handOut.has(handOutHashOf(file)));
  const archive = own.find(isArchive);
  const cause = archive ? `${placeIn(root, archive)} is not opened` : adviceOnOtherLanguage(root, own);
  if (cause === undefined) return;
  throw new UndecidedError(
    `${typed}: ${entry} is the hand-out, and ${cause}. Mend the submission, or take ${entry} with --choices`,
    [entry],
  );
}

/** Messages name a submission as the user knows it, not by the temporary folder that it is in. */
function labelled(text: string, { spec, label, work }: Arrival): string {
  const source = work instanceof InputError ? undefined : work.gathered?.source;
  const typed = source
    ? text.replaceAll(source.root + path.sep, () => `${source.typed.replace(/[\\/]+$/, '')}/`)
    : text;
  if (label === undefined) return typed;
  return typed.replaceAll(spec, () => label).replaceAll(path.dirname(spec) + path.sep, () => `${path.dirname(label)}/`);
}

/** Chooses an arrival's program and builds it. */
export async function decide(arrival: Arrival, options: DecisionOptions): Promise<Decision> {
  const { work, isSubmission, givenName } = arrival;
  const { sandbox, choice, earlierEntry, handOut } = options;
  const runner = await runnerFor(sandbox, isSubmission);
  let decision: Decision = { entry: null, choice: null, isHandOut: false, notes: [] };
  try {
    if (work instanceof InputError) throw work;
    const { found, gathered } = work;
    if (!gathered) return { ...decision, notes: found.notes, built: await buildBot(found, runner, {}) };
    const { source } = gathered;
    if (found.kind === 'file' && arrival.isInClass && !isProgram(found.files[0]))
      throw new InputError(
        `${found.typed}: ${extensionOf(found.typed) === '.java' ? 'it has no main method' : 'it is not a program'}`,
      );
    const isHandOut = (parts: readonly string[]): boolean => isSubmission && isHandedOut(gathered, parts, handOut);
    const known =
      found.kind === 'file' ? gathered.entry : choice === undefined ? (earlierEntry ?? gathered.entry) : undefined;
    const { parts, notes } =
      known === undefined
        ? await chooseProgram(source, runner, { entry: options.entry, choice, isSubmission, isHandOut }, givenName)
        : { parts: partsFrom(source, known), notes: source.snapshot?.notes ?? [] };
    const entry = placeIn(source.root, parts[0]);
    if (known === undefined && choice === undefined && isHandOut(parts)) requireNoOtherWork(source, entry, handOut);
    const allNotes = [...notes, ...source.notes].map((note) => labelled(note, arrival));
    decision = { entry, choice: choice === undefined ? null : entry, isHandOut: isHandOut(parts), notes: allNotes };
    return { ...decision, built: await buildParts(source, parts, runner, notes) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const candidates = error instanceof UndecidedError ? error.candidates : undefined;
    const reason = printableLines(labelled(error.message, arrival));
    return { ...decision, failure: { reason, candidates, lacksTool: error instanceof MissingToolError } };
  }
}
