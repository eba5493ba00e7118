import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { exists, isFile, isFolder, namesIn } from '../../repository/files.js';
import { isTournamentFolder } from '../../repository/tournaments/folder.js';
import { extensionOf } from '../launch/code.js';
import { isBundledBot, nameFrom, splitBotSpec } from '../launch/prepare.js';
import { contentsOf, isClutter, isProgram, likeliestOf, partsOf, programsAmong } from '../launch/submission.js';

/** A bot as it was named or found, before it is compiled. */
export interface Candidate {
  readonly spec: string;
  /** It was found in a folder of submissions. */
  readonly isSubmission: boolean;
}

const NOTES = /^(readme|licen[cs]e|makefile|package(-lock)?\.json|node_modules)\b|\.(md|csv|log|h|hh|hpp)$/i;

/** An unreadable file is passed on, to be refused with its reason when it is prepared. */
function orElse<T>(fallback: T, look: () => T): T {
  try {
    return look();
  } catch (error) {
    if (error instanceof InputError) return fallback;
    throw error;
  }
}

function submissionsIn(folder: string, out: string | undefined): string[] {
  const places = namesIn(folder)
    .filter((name) => !isClutter(name) && !NOTES.test(name))
    .map((name) => path.resolve(folder, name))
    .filter((place) => exists(place) && !isTournamentFolder(place) && place !== (out && path.resolve(out)));
  const programs = places.filter((place) => isFile(place) && orElse(false, () => isProgram(place)));
  const parts = new Set(programs.flatMap((program) => orElse([], () => partsOf(program))));
  const isCompiledCopy = (place: string): boolean =>
    extensionOf(place) === '.class' && (isFile(place.replace(/class$/, 'java')) || !programs.includes(place));
  const submissions = places.filter((place) => !parts.has(place) && !isCompiledCopy(place));
  if (submissions.length === 0) throw new InputError(`${folder}: there are no submissions in this folder`);
  return submissions.map((place) => `${folder.replace(/\/+$/, '')}/${path.basename(place)}`);
}

/** `tournament class` names a folder of submissions; in `tournament class/*` each folder is one bot. */
function holdsSubmissions(folder: string, specs: readonly string[]): boolean {
  if (specs.length === 1) return true;
  const hasFellows = specs.filter(isFolder).length > 1;
  const programs = orElse(undefined, () => programsAmong(contentsOf(folder).files));
  if (!programs) return !hasFellows;
  return (hasFellows ? likeliestOf(programs, folder) : programs).length > 1;
}

/** A tournament's arguments, with each folder of submissions opened. `out` is never taken for a submission. */
export function candidatesFor(specs: readonly string[], out: string | undefined): Candidate[] {
  return specs.flatMap((spec): Candidate[] =>
    isFolder(spec) && !isBundledBot(spec) && holdsSubmissions(spec, specs)
      ? submissionsIn(spec, out).map((submission) => ({ spec: submission, isSubmission: true }))
      : [{ spec, isSubmission: false }],
  );
}

/** What a bot could be called in the standings, from the plainest to the fullest. */
function namesFor(spec: string, botName: string | undefined): string[] {
  const { name, what } = splitBotSpec(spec);
  if (name !== undefined) return [name];
  if (isBundledBot(what) || !exists(what)) return [botName ?? nameFrom(what)];
  const { dir, base, name: stem } = path.parse(path.resolve(what));
  const plain = isFolder(what) ? base : stem;
  return [plain, base, `${path.basename(dir)}/${plain}`].map(nameFrom);
}

/** A distinct name for each. Those that clash take their extension or their folder, and failing that a number. */
export function distinctNames(specs: readonly string[], botNames: readonly (string | undefined)[]): string[] {
  const choices = specs.map((spec, index) => namesFor(spec, botNames[index]));
  const taken = new Set<string>();
  return choices.map((own) => {
    const rivals = choices.filter((other) => other !== own && other[0] === own[0]);
    const name = own.find((choice) => !rivals.some((other) => other.includes(choice))) ?? own[0];
    let numbered = name;
    const isOwned = (text: string): boolean => text !== name && choices.some(([plain]) => plain === text);
    for (let number = 2; taken.has(numbered) || isOwned(numbered); number++) numbered = `${name}-${number}`;
    taken.add(numbered);
    return numbered;
  });
}
