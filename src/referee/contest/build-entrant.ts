import { InputError } from '../../engine/errors.js';
import type { BotSource } from '../launch/bot.js';
import type { ChoiceOptions } from '../launch/choose.js';
import { FileSet } from '../launch/code.js';
import { extensionOf, placeIn } from '../launch/files.js';
import { isProgram, partsOf } from '../launch/parts.js';
import { type BuiltBot, buildBot, buildParts } from '../launch/prepare.js';
import { asVersion1 } from '../launch/version-1.js';
import type { Runner } from '../runner/program.js';

export interface BuiltEntrant {
  readonly built: BuiltBot;
  /** What release 1.0 would have stored as its fingerprint; null unless it would have run the same program. */
  readonly oldFingerprint: string | null;
  /** With `chooseAsVersion1`: the program that would be chosen without it, if that is another. */
  readonly entryToday?: string;
}

export interface BuildOptions extends ChoiceOptions {
  /** Takes the program that release 1.0 picked in a folder, so that its tournament goes on with the same bots. */
  readonly chooseAsVersion1?: boolean;
}

function requireProgram({ kind, typed, files }: BotSource): void {
  if (kind !== 'file' || isProgram(files[0])) return;
  throw new InputError(`${typed}: ${extensionOf(typed) === '.java' ? 'it has no main method' : 'it is not a program'}`);
}

/** `given` is the name from `name=`. */
export async function buildEntrant(
  source: BotSource,
  runner: Runner,
  options: BuildOptions,
  given?: string,
): Promise<BuiltEntrant> {
  const { fingerprint = null, folder } = asVersion1(source) ?? {};
  const kept = options.chooseAsVersion1 ? folder : undefined;
  const today = await buildBot(source, runner, options, given).catch((error) => {
    if (kept && error instanceof InputError) return undefined;
    throw error;
  });
  if (options.isSubmission) requireProgram(source);
  // Today's root may lie deeper, past a folder that only wraps the project.
  const isSame = !folder || `/${placeIn(folder.source.root, folder.entry)}`.endsWith(`/${today?.entry}`);
  if (today && (isSame || !kept)) return { built: today, oldFingerprint: isSame ? fingerprint : null };
  const { source: old, entry } = kept as NonNullable<typeof kept>;
  const built = await buildParts(old, partsOf(entry, FileSet.of(old.root, old.files)), runner);
  return { built, oldFingerprint: fingerprint, entryToday: today?.entry ?? undefined };
}
