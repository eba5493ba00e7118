import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/text.js';
import type { Sheet } from '../../repository/csv/sheet.js';
import { type Matches, matchRows } from './match.js';
import { readSheet, rosterOf } from './read.js';
import type { Person, Roster } from './roster.js';
import { readTeamsSheet, type Teams, teamsIn, teamsInRoster } from './teams.js';

export interface RosterFiles {
  readonly roster: string;
  readonly teams?: string;
  readonly encoding?: string;
}

export interface MatchedRoster<P> extends Matches<P> {
  readonly roster: Roster;
  readonly teams: Teams;
}

const BEYOND_ASCII = /[^\0-\x7f]/;

function encodingAdvice({ file, encoding }: Sheet): string {
  return `${file} was read as ${encoding}, which is a guess. Name its encoding with --encoding NAME, such as windows-1250`;
}

/** After a wrong guess, a student would go without a grade. */
function requireReadableNames<P>({ roster, teams, botOf, matchedBy }: MatchedRoster<P>, people: readonly P[]): void {
  const matched = new Set(botOf.values());
  if (people.every((person) => matched.has(person))) return;
  for (const row of roster.people.filter((one) => !botOf.has(one))) {
    const names = [matchedBy === 'id' ? '' : row.name, teams.teamOf.get(row) ?? ''];
    const name = names.find((one) => BEYOND_ASCII.test(one));
    if (name) throw new InputError(`${roster.sheet.file}: line ${row.row.line}: ${quoted(name)} fits no bot`);
  }
}

/** Reads a roster, and finds each row's bot among `people`. A reference bot need not be anybody's. */
export function openRoster<P extends Person>(
  files: RosterFiles,
  people: readonly P[],
  isReference: (person: P) => boolean = () => false,
): MatchedRoster<P> {
  const sheet = readSheet(files.roster, files.encoding);
  const teamsSheet = files.teams === undefined ? undefined : readTeamsSheet(files.teams, files.encoding);
  const guessed = [sheet, teamsSheet].find((one) => one?.isEncodingGuessed);
  const roster = rosterOf(sheet, people);
  try {
    const teams = teamsSheet ? teamsIn(teamsSheet, roster) : teamsInRoster(roster);
    const unknown = guessed && teams.notes.find((note) => BEYOND_ASCII.test(note));
    if (unknown) throw new InputError(unknown);
    const matched = { roster, teams, ...matchRows(roster, people, teams) };
    if (guessed)
      requireReadableNames(
        matched,
        people.filter((person) => !isReference(person)),
      );
    return matched;
  } catch (error) {
    if (!guessed || !(error instanceof InputError)) throw error;
    throw new InputError(`${error.message.replace(/(?<![.?])$/, '.')} ${encodingAdvice(guessed)}.`);
  }
}
