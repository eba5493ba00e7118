import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { dataNamedBy } from '../../referee/launch/sources/data.js';
import { extensionOf } from '../../referee/launch/sources/files.js';
import { filesAround, isProgram, partsOf } from '../../referee/launch/sources/parts.js';
import { isArchive } from '../../repository/archives/names.js';
import { exists, isFile, isFolder, namesIn } from '../../repository/files.js';
import { isTournamentFolder } from '../../repository/tournaments/layout.js';
import { type ClassFolder, labelIn, type NamedBot, type NamedBots } from './named-bot.js';

const LEFT_BY_TOOLS = /^(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)$/;
const NOTES = /^(readme|licen[cs]e|makefile|package(-lock)?\.json)\b|\.(md|csv|log|h|hh|hpp)$/i;

/** An unreadable file is passed on, to be refused with its reason when it is built. */
export function orElse<T>(fallback: T, look: () => T): T {
  try {
    return look();
  } catch (error) {
    if (error instanceof InputError) return fallback;
    throw error;
  }
}

export function isProgramFile(place: string): boolean {
  return isFile(place) && orElse(false, () => isProgram(place));
}

/** Why something in a class's folder is nobody's work, if it is not. */
export function whyNoSubmission(place: string, out: string | undefined): string | undefined {
  const name = path.basename(place);
  if (name.startsWith('.')) return 'it is hidden';
  if (LEFT_BY_TOOLS.test(name)) return 'a tool left it there';
  if (isTournamentFolder(place) || (out && path.resolve(out) === path.resolve(place))) return 'it holds results';
  if (isFolder(place)) return undefined;
  if (name.endsWith('~')) return "it is an editor's backup";
  return NOTES.test(name) && !isArchive(name) && !isProgramFile(place) ? 'it is not a program' : undefined;
}

function problemWith(place: string): string | undefined {
  if (isFile(place) || isFolder(place)) return undefined;
  if (exists(place)) return 'it is not a file or a folder';
  return path.basename(place).includes('\ufffd') ? 'its name is not UTF-8; rename it' : 'it is a link to nothing';
}

/** The files near a submission that it uses, and that are no programs of their own. */
function filesUsedBy(file: string): string[] {
  const around = filesAround(file, { isSubmission: true });
  const parts = partsOf(file, around);
  return [...parts.filter((part) => !isProgram(part)), ...dataNamedBy(parts, around).files];
}

/** A bot for each of `names`, but for the files that belong to another of them. */
export function plainBotsIn(folder: ClassFolder, names: readonly string[]): NamedBots {
  const placeOf = (name: string): string => path.resolve(folder.path, name);
  const programs = new Set(names.map(placeOf).filter(isProgramFile));
  const ownerOf = new Map(
    [...programs].flatMap((program) => orElse([], () => filesUsedBy(program)).map((part) => [part, program])),
  );
  const whySkipped = (place: string): string | undefined => {
    const owner = ownerOf.get(place);
    if (owner) return `it is part of ${path.basename(owner)}`;
    if (extensionOf(place) !== '.class' || !isFile(place)) return undefined;
    if (isFile(place.replace(/class$/, 'java'))) return 'its source is taken instead';
    return programs.has(place) ? undefined : 'it is a class with no main method';
  };
  const found: NamedBots = { bots: [], skipped: [] };
  for (const name of names) {
    const [place, label] = [placeOf(name), labelIn(folder, name)];
    const reason = whySkipped(place);
    const problem = problemWith(place);
    const bot: NamedBot =
      folder.label === folder.path ? { spec: label, isInClass: true } : { spec: place, isInClass: true, label };
    if (reason) found.skipped.push({ path: label, reason });
    else found.bots.push(problem ? { ...bot, problem: `${label}: ${problem}` } : bot);
  }
  return found;
}

export function submissionNamesIn(folder: string, out?: string): string[] {
  return namesIn(folder).filter((name) => !whyNoSubmission(path.join(folder, name), out));
}
