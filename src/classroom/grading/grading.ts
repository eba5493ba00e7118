import {
  type Estimate,
  gradeFor,
  gradeInterval,
  orderedReferences,
  parseScale,
  pooled,
  type Scale,
  type ScalePoint,
  spreadOver,
  toHundredths,
} from '../../engine/contest/grades.js';
import { differBeyondLuck } from '../../engine/contest/ratings/luck.js';
import { InputError } from '../../engine/errors.js';
import { didYouMean, quoted } from '../../engine/text.js';
import { type MatchedRoster, openRoster, type RosterFiles } from '../rosters/open.js';
import type { Roster, RosterRow } from '../rosters/roster.js';
import type { ClassResults, Contestant } from './contestants.js';

export interface GradingRequest extends RosterFiles {
  readonly scale: string;
  /** In percent of the grade. */
  readonly latePenalty?: number;
}

/** Where the roster's grades are words, each of these numbers is a word's place among them. */
export interface Grade {
  readonly row: RosterRow;
  readonly contestant: Contestant;
  readonly grade: number;
  readonly interval: readonly [low: number, high: number];
  /** Only where a penalty took something off. */
  readonly beforePenalty?: number;
  readonly isLate: boolean;
  /** Only where the bot is a team's. */
  readonly team?: string;
  /** Of all the copies of this program together. Nothing for a bot that could not play. */
  readonly rating?: number;
  /** The other submissions that are the same program. */
  readonly copies: readonly Contestant[];
}

export interface Grading {
  readonly roster: Roster;
  readonly matchedBy: MatchedRoster<Contestant>['matchedBy'];
  readonly scale: readonly ScalePoint[];
  /** In the roster's order. */
  readonly grades: readonly Grade[];
  /** Their submission is an open question, so they get no grade yet. */
  readonly undecided: readonly RosterRow[];
  readonly onlyInRoster: readonly RosterRow[];
  /** Without the bundled and the reference bots. */
  readonly onlyInResults: readonly Contestant[];
  readonly warnings: readonly string[];
}

/** From 0 to 100, with or without its sign. */
export function parsePercent(text: string): number | undefined {
  const percent = /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Infinity;
  return percent <= 100 ? percent : undefined;
}

/** One program, however many handed it in. */
interface Work {
  readonly copies: Contestant[];
  /** Nothing if no copy could play. */
  readonly estimate?: Estimate;
}

function workFinder(contestants: readonly Contestant[]): (contestant: Contestant) => Work {
  const copiesOf = new Map<unknown, Contestant[]>();
  for (const one of contestants) copiesOf.set(one.work ?? one, [...(copiesOf.get(one.work ?? one) ?? []), one]);
  return (contestant) => {
    const copies = copiesOf.get(contestant.work ?? contestant) ?? [];
    if (copies.every(({ failure, isUndecided }) => failure || isUndecided)) return { copies };
    const played = copies.flatMap(({ standing }) => (standing?.games ? standing : []));
    if (played.length > 0) return { copies, estimate: pooled(played) };
    throw new InputError(
      `${contestant.name} played no game, and has no rating; add games with tournament --amend --games`,
    );
  };
}

function referencePoints(
  grades: ReadonlyMap<string, number>,
  contestants: readonly Contestant[],
  workOf: (one: Contestant) => Work,
): ScalePoint[] {
  const points = [...grades].map(([name, grade]) => {
    const contestant = contestants.find((one) => one.name.normalize('NFC') === name);
    if (!contestant) {
      const hint =
        didYouMean(
          name,
          contestants.map((one) => one.name),
        ) || ' Add it with tournament --amend.';
      throw new InputError(`--scale: no bot ${quoted(name)} played in this tournament.${hint}`);
    }
    const { estimate } = workOf(contestant);
    if (estimate) return { name: contestant.name, ...estimate, grade };
    throw new InputError(`--scale: ${quoted(name)} could not play: ${contestant.failure ?? 'it is undecided'}`);
  });
  return orderedReferences(points);
}

