import type { Sheet, SheetRow } from '../../repository/csv/sheet.js';
import type { SiteId, Student } from '../../repository/student.js';

/** Somebody in the results. */
export interface Person {
  readonly name: string;
  readonly student?: Student;
}

export interface RosterRow {
  readonly row: SheetRow;
  readonly name: string;
  /** The site's id, which `Roster.idOf` gives for the same person. */
  readonly id?: string;
  /** What else a bot of theirs may be called, such as their username. */
  readonly otherNames?: readonly string[];
  readonly isLate?: boolean;
  readonly isDraft?: boolean;
  readonly hasHandedIn?: boolean;
  /** The site would not take a new grade. */
  readonly isLocked?: boolean;
}

/** A table of students, with what its site means by its cells. */
export interface Roster {
  readonly sheet: Sheet;
  /** As JSON names it. */
  readonly kind: string;
  /** The site whose ids the rows have. */
  readonly site?: SiteId;
  /** Such as `a Moodle worksheet`. */
  readonly description: string;
  readonly people: readonly RosterRow[];
  /** Those that say who a row is, which are never filled in. */
  readonly keyColumns: readonly number[];
  /** Those that can be meant for the grades. */
  readonly gradeColumns: readonly number[];
  /** A site takes back only its own columns. */
  readonly takesNewColumns?: boolean;
  /** Marking is blind, so `name` is only a label. */
  readonly isBlind?: boolean;
  /** A column that the site fills for group work. */
  readonly teamColumn?: number;
  /** The site numbers groups apart from people, so a group's id can equal somebody's. */
  readonly hasGroupIds?: boolean;
  /** What stands before a team's name in the name of its bot. */
  readonly botPrefix?: string;
  /** The only grades that the site takes, from the lowest up. */
  readonly words?: readonly string[];
  /** What the site writes where there is no grade yet. */
  readonly ungraded?: RegExp;
  readonly excused?: RegExp;
  readonly showsCommentsAsHtml?: boolean;
  /** What the teacher should know about how it was read. */
  readonly notes?: readonly string[];
  idOf?(person: Person): string | undefined;
  /** An assignment's name, without what the site adds to it in a column's title. */
  assignmentIn?(title: string): string;
  /** The most that a column's assignment is worth, as written. */
  maximumOf?(column: number): string | undefined;
  isReadOnly?(column: number): boolean;
}

/** Nothing for a table of another kind. `known` are the people in the results, who help in an unknown language. */
export type RosterReader = (sheet: Sheet, known: readonly Person[]) => Roster | undefined;

export function idOn(site: SiteId): (person: Person) => string | undefined {
  return ({ student }) => (student?.site === site ? student.id : undefined);
}
