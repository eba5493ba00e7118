import { Points } from '../../bomber/events.js';
import { type Death, deathOf } from '../../bomber/explain.js';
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
}

function summarizeDeath({ timeline }: Match, { seat, turn, walkedIn, bombs }: Death): DeathSummary {
  const by = [...new Set(bombs.flatMap(({ owners }) => owners))].filter((owner) => owner !== seat);
  const before = timeline.scores.map((scores) => scores[turn]);
  return {
    turn,
    cause: walkedIn ? 'flare' : by.length > 0 ? 'otherBomb' : 'ownBomb',
    by,
    wasLeading: before.every((score, other) => other === seat || score < before[seat]),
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

export function summarizeGame(result: GameResult, match: Match): GameSummary {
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
  return { seats };
}
