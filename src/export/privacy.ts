import type { Match } from '../engine/bomber/match.js';
import type { Standing } from '../engine/contest/standings.js';
import { escapeRegExp } from '../engine/text.js';
import type { Manifest, StoredBot } from '../repository/tournaments/manifest.js';

// From a root or a home, up to the last separator. A folder's name may hold spaces, as Moodle's do.
const ABSOLUTE_FOLDERS =
  /(?<![\w./\\-])(?:file:\/\/|[A-Za-z]:|~|\.\.)?[/\\]+(?:[^\s/\\:"<>](?:[^/\\:"<>\n]{0,254}[^\s/\\:"<>])?[/\\]+)+/g;
const SITE_IDS = /_\d+_assignsubmission_[a-z]+|_(?:LATE_)?\d{3,}_\d{3,}(?=_)/g;

function patternOf(texts: readonly string[]): string {
  const longestFirst = texts.toSorted((a, b) => b.length - a.length);
  return longestFirst.map(escapeRegExp).join('|');
}

/** Of each path only the file's name is left, without the ids that Moodle and Canvas put in it. */
export function withoutPaths(text: string): string {
  return text.replace(ABSOLUTE_FOLDERS, '').replace(SITE_IDS, '');
}

/** Replaces whole words only, so that a bot called `a` does not change every line. */
export function replacerOf(replacements: ReadonlyMap<string, string>): (text: string) => string {
  if (replacements.size === 0) return (text) => text;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${patternOf([...replacements.keys()])})(?![\\p{L}\\p{N}])`, 'gu');
  return (text) => text.replace(pattern, (found) => replacements.get(found) ?? found);
}

/** A reason starts with the path that the teacher typed, which may be relative. */
export function reasonWithoutPaths(reason: string, studentId?: string): string {
  const text = withoutPaths(reason.replace(/^[^:\n]*[/\\]/, ''));
  return studentId ? replacerOf(new Map([[studentId, '']]))(text) : text;
}

type NamedBot = Pick<StoredBot, 'name'> & { readonly student?: StoredBot['student'] };

function nameWithoutId({ name, student }: NamedBot): string {
  // Under blind marking, the id is part of the name.
  const plain = student ? replacerOf(new Map([[student.id, '']]))(student.name) : name.replace(SITE_IDS, '');
  return plain.replace(/[\s_]+$/, '') || 'Student';
}

/**
 * By the name in the results, the name on a page. Anonymous names count from the top of the standings, so that they
 * say nothing of the alphabet, and the standings are their key. The bundled bots keep their names.
 */
export function publicNames(
  { bots, leftOut }: Manifest,
  standings: readonly Standing[],
  anonymous: boolean,
): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  const bundled = new Set(bots.filter(({ fingerprint }) => fingerprint.startsWith('bundled ')).map(({ name }) => name));
  const entries: NamedBot[] = [...standings.map(({ bot }) => bots[bot]), ...leftOut, ...bots];
  // Of two with one name, the same one must be "(2)" in every export, whatever their ranks.
  if (!anonymous) entries.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  for (const entry of entries) {
    if (names.has(entry.name)) continue;
    const plain = anonymous && !bundled.has(entry.name) ? `Bot ${names.size + 1}` : nameWithoutId(entry);
    let name = plain;
    for (let number = 2; taken.has(name); number++) name = `${plain} (${number})`;
    taken.add(name);
    names.set(entry.name, name);
  }
  return names;
}

/** By each name that a log may use for a seat, the name on the page. */
export function seatAliases(match: Match, names: readonly string[], seats: readonly number[]): Map<string, string> {
  const spellings = (seat: number): string[] =>
    [match.setup.names[seat], match.shownNames[seat]].flatMap((name) => [name, name.replace(/@\d$/, '')]);
  return new Map(seats.flatMap((seat) => spellings(seat).map((name) => [name, names[seat]] as const)));
}
