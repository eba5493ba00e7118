import { gradeFor, orderedYardsticks, type Scale, type ScalePoint, spreadOver } from '../../engine/contest/grades.js';
import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { matchRows } from '../rosters/match.js';
import { type Roster, type RosterRow, readRoster } from '../rosters/roster.js';
import type { Contestant } from './contestants.js';

export interface Grade {
  readonly row: RosterRow;
  readonly contestant: Contestant;
  readonly grade: number;
}

export interface Grading {
  readonly roster: Roster;
  readonly scale: readonly ScalePoint[];
  /** In the roster's order. */
  readonly grades: readonly Grade[];
  readonly onlyInRoster: readonly RosterRow[];
  /** Without the bundled bots and the yardsticks. */
  readonly onlyInResults: readonly Contestant[];
}

function ratingOf({ name, standing }: Contestant): number {
  if (standing?.games) return standing.rating;
  throw new InputError(`${name} played no game, and has no rating; add games with tournament --amend --games`);
}

function yardsticksOf(grades: ReadonlyMap<string, number>, contestants: readonly Contestant[]): ScalePoint[] {
  const points = [...grades].map(([name, grade]) => {
    const contestant = contestants.find((one) => one.name.normalize('NFC') === name);
    if (contestant?.failure) throw new InputError(`--scale: ${quoted(name)} could not play: ${contestant.failure}`);
    if (contestant) return { name: contestant.name, rating: ratingOf(contestant), grade };
    const hint =
      didYouMean(
        name,
        contestants.map((one) => one.name),
      ) || ' Add it with tournament --amend.';
    throw new InputError(`--scale: no bot ${quoted(name)} played in this tournament.${hint}`);
  });
  return orderedYardsticks(points);
}

export function gradeClass(contestants: readonly Contestant[], rosterFile: string, scale: Scale): Grading {
  const yardsticks = scale.kind === 'yardsticks' ? yardsticksOf(scale.grades, contestants) : [];
  const people = contestants.filter(({ isBundled }) => !isBundled);
  const roster = readRoster(rosterFile, people);
  const matches = matchRows(roster, people);
  const matched = new Set(matches.values());
  // Students who are not in this roster count too, so that each section's roster is graded on the same scale.
  const rated = people
    .filter((one) => !one.failure && (matched.has(one) || one.student))
    .map((one) => ({ name: one.name, rating: ratingOf(one) }));
  const points = scale.kind === 'spread' && rated.length > 0 ? spreadOver(rated, scale) : yardsticks;
  const gradeOf = (contestant: Contestant): number => (contestant.failure ? 0 : gradeFor(ratingOf(contestant), points));
  return {
    roster,
    scale: points,
    grades: [...matches].map(([row, contestant]) => ({ row, contestant, grade: gradeOf(contestant) })),
    onlyInRoster: roster.people.filter((row) => !matches.has(row)),
    onlyInResults: people.filter((one) => !matched.has(one) && !yardsticks.some(({ name }) => name === one.name)),
  };
}
