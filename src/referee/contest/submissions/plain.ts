import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { isArchive } from '../../../repository/archives/names.js';
import { exists, isFile, isFolder } from '../../../repository/files.js';
import { isTournamentFolder } from '../../../repository/tournaments/folder.js';
import { extensionOf } from '../../launch/files.js';
import { isProgram } from '../../launch/parts.js';
import { partsOf } from '../../launch/submission.js';
import { type Candidate, type Candidates, type ClassFolder, labelIn } from './candidate.js';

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

/** A bot for each of `names`, but for the files that belong to another of them. */
export function plainCandidates(folder: ClassFolder, names: readonly string[]): Candidates {
  const placeOf = (name: string): string => path.resolve(folder.path, name);
  const programs = new Set(names.map(placeOf).filter(isProgramFile));
  const ownerOf = new Map(
    [...programs].flatMap((program) => orElse([], () => partsOf(program)).map((part) => [part, program])),
  );
  const whyPassedOver = (place: string): string | undefined => {
    const owner = ownerOf.get(place);
    if (owner) return `it is part of ${path.basename(owner)}`;
    if (extensionOf(place) !== '.class' || !isFile(place)) return undefined;
    if (isFile(place.replace(/class$/, 'java'))) return 'its source is taken instead';
    return programs.has(place) ? undefined : 'it is a class with no main method';
  };
  const found: Candidates = { candidates: [], passedOver: [] };
  for (const name of names) {
    const [place, label] = [placeOf(name), labelIn(folder, name)];
    const reason = whyPassedOver(place);
    const problem = problemWith(place);
    const candidate: Candidate =
      folder.label === folder.path ? { spec: label, isSubmission: true } : { spec: place, isSubmission: true, label };
    if (reason) found.passedOver.push({ path: label, reason });
    else found.candidates.push(problem ? { ...candidate, problem: `${label}: ${problem}` } : candidate);
  }
  return found;
}