function spreadPoints(
  scale: Extract<Scale, { kind: 'spread' }>,
  works: readonly Work[],
  { games }: ClassResults,
): ScalePoint[] {
  const distinct = [...new Map(works.map((work) => [work.copies, work])).values()].filter(({ estimate }) => estimate);
  if (distinct.length === 0) return [];
  const points = spreadOver(
    distinct.map(({ copies, estimate }) => ({ name: copies[0].name, ...(estimate as Estimate) })),
    scale,
  );
  const members = distinct.map(({ copies }) => copies.flatMap(({ standing }) => standing?.bot ?? []));
  if (points.length === 1 || differBeyondLuck(members, games)) return points;
  throw new InputError(
    "--scale: the class's ratings differ no more than those of equal bots would by luck, so its last and first say nothing. " +
      `Play more games, with tournament --amend --games ${4 * games.length}, ` +
      'or use a scale of reference bots, such as random=50,greedy=80,champion=100.',
  );
}

function gradeOf(
  row: RosterRow,
  contestant: Contestant,
  { copies, estimate }: Work,
  points: readonly ScalePoint[],
  { words }: Roster,
  latePenalty: number,
): Grade {
  const isLate = Boolean(row.isLate || contestant.student?.late);
  const given = (grade: number): number =>
    words ? Math.round(grade) : toHundredths(isLate ? grade * (1 - latePenalty / 100) : grade);
  const full = estimate ? gradeFor(estimate.rating, points) : 0;
  const [low, high] = estimate ? gradeInterval(estimate, points) : [0, 0];
  return {
    row,
    contestant,
    grade: given(full),
    interval: [given(low), given(high)],
    beforePenalty: words || given(full) === full ? undefined : full,
    isLate,
    rating: estimate?.rating,
    copies: copies.filter((copy) => copy !== contestant),
  };
}

export function gradeClass(results: ClassResults, request: GradingRequest): Grading {
  const { contestants } = results;
  const { latePenalty = 0 } = request;
  const people = contestants.filter(({ isBundled }) => !isBundled);
  if (people.length === 0)
    throw new InputError(`${results.path}: only bundled bots played, so there is nobody to grade`);
  const isReference = ({ name }: Contestant): boolean =>
    `,${request.scale}`.replace(/\s*([,=])\s*/g, '$1').includes(`,${name}=`);
  const { roster, teams, botOf, teamBots, matchedBy, notes } = openRoster(request, people, isReference);
  const scale = parseScale(request.scale, roster.words);
  if (roster.words && latePenalty > 0)
    throw new InputError(`${request.roster}: its grades are words, so --late-penalty cannot take a share of them`);
  const matched = new Set(botOf.values());
  const workOf = workFinder(contestants);
  // Students who are not in this roster count too, so that each section's roster is graded on the same scale.
  const wholeClass = people.filter((one) => matched.has(one) || one.student);
  const points =
    scale.kind === 'spread'
      ? spreadPoints(scale, wholeClass.map(workOf), results)
      : referencePoints(scale.grades, contestants, workOf);
  const owners = new Map<Contestant, number>();
  for (const bot of botOf.values()) owners.set(bot, (owners.get(bot) ?? 0) + 1);
  const grades = [...botOf]
    .filter(([, { isUndecided }]) => !isUndecided)
    .map(([row, bot]) => ({
      ...gradeOf(row, bot, workOf(bot), points, roster, latePenalty),
      team: teamBots.has(bot) || owners.get(bot) !== 1 ? teams.teamOf.get(row) : undefined,
    }));
  const isLevel =
    points.length === 1 &&
    new Set(grades.flatMap(({ contestant, rating }) => (rating === undefined ? [] : contestant))).size > 1;
  const isNobodyLate = latePenalty > 0 && !roster.notes?.length && !grades.some(({ isLate }) => isLate);
  return {
    roster,
    matchedBy,
    scale: points,
    grades,
    undecided: roster.people.filter((row) => botOf.get(row)?.isUndecided),
    onlyInRoster: roster.people.filter((row) => !botOf.has(row)),
    onlyInResults: people.filter((one) => !matched.has(one) && !isReference(one)),
    warnings: [
      ...(roster.notes ?? []),
      ...notes,
      ...(isLevel
        ? [
            'the games tell no student from another, so all get the highest grade; a scale of reference bots shows how good they are',
          ]
        : []),
      ...(isNobodyLate
        ? ['neither the download nor the roster marks anybody as late, so --late-penalty changed nothing']
        : []),
    ],
  };
}
