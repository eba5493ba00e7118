import type { Student } from '../student.js';
import type { EnteredBot } from './manifest.js';

/** A bot, or one that was left out. */
export interface Named {
  readonly name: string;
  readonly student?: Student | null;
}

/** macOS spells an accent in a file's name as two characters, and Linux usually as one. */
export function isSameName(one: string, other: string): boolean {
  return one === other || one.normalize() === other.normalize();
}

/** Which of `known` is that bot: a student is known by the site's id, and any other bot by its name. */
export function findSameBot<Known extends Named>(known: readonly Known[], { name, student }: Named): Known | undefined {
  return (
    known.find((other) => student && other.student?.site === student.site && other.student.id === student.id) ??
    known.find((other) => !(student && other.student) && isSameName(other.name, name))
  );
}

/** Release 1.0 knew no students, and named their bots after the file or folder, which holds the site's id. */
export function findByOldName<Known extends Named>(known: readonly Known[], { student }: Named): Known | undefined {
  return known.find((other) => student && !other.student && other.name.includes(`_${student.id}_`));
}

/** Release 1.0 stored no entry. A bot has an old fingerprint only while it runs the program that 1.0 picked. */
function isAsInVersion1(stored: EnteredBot, { fingerprint, oldFingerprint }: EnteredBot): boolean {
  // Today's fingerprint fits a folder that has only gained a teacher's note since.
  return stored.entry === null && oldFingerprint !== null && [oldFingerprint, fingerprint].includes(stored.fingerprint);
}

/** The same files, with the same program taken from them. */
export function isSameProgram(one: EnteredBot, other: EnteredBot): boolean {
  if (isAsInVersion1(one, other) || isAsInVersion1(other, one)) return true;
  return one.fingerprint === other.fingerprint && isSameName(one.entry ?? '', other.entry ?? '');
}
