import { Points } from '../../bomber/events.js';
import { type Death, deathOf, winningLead } from '../../bomber/explain.js';
import { turningPointOf } from '../../bomber/hindsight/turning-point.js';
import type { Match } from '../../bomber/match.js';
import { seatsIn } from '../../bomber/state.js';
import { type GameResult, placesOf } from '../result.js';

export const POINT_SOURCES = ['walls', 'powerUps', 'kills'] as const;

export type PointsBySource = Record<(typeof POINT_SOURCES)[number], number>;

export type DeathCause = 'ownBomb' | 'otherBomb' | 'flare';

export interface DeathSummary {
  readonly turn: number;
  readonly cause: DeathCause;
  /** The other seats whose bombs it was. */
  readonly by: readonly number[];
  /** It had more points than anyone until that turn. */
  readonly wasLeading: boolean;
  /** The lead with which it ended the match, when it was a winning death. */
  readonly endedAhead: number | undefined;
}

/** In milliseconds. The first answer includes the program's start, so it is not among the others. */
export interface AnswerTimes {
  readonly first: number | null;
  readonly count: number;
  readonly total: number;
  readonly slowest: number;
  readonly slowestTurn: number;
}

export interface SeatSummary {
  readonly death: DeathSummary | null;
  readonly faultTurn: number | null;
  /** The turn on which the winner passed it for good. */
  readonly passedOn: number;
  readonly points: PointsBySource;
  readonly times: AnswerTimes;
}

/** What the report needs of a recording, which is little enough to keep for every game. */
export interface GameSummary {
  readonly seats: readonly SeatSummary[];
  /** The turn of a seat's turning point, if it has one. The search runs only for the games that are asked for. */
  turningTurn(seat: number): number | undefined;
}

function summarizeDeath(match: Match, death: Death): DeathSummary {
  const { seat, turn, walkedIn, bombs } = death;
  const by = [...new Set(bombs.flatMap(({ owners }) => owners))].filter((owner) => owner !== seat);
  const before = match.timeline.scores.map((scores) => scores[turn]);
  return {
    turn,
    cause: walkedIn ? 'flare' : by.length > 0 ? 'otherBomb' : 'ownBomb',
    by,
    wasLeading: before.every((score, other) => other === seat || score < before[seat]),
    endedAhead: winningLead(match, death),
  };
}

function pointsOf({ timeline }: Match): PointsBySource[] {
  const points = timeline.scores.map(() => ({ walls: 0, powerUps: 0, kills: 0 }));
  for (const events of timeline.events) {
    for (const event of events) {
      if (event.type === 'pickup') points[event.seat].powerUps += Points.PowerUp;
      if (event.type === 'wall') for (const seat of seatsIn(event.owners)) points[seat].walls += Points.Wall;
      if (event.type === 'death') for (const seat of seatsIn(event.killers)) points[seat].kills += Points.Kill;
    }
  }
  return points;
}

function timesOf({ times }: Match, seat: number): AnswerTimes {
  let [count, total, slowest, slowestTurn] = [0, 0, 0, 0];
  for (let turn = 1; turn < times.length; turn++) {
    const ms = times[turn][seat];
    if (ms === null) continue;
    count++;
    total += ms;
    if (ms > slowest || count === 1) [slowest, slowestTurn] = [ms, turn];
  }
  return { first: times[0]?.[seat] ?? null, count, total, slowest, slowestTurn };
}

function turningTurns(readAgain: () => Match | undefined): GameSummary['turningTurn'] {
  const known = new Map<number, number | undefined>();
  return (seat) => {
    if (!known.has(seat)) {
      const match = readAgain();
      known.set(seat, match && turningPointOf(match, seat)?.turn);
    }
    return known.get(seat);
  };
}

/** A summary does not hold on to the match; `readAgain` fetches it for a search. */
export function summarizeGame(result: GameResult, match: Match, readAgain: () => Match | undefined): GameSummary {
  const { timeline, faults } = match;
  const points = pointsOf(match);
  const winnerScores = timeline.scores[placesOf(result).indexOf(1)];
  const seats = timeline.scores.map((scores, seat): SeatSummary => {
    const death = deathOf(timeline, seat);
    return {
      death: death ? summarizeDeath(match, death) : null,
      faultTurn: faults[seat]?.turn ?? null,
      passedOn: scores.findLastIndex((score, turn) => score >= winnerScores[turn]),
      points: points[seat],
      times: timesOf(match, seat),
    };
  });
  return { seats, turningTurn: turningTurns(readAgain) };
}
