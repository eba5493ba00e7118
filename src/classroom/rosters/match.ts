import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import { tableError } from '../../repository/csv/header.js';
import { SITES } from '../sites/index.js';
import type { Person, Roster, RosterRow } from './roster.js';

function lettersOf(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

/** From the strictest: as written; without case, spaces and punctuation; and without accents too. */
const SPELLINGS: readonly ((name: string) => string)[] = [
  (name) => name.normalize('NFC'),
  lettersOf,
  (name) =>
    lettersOf(name)
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, ''),
];

/** Who a name fits, by the strictest spelling that fits anybody. `Doe, Jo` also fits `Jo Doe`. */
function finderAmong<P extends Person>(people: readonly P[]): (name: string) => P[] {
  const indexes = SPELLINGS.map((spell) => {
    const index = new Map<string, P[]>();
    for (const person of people) {
      for (const key of new Set([person.name, person.student?.name ?? ''].map(spell)))
        if (key !== '') index.set(key, [...(index.get(key) ?? []), person]);
    }
    return index;
  });
  return (name) => {
    const orders = [name, name.split(',').reverse().join(' ').trim()];
    const fits = SPELLINGS.map(
      (spell, level) => new Set(orders.flatMap((order) => indexes[level].get(spell(order)) ?? [])),
    );
    return [...(fits.find(({ size }) => size > 0) ?? [])];
  };
}

export function isNameIn(people: readonly Person[]): (name: string) => boolean {
  const find = finderAmong(people);
  return (name) => find(name).length > 0;
}

function matchByName<P extends Person>({ sheet, people: rows }: Roster, people: readonly P[]): Map<RosterRow, P> {
  const find = finderAmong(people);
  const rowOf = new Map<P, RosterRow>();
  for (const row of rows) {
    const [person, other] = find(row.name);
    const refusal = (cause: string): InputError => tableError(sheet.file, row.row.line, `${quoted(row.name)} ${cause}`);
    if (other) throw refusal(`fits both ${quoted(person.name)} and ${quoted(other.name)}; write the one that is meant`);
    const earlier = rowOf.get(person);
    if (earlier)
      throw refusal(`fits ${quoted(person.name)}, and so does line ${earlier.row.line}; make the names differ`);
    if (person) rowOf.set(person, row);
  }
  return new Map([...rowOf].map(([person, row]) => [row, person]));
}

/** Who each row is. A site's roster is matched by id alone, since two students can share a name. */
export function matchRows<P extends Person>(roster: Roster, people: readonly P[]): Map<RosterRow, P> {
  const { sheet, kind } = roster;
  if (kind === 'plain') return matchByName(roster, people);
  const byId = new Map<string, P>();
  for (const person of people) {
    if (person.student?.site !== kind) continue;
    const { id } = person.student;
    const other = byId.get(id);
    if (other)
      throw new InputError(
        `the bots ${quoted(other.name)} and ${quoted(person.name)} are one student, ${id}; choose between them in a plain table of names`,
      );
    byId.set(id, person);
  }
  const matches = new Map<RosterRow, P>();
  for (const row of roster.people) {
    const person = byId.get(row.id ?? '');
    if (person) matches.set(row, person);
  }
  if (matches.size > 0) return matches;
  const advice =
    byId.size > 0
      ? 'Is it of another course or assignment?'
      : `The tournament was not played from a ${SITES[kind].name} download; use a plain table of names.`;
  throw new InputError(
    `${sheet.file}: none of the ids in this ${SITES[kind].name} roster is in the results. ${advice}`,
  );
}
