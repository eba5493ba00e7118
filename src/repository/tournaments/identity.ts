import { createHash } from 'node:crypto';
import { type Student, studentKey } from '../student.js';
import type { StoredBot } from './manifest.js';

/** A bot, or one that is excluded. */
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
    known.find((other) => student && other.student && studentKey(other.student) === studentKey(student)) ??
    known.find((other) => !(student && other.student) && isSameName(other.name, name))
  );
}

type Program = Pick<StoredBot, 'fingerprint' | 'entry'> & Partial<Pick<StoredBot, 'oldFingerprints'>>;

/** The same files, with the same program taken from them. */
export function isSameProgram(one: Program, other: Program): boolean {
  if (one.fingerprint === other.fingerprint) return isSameName(one.entry ?? '', other.entry ?? '');
  return one.oldFingerprints?.some((fingerprint) => other.oldFingerprints?.includes(fingerprint)) ?? false;
}

/**
 * An alias for each of `names`, such as `Bot 417`. Shards come to the same ones. Nobody can work them out from the
 * names, since `secret` depends on the whole class's files.
 */
export function newAliases(names: readonly string[], taken: readonly string[], secret: string): Map<string, string> {
  const used = new Set(taken);
  const lowest = names.length + used.size > 300 ? 1000 : 100;
  const aliasOf = (name: string, attempt: number): string => {
    const draw = createHash('sha256').update(`${secret} ${attempt} ${name}`).digest().readUInt32BE();
    const alias = `Bot ${lowest + (draw % (9 * lowest))}`;
    if (used.has(alias)) return aliasOf(name, attempt + 1);
    used.add(alias);
    return alias;
  };
  return new Map(names.toSorted().map((name) => [name, aliasOf(name, 0)]));
}
