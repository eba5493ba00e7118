import { parseItemName } from '../classroom/downloads/names.js';
import { SITES } from '../classroom/sites/index.js';
import type { Match } from '../engine/bomber/match.js';
import type { Standing } from '../engine/contest/standings.js';
import type { Student } from '../repository/student.js';
import type { Roster, StoredWork } from '../repository/tournaments/manifest.js';
import type { ExportRequest } from './request.js';

/** A bot that was named by its place in a download has an id in its name. A form that `run_1_2_b` has too proves nothing. */
export function studentIn(name: string): Student | undefined {
  const student = parseItemName(name)?.student;
  return student && !SITES[student.site].download?.isLoose ? student : undefined;
}

function nameWithoutId(work: StoredWork): string {
  const student = work.student ?? studentIn(work.name);
  if (!student) return work.name;
  // Under blind marking, the id is a word of the name.
  const words = student.name.split(' ').filter((word) => word !== student.id);
  return words.join(' ') || 'Student';
}

/**
 * By the name in the results, the name on a page. A student is their alias, unless `names` are asked for. With
 * `anonymous` the user's own bots are numbered too, from the top of the standings.
 */
export function pageNames(
  { bots, leftOut }: Pick<Roster, 'bots' | 'leftOut'>,
  standings: readonly Standing[],
  { names, anonymous }: Pick<ExportRequest, 'names' | 'anonymous'>,
): Map<string, string> {
  const shown = new Map<string, string>();
  const taken = new Set<string>();
  const works: StoredWork[] = [...standings.map(({ bot }) => bots[bot]), ...leftOut, ...bots];
  const places = new Map(works.map(({ name }, index) => [name, index + 1] as const).reverse());
  const aliasOf = ({ alias }: StoredWork): string | null => (names ? null : alias);
  // Of two with one name, the same one must be "(2)" in every export, and no alias may be.
  works.sort((a, b) => Number(!aliasOf(a)) - Number(!aliasOf(b)) || (a.name < b.name ? -1 : Number(a.name > b.name)));
  for (const work of works) {
    if (shown.has(work.name)) continue;
    const isNumbered = anonymous && work.origin.kind !== 'bundled';
    const plain = aliasOf(work) ?? (isNumbered ? `Bot ${places.get(work.name)}` : nameWithoutId(work));
    let name = plain;
    for (let number = 2; taken.has(name); number++) name = `${plain} (${number})`;
    taken.add(name);
    shown.set(work.name, name);
  }
  return shown;
}

/** The names that a log may use for a seat. */
export function spellingsOfSeat(match: Match, seat: number): string[] {
  return [match.setup.names[seat], match.shownNames[seat]].flatMap((name) => [name, name.replace(/@\d$/, '')]);
}
