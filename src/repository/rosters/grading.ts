import { gradeFor, orderedYardsticks, type Scale, type ScalePoint, spreadOver } from '../../engine/contest/grades.js';
import { type Standing, standingsOf } from '../../engine/contest/standings.js';
import { gistOf } from '../../engine/contest/wording.js';
import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { parseItemName } from '../downloads/names.js';
import type { Student } from '../downloads/student.js';
import type { TournamentFolder } from '../tournaments/folder.js';
import { ratedBots } from '../tournaments/manifest.js';
import { matchRows } from './match.js';
import { type Person, type Roster, type RosterRow, readRoster } from './roster.js';

/** A bot in the results, ranked or left out. */
export interface Contestant extends Person {
  readonly standing?: Standing;
  /** Why it could not play, and so gets 0. */
  readonly failure?: string;
  readonly isBundled: boolean;
}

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

function requireFinished({ kind, path, manifest, isFinished, played, total }: TournamentFolder): void {
  if (kind === 'duel') throw new InputError(`${path}: this is a duel, and grades come from a tournament`);
  if (isFinished) return;
  if (manifest.shard)
    throw new InputError(`${path}: this is one shard of an unfinished tournament; merge the shards first`);
  throw new InputError(
    `${path}: the tournament is unfinished, with ${played} of ${total} games played; resume it first`,
  );
}

/** Release 1.0 named a bot after the site's file, and so kept the student's id in its name. */
function studentIn(name: string): Student | undefined {
  return parseItemName(name)?.student;
}

function contestantsOf(folder: TournamentFolder): Contestant[] {
  const { manifest } = folder;
  const ranked = standingsOf(ratedBots(manifest), folder.results()).map((standing): Contestant => {
    const { name, student, fingerprint } = manifest.bots[standing.bot];
    const neverPlayed = standing.games > 0 && standing.faults === standing.games && standing.averagePoints === 0;
    const failure = neverPlayed ? 'it crashed or timed out in every game, without a point' : undefined;
    return {
      name,
      student: student ?? studentIn(name),
      standing,
      failure,
      isBundled: fingerprint.startsWith('bundled '),
    };
  });
  const idsThatPlayed = new Set(ranked.map(({ student }) => student?.id));
  const leftOut = manifest.leftOut.map(({ name, student, reason }): Contestant => {
    const byName = studentIn(name);
    const own = student ?? (idsThatPlayed.has(byName?.id) ? undefined : byName);
    idsThatPlayed.add(own?.id);
    return { name, student: own, failure: gistOf(reason), isBundled: false };
  });
  return [...ranked, ...leftOut];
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

export function gradeClass(folder: TournamentFolder, rosterFile: string, scale: Scale): Grading {
  requireFinished(folder);
  const contestants = contestantsOf(folder);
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
