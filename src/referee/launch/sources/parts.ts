import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { isArchive } from '../../../repository/archives/names.js';
import { isWithin } from '../../../repository/files.js';
import { endsLike, toolchainOf } from '../toolchains/index.js';
import { type Code, FileSet } from './code.js';
import { extensionOf, isClutter, isHidden } from './files.js';
import { listFolder } from './listing.js';

// What a program is made of.

const READS_INPUT = /\b(stdin|Stdin|System\.in|input\(|cin\b|scanf|fgets)/;
/** A line that a script carries out as soon as it is loaded. */
const TOP_LEVEL_STATEMENT = /^(?:(?:if|while|for|try|with|await)\b|\(|[\w.]+\()/m;
const OWN_FOLDER = /^(inc|includes?|headers|libs?|src|utils?|common|data|res|resources|models?|weights)$/i;
/** Of the hidden files beside a class, these are the user's. */
const PRIVATE_FILE = /^\.(env|.*rc$|.*history|.*profile|git|.*pass|.*token|.*secret|.*credential)/i;

export interface Surroundings {
  readonly sandbox?: boolean;
  /** It was found in a class, so it is a path and nothing else, and the files around it are other people's. */
  readonly isSubmission?: boolean;
}

/** By its ending alone, so the file need not exist. */
export function isCodeFile(word: string): boolean {
  return extensionOf(word) !== '' && endsLike('programs', word);
}

export function codeOf(file: string): Code | undefined {
  return toolchainOf(file)?.read(file);
}

/** Whether a file could be started, as opposed to a part of a program or no code at all. */
export function isProgram(file: string): boolean {
  const toolchain = toolchainOf(file);
  return toolchain?.isProgram(file, () => toolchain.read(file)) ?? false;
}

/** Whether it prints the start of a move, or has the library do so. */
export function printsMoves(code: Code | undefined): boolean {
  return (
    code?.strings.some(
      (text) => /^(?:\\n|%n)?>>( |$)/.test(text) || (text === 'blastdeck' && /\brunBot\b/.test(code.bare)),
    ) ?? false
  );
}

/** A program that plays by itself, and so is somebody's bot, rather than a module or a helper with a test in it. */
function isBot(file: string): boolean {
  if (!isProgram(file)) return false;
  const toolchain = toolchainOf(file);
  const code = codeOf(file) as Code;
  // What a jar or a binary does cannot be read.
  if (toolchain?.kind === 'built' && extensionOf(file) !== '.class') return true;
  if (toolchain?.kind === 'script' && !TOP_LEVEL_STATEMENT.test(code.bare)) return false;
  return printsMoves(code) || READS_INPUT.test(code.bare);
}

function holdsBot(folder: string): boolean {
  try {
    return listFolder(folder).files.some((file) => isArchive(file) || isBot(file));
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

/** Whether `file`, near a single file's bot in `root`, can be another's work or the user's private file. */
function isForeign(file: string, root: string, { isSubmission }: Surroundings): boolean {
  if (!isWithin(file, root))
    return isSubmission || !(endsLike('modules', file) || endsLike('headers', file)) || isBot(file);
  const parts = path.relative(root, file).split(path.sep);
  const isPrivate = PRIVATE_FILE.test(parts[0]) || parts.slice(0, -1).some(isHidden);
  if (isPrivate || parts.some(isClutter) || !isWithin(fs.realpathSync(file), fs.realpathSync(root))) return true;
  if (parts.length === 1) return isArchive(file) || isBot(file);
  // A bot can name any path as a header or as data, and print what is there.
  if (!endsLike('modules', file) && !OWN_FOLDER.test(parts[0])) return true;
  return holdsBot(path.join(root, parts[0]));
}

/** The entry, and then the files that it uses. */
export function partsOf(entry: string, files: FileSet): string[] {
  return toolchainOf(entry)?.partsOf?.(entry, files) ?? [entry];
}

/** In the sandbox or in a class, a single file is kept from the files of the bots around it. */
export function filesAround(file: string, surroundings: Surroundings): FileSet {
  const root = path.dirname(file);
  if (!surroundings.sandbox && !surroundings.isSubmission) return FileSet.around(root);
  const verdicts = new Map([[file, true]]);
  return FileSet.around(root, (other) => {
    if (!verdicts.has(other)) verdicts.set(other, !isForeign(other, root, surroundings));
    return verdicts.get(other) as boolean;
  });
}
