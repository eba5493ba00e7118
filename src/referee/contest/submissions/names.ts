import path from 'node:path';
import { archiveStem, isArchive } from '../../../repository/archives/names.js';
import { exists, isFolder } from '../../../repository/files.js';
import { isBundledBot } from '../../launch/bundled.js';
import { nameFrom, splitBotSpec } from '../../launch/spec.js';
import type { Candidate } from './candidate.js';

/** A folder's name, or a file's without its ending. */
export function plainNameOf(place: string): string {
  const { base, name } = path.parse(path.resolve(place));
  return nameFrom(isFolder(place) ? base : isArchive(base) ? archiveStem(base) : name).normalize('NFC');
}

/** What a bot could be called in the standings, from the plainest to the fullest. */
function namesFor({ spec, isSubmission, student }: Candidate, botName: string | undefined): string[] {
  if (student) return [student.name, `${student.name} (${student.id})`];
  const { name, what } = isSubmission ? { name: undefined, what: spec } : splitBotSpec(spec);
  if (name !== undefined) return [name];
  if (!isSubmission && (isBundledBot(what) || !exists(what))) return [botName ?? nameFrom(what)];
  const { dir, base } = path.parse(path.resolve(what));
  const plain = plainNameOf(what);
  return [plain, base, `${path.basename(dir)}/${plain}`].map(nameFrom);
}

/**
 * A distinct name for each. Those that clash take their site's id, their extension or their folder, and failing that
 * a number. `botNames` has the names of those that are command lines.
 */
export function shownNames(candidates: readonly Candidate[], botNames: readonly (string | undefined)[]): string[] {
  const choices = candidates.map((candidate, index) =>
    namesFor(candidate, botNames[index]).map((name) => name.normalize('NFC')),
  );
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
