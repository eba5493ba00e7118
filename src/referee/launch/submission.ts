import path from 'node:path';
import { entriesIn, narrowed, usualNames } from './entries.js';
import { listFolder } from './files.js';
import { partsOf as allPartsOf, filesAround, isProgram } from './parts.js';
import { toolchainOf } from './toolchains/index.js';

// What is asked of files and folders to tell a class from a bot.

/** The files near a submission that it uses, and that are no programs of their own. */
export function partsOf(file: string): string[] {
  return allPartsOf(file, filesAround(file, { isSubmission: true })).filter(
    (part) => part !== file && !isProgram(part),
  );
}

/** The likeliest of a folder's programs by their names: several only when nothing tells them apart. */
export function likeliestOf(programs: readonly string[], folder: string): string[] {
  return narrowed(programs, usualNames(path.basename(path.resolve(folder))));
}

/** Whether a folder is one bot's, rather than a class's. Among other folders, the usual names tell its program. */
export function holdsOneBot(folder: string, isAmongFolders: boolean = false): boolean {
  const entries = entriesIn(path.resolve(folder), listFolder(folder).files);
  const programs = narrowed(entries, [
    ({ isModule }) => !isModule,
    ({ file }) => toolchainOf(file)?.kind !== 'built',
  ]).map(({ file }) => file);
  return (
    entries.some(({ isDeclared }) => isDeclared) ||
    (isAmongFolders ? likeliestOf(programs, folder) : programs).length <= 1
  );
}
