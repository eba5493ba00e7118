import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { isArchive } from '../../repository/archives/names.js';
import { isFile, isFolder, namesIn } from '../../repository/files.js';
import { studentKey } from '../../repository/student.js';
import { isTournamentFolder, readManifest } from '../../repository/tournaments/folder.js';
import { isBundledBot } from '../launch/bundled.js';
import type { Candidate, Candidates } from './submissions/candidate.js';
import { isClassByNames, isClearlyClass, isDownload, isLikelyClass, isZippedClass } from './submissions/is-class.js';
import { plainNameOf, shownNames } from './submissions/names.js';
import { candidatesIn, type OpenedFolder, openFolder, withPackages } from './submissions/open.js';

export type { Candidate, Candidates };
export { shownNames };

const NO_NAMES: ReadonlySet<string> = new Set();

function isFolderOrArchive(spec: string): boolean {
  return !isBundledBot(spec) && (isFolder(spec) || (isFile(spec) && isArchive(spec)));
}

function knownNamesIn(out: string | undefined): ReadonlySet<string> {
  if (out === undefined || !isTournamentFolder(out)) return NO_NAMES;
  return new Set(readManifest(out).bots.map(({ name }) => name.normalize('NFC')));
}

/** A student who is in two downloads plays with the work in the later one. */
function withoutReplaced({ candidates, passedOver }: Candidates): Candidates {
  const latest = new Map(candidates.map((one) => [one.student && studentKey(one.student), one]));
  const replacementOf = (one: Candidate): Candidate => (one.student && latest.get(studentKey(one.student))) ?? one;
  const replaced = candidates
    .filter((one) => replacementOf(one) !== one)
    .map((one) => ({ path: one.label ?? one.spec, reason: `${replacementOf(one).label} replaces it` }));
  return {
    candidates: candidates.filter((one) => replacementOf(one) === one),
    passedOver: [...passedOver, ...replaced],
  };
}

/** A tournament's arguments, with each class opened. `out` is where its results go, or already are. */
export async function findCandidates(specs: readonly string[], out?: string): Promise<Candidates> {
  const knownNames = knownNamesIn(out);
  const isAmongOthers = specs.filter((spec) => !isBundledBot(spec)).length > 1;
  const isAmongFolders = specs.filter(isFolder).length > 1;
  const isClass = (spec: string, folder: string): boolean => {
    if (isDownload(folder) || (specs.length === 1 && knownNames.size === 0)) return true;
    const byLooks = (): boolean => (isFolder(spec) ? isLikelyClass(folder, isAmongFolders) : isZippedClass(folder));
    return isClassByNames(folder, plainNameOf(spec), knownNames) ?? byLooks();
  };
  /** `later.zip` may hold one student's folder, which is then no mere wrapping. */
  const classIn = (spec: string, folder: OpenedFolder): OpenedFolder | undefined => {
    const { outer } = folder;
    const isClassOfOne =
      outer && isClassByNames(outer.path, plainNameOf(spec), knownNames) && !isClearlyClass(folder.path);
    return isClassOfOne ? outer : isClass(spec, folder.path) ? folder : undefined;
  };
  const open = (spec: string): Promise<OpenedFolder | undefined> =>
    openFolder(spec).catch((error) => {
      // In `class/*`, one student's broken archive is left out with its reason, and does not stop the rest.
      if (error instanceof InputError && isAmongOthers) return undefined;
      throw error;
    });
  const all: Candidates = { candidates: [], passedOver: [] };
  for (const spec of specs) {
    const opened = isFolderOrArchive(spec) ? await open(spec) : undefined;
    const folder = opened && classIn(spec, opened);
    const { candidates, passedOver } = folder
      ? candidatesIn(await withPackages(folder), out, knownNames)
      : { candidates: [{ spec, isSubmission: false }], passedOver: [] };
    all.candidates.push(...candidates);
    all.passedOver.push(...passedOver);
  }
  return withoutReplaced(all);
}

/** The class that `check` was given, or undefined when that is one bot. */
export async function findClass(
  spec: string,
  { entry, isClass }: { entry?: string; isClass?: boolean },
): Promise<Candidates | undefined> {
  if (!isFolderOrArchive(spec)) {
    if (isClass) throw new InputError(`${spec}: a class is a folder or an archive, and this is neither`);
    return undefined;
  }
  const folder = await openFolder(spec);
  const isEntry = (name: string): boolean =>
    isFile(path.join(folder.path, name)) && [name, path.parse(name).name].includes(entry ?? '');
  if (!isClass && (namesIn(folder.path).some(isEntry) || !isClearlyClass(folder.path))) return undefined;
  return candidatesIn(await withPackages(folder), undefined, NO_NAMES);
}
