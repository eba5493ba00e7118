import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import { looseName, tableError } from '../../repository/csv/header.js';
import type { Sheet, SheetRow } from '../../repository/csv/sheet.js';
import { finderAmong } from './names.js';
import { readSheet } from './read.js';
import type { Roster, RosterRow } from './roster.js';
import { cellIn, GROUP_TITLES, nameIn, namePairIn, TEAM_TITLES, titledAs, USUAL_TITLES } from './titles.js';

export interface Teams {
  readonly teamOf: ReadonlyMap<RosterRow, string>;
  /** False for a roster's `Group`, whose members may have worked alone. */
  readonly areSure: boolean;
  readonly notes: readonly string[];
}

const TITLES = [...TEAM_TITLES, ...GROUP_TITLES];

export function teamKey(team: string): string {
  return looseName(team).normalize('NFC');
}

export function readTeamsSheet(file: string, encoding: string | undefined): Sheet {
  return readSheet(file, encoding, [...TITLES, ...USUAL_TITLES]);
}

export function teamsInRoster({ sheet, people, teamColumn }: Roster): Teams {
  const column = teamColumn ?? titledAs(sheet, TITLES)[0];
  const members = people.filter(({ row }) => cellIn(row, column) !== '');
  const teamOf = new Map(members.map((person) => [person, cellIn(person.row, column)]));
  return { teamOf, areSure: teamColumn !== undefined || titledAs(sheet, TEAM_TITLES).length > 0, notes: [] };
}

function namesOf({ name, id = '', otherNames = [], row }: RosterRow): string[] {
  return [name, id, ...otherNames, ...row.cells.filter((cell) => cell.includes('@'))];
}

/** A table of student and team. A student is given by name, id, username or e-mail address. */
export function teamsIn(sheet: Sheet, roster: Roster): Teams {
  const [column] = titledAs(sheet, TITLES);
  if (column === undefined)
    throw tableError(sheet.file, sheet.header.line, 'the table needs a header such as Student,Team');
  const find = finderAmong(roster.people, namesOf);
  const choices = [namePairIn(sheet), ...[...sheet.titles.keys()].filter((one) => one !== column).map((one) => [one])];
  const fits = (columns: number[], row: SheetRow): RosterRow[] => find(nameIn(row, columns));
  const scoreOf = (columns: number[]): number =>
    new Set(sheet.rows.map((row) => fits(columns, row)).flatMap((found) => (found.length === 1 ? found : []))).size;
  const scores = choices.map(scoreOf);
  const best = Math.max(...scores);
  if (best === 0) throw new InputError(`${sheet.file}: no column names a student of ${roster.sheet.file}`);
  const columns = choices[scores.indexOf(best)];
  const teamOf = new Map<RosterRow, string>();
  const notes: string[] = [];
  for (const row of sheet.rows) {
    const [team, name, [person, other]] = [cellIn(row, column), quoted(nameIn(row, columns)), fits(columns, row)];
    if (team === '') continue;
    if (other) throw tableError(sheet.file, row.line, `${name} fits two students; write the id instead`);
    const earlier = teamOf.get(person);
    if (earlier !== undefined && teamKey(earlier) !== teamKey(team))
      throw tableError(sheet.file, row.line, `${name} is in both ${quoted(earlier)} and ${quoted(team)}`);
    if (person) teamOf.set(person, team);
    else notes.push(`${sheet.file}: line ${row.line}: ${name} is not in the roster`);
  }
  return { teamOf, areSure: true, notes };
}
