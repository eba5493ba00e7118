import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import { tableError } from '../../repository/csv/header.js';
import { namesAgree, personFinder } from './names.js';
import type { Person, Roster, RosterRow } from './roster.js';
import { type Teams, teamKey } from './teams.js';

/** Whose bot is whose. Several rows have one bot when they are a team. */
export interface Matches<P> {
  /** In the roster's order. */
  readonly botOf: ReadonlyMap<RosterRow, P>;
  /** The bots that are named after a team. */
  readonly teamBots: ReadonlySet<P>;
  readonly matchedBy: 'id' | 'name' | 'team';
  readonly notes: readonly string[];
}

function onlyFit<P extends Person>(
  { sheet }: Roster,
  { row }: RosterRow,
  name: string,
  [person, other]: P[],
): P | undefined {
  if (!other) return person;
  const cause = `${quoted(name)} fits both ${quoted(person.name)} and ${quoted(other.name)}; write the one that is meant`;
  throw tableError(sheet.file, row.line, cause);
}

function matchByTeamName<P extends Person>(roster: Roster, people: readonly P[], teams: Teams): Map<RosterRow, P> {
  const find = personFinder(people);
  const botOf = new Map<RosterRow, P>();
  for (const [row, team] of teams.teamOf) {
    const bot = onlyFit(roster, row, team, [...new Set([team, (roster.botPrefix ?? '') + team].flatMap(find))]);
    if (bot) botOf.set(row, bot);
  }
  return botOf;
}

function matchByName<P extends Person>(roster: Roster, people: readonly P[]): Map<RosterRow, P> {
  const find = personFinder(people);
  const rowOf = new Map<P, RosterRow>();
  for (const row of roster.people) {
    const found = [row.name, ...(row.otherNames ?? [])].map(find).find(({ length }) => length > 0);
    const person = onlyFit(roster, row, row.name, found ?? []);
    if (!person) continue;
    const earlier = rowOf.get(person);
    if (earlier) {
      const cause = `${quoted(row.name)} fits ${quoted(person.name)}, and so does line ${earlier.row.line}`;
      throw tableError(roster.sheet.file, row.row.line, `${cause}; make the names differ`);
    }
    rowOf.set(person, row);
  }
  return new Map([...rowOf].map(([person, row]) => [row, person]));
}

function indexById<P extends Person>(roster: Roster, people: readonly P[]): Map<string, P> {
  const byId = new Map<string, P>();
  for (const person of people) {
    const id = roster.idOf?.(person);
    if (id === undefined) continue;
    const other = byId.get(id);
    if (other) {
      const both = `${quoted(other.name)} and ${quoted(person.name)}`;
      throw new InputError(`the bots ${both} are one student, ${id}; choose between them in a plain table of names`);
    }
    byId.set(id, person);
  }
  return byId;
}

function hasNameOf({ name, otherNames = [] }: RosterRow, { student }: Person): boolean {
  // An anonymous student is named after their id.
  if (!student || student.name.endsWith(student.id)) return true;
  return [name, ...otherNames].some((one) => namesAgree(one, student.name));
}

/** Ids decide, since two students can share a name. But a match must make sense. */
function matchById<P extends Person>(
  roster: Roster,
  byId: ReadonlyMap<string, P>,
  teams: Teams,
  isGroupWork: boolean,
): Map<RosterRow, P> {
  const botOf = new Map<RosterRow, P>();
  for (const row of roster.people) {
    const person = byId.get(row.id ?? '');
    if (!person) continue;
    const isGroupsId = roster.hasGroupIds && (isGroupWork || person.student?.isGroup);
    const isTeamsUpload = !roster.hasGroupIds && teams.areSure && teams.teamOf.has(row);
    if (roster.isBlind ? !isGroupsId : hasNameOf(row, person) || isTeamsUpload) botOf.set(row, person);
    else if (!(isGroupsId && isGroupWork)) {
      const cause = `the id ${row.id} is ${quoted(row.name)} here, but ${quoted(person.student?.name ?? '')} in the download`;
      const advice =
        'For group work, give the teams with --teams FILE. Otherwise, is this the roster of another assignment?';
      throw tableError(roster.sheet.file, row.row.line, `${cause}. ${advice}`);
    }
  }
  return botOf;
}

/** One member may hand in for all. Gives the others that bot, and says where it cannot tell which. */
function shareWithinTeams<P extends Person>(botOf: Map<RosterRow, P>, { teamOf, areSure }: Teams): string[] {
  const membersOf = new Map<string, RosterRow[]>();
  for (const [row, team] of teamOf) {
    const members = membersOf.get(teamKey(team)) ?? [];
    members.push(row);
    membersOf.set(teamKey(team), members);
  }
  const teams = [...membersOf.values()].map((members) => ({
    members,
    bots: [...new Set(members.flatMap((row) => botOf.get(row) ?? []))],
    others: members.filter((row) => !botOf.has(row)),
  }));
  const split = teams.filter(({ bots }) => bots.length > 1);
  if (!areSure && split.length > 0) return [];
  const notes = split
    .filter(({ others }) => others.length > 0)
    .map(({ members, others }) => {
      const names = others.map(({ name }) => quoted(name)).join(', ');
      return `${quoted(teamOf.get(members[0]) ?? '')} handed in several bots, so none is taken for ${names}`;
    });
  for (const { bots, others } of teams) if (bots.length === 1) for (const row of others) botOf.set(row, bots[0]);
  return notes;
}

export function matchRows<P extends Person>(roster: Roster, people: readonly P[], teams: Teams): Matches<P> {
  const byTeam = matchByTeamName(roster, people, teams);
  const teamBots = new Set(byTeam.values());
  const others = people.filter((person) => !teamBots.has(person));
  const byId = indexById(roster, others);
  const own = byId.size > 0 ? matchById(roster, byId, teams, teamBots.size > 0) : matchByName(roster, others);
  const found = new Map([...byTeam, ...own]);
  const notes = [...teams.notes, ...shareWithinTeams(found, teams)];
  if (found.size === 0) {
    const some = people.slice(0, 3).map(({ name }) => quoted(name));
    throw new InputError(
      byId.size > 0
        ? `${roster.sheet.file}: none of its ids is in the results. Is it of another course or assignment? For group work, give the teams with --teams FILE.`
        : `${roster.sheet.file}: no column holds the ids or names in the results, such as ${some.join(', ')}`,
    );
  }
  const botOf = new Map(roster.people.flatMap((row) => (found.has(row) ? [[row, found.get(row) as P]] : [])));
  return { botOf, teamBots, matchedBy: own.size === 0 ? 'team' : byId.size > 0 ? 'id' : 'name', notes };
}
