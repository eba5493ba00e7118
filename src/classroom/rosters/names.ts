import type { Person } from './roster.js';

function lettersOf(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

function withoutAccents(name: string): string {
  return lettersOf(name)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
}

/** From the strictest: as written; without case, spaces and punctuation; and without accents too. */
const SPELLINGS: readonly ((name: string) => string)[] = [(name) => name.normalize('NFC'), lettersOf, withoutAccents];

function ordersOf(name: string): string[] {
  return [name, name.split(',').reverse().join(' ').trim()];
}

/** Who a name fits, by the strictest spelling that fits anybody. `Doe, Jo` also fits `Jo Doe`. */
export function finderAmong<T>(items: readonly T[], namesOf: (item: T) => readonly string[]): (name: string) => T[] {
  const indexes = SPELLINGS.map((spell) => {
    const index = new Map<string, T[]>();
    for (const item of items) {
      for (const key of new Set(namesOf(item).flatMap(ordersOf).map(spell))) {
        // Two are enough to show that a name is ambiguous.
        if (key !== '') index.set(key, [...(index.get(key) ?? []), item].slice(0, 2));
      }
    }
    return index;
  });
  return (name) => {
    const fits = SPELLINGS.map(
      (spell, level) => new Set(ordersOf(name).flatMap((order) => indexes[level].get(spell(order)) ?? [])),
    );
    return [...(fits.find(({ size }) => size > 0) ?? [])];
  };
}

export function personFinder<P extends Person>(people: readonly P[]): (name: string) => P[] {
  return finderAmong(people, ({ name, student }) => [name, student?.name ?? '']);
}

/** Some sites drop the letters beyond ASCII from a file's name. */
function onlyAscii(name: string): string {
  return lettersOf(name).replace(/[^a-z\d]/g, '');
}

/** Whether two names can be one person's: every word of one is in the other, which may have more. */
export function namesAgree(one: string, other: string): boolean {
  const isIn = (part: string, whole: string, spell: (name: string) => string): boolean => {
    const words = part.split(/[^\p{L}\p{M}\p{N}]+/u).map(spell);
    return words.some(Boolean) && ordersOf(whole).some((order) => words.every((word) => spell(order).includes(word)));
  };
  // A spreadsheet saves a name that its code page lacks as question marks.
  if (lettersOf(one) === '') return true;
  return [withoutAccents, onlyAscii].some((spell) => isIn(one, other, spell) || isIn(other, one, spell));
}
