import type { Sheet } from '../../repository/csv/sheet.js';
import type { Person, Roster } from '../rosters/roster.js';
import { cellIn, GRADE_TITLES, GROUP_TITLES, TEAM_TITLES, titledAs, titles } from '../rosters/titles.js';
import type { Site } from './site.js';

// GitHub Classroom has no download. Its clones are plain folders, called ASSIGNMENT-LOGIN or ASSIGNMENT-TEAM.

/** Both parts can hold hyphens, so the assignment is the start that leaves the most known names. */
function assignmentOf(clones: readonly string[], owners: ReadonlySet<string>): string {
  const counts = new Map<string, number>();
  for (const clone of clones) {
    for (const end of [0, ...[...clone.matchAll(/-/g)].map(({ index }) => index + 1)]) {
      if (owners.has(clone.slice(end))) counts.set(clone.slice(0, end), (counts.get(clone.slice(0, end)) ?? 0) + 1);
    }
  }
  return [...counts].sort(([one, many], [other, more]) => more - many || one.length - other.length)[0]?.[0] ?? '';
}

function readRoster(sheet: Sheet, known: readonly Person[]): Roster | undefined {
  const [login] = titledAs(sheet, titles('github_username'));
  if (login === undefined) return undefined;
  const nameColumns = titledAs(sheet, titles('roster_identifier, identifier, name'));
  const [team] = titledAs(sheet, [...TEAM_TITLES, ...GROUP_TITLES]);
  const people = sheet.rows.map((row) => {
    const [name = `line ${row.line}`, ...otherNames] = [...nameColumns, login].flatMap((one) => cellIn(row, one) || []);
    return { row, name, otherNames, id: cellIn(row, login).toLowerCase() || undefined };
  });
  const slugs = sheet.rows.map((row) => cellIn(row, team).toLowerCase().replace(/\W+/g, '-'));
  const owners = new Set([...people.flatMap(({ id }) => id ?? []), ...slugs]);
  const botPrefix = assignmentOf(
    known.map(({ name }) => name.toLowerCase()),
    owners,
  );
  return {
    sheet,
    kind: 'github',
    description: "GitHub Classroom's roster",
    people,
    keyColumns: [login, ...nameColumns],
    gradeColumns: titledAs(sheet, GRADE_TITLES),
    takesNewColumns: true,
    botPrefix,
    idOf: ({ name, student }) =>
      !student && name.toLowerCase().startsWith(botPrefix) ? name.slice(botPrefix.length).toLowerCase() : undefined,
  };
}

export const github: Site = { name: 'GitHub Classroom', rosters: [readRoster] };
