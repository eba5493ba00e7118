import { requirePlayerCount } from '../engine/bomber/map.js';
import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS, Match } from '../engine/bomber/match.js';
import { labelSeats } from '../engine/bomber/names.js';
import { InputError } from '../engine/errors.js';
import { mapForMatch } from '../repository/maps.js';
import { type Bot, HUMAN } from './launch/bot.js';
import { prepareBot, splitBotSpec } from './launch/prepare.js';

/** A position in a match that was played before. */
export interface Fork {
  readonly match: Match;
  readonly turn: number;
}

/** A match as the user asked for it. Preparing it again picks up changed bots and maps. */
export interface MatchPlan {
  /** A map's file or name, or the position to play on from. */
  readonly start: string | Fork;
  readonly bots: readonly string[];
  /** Makes `bots` Java classes in this folder. */
  readonly classpath?: string;
  readonly sandbox?: boolean;
  readonly seed: number;
  readonly timeoutMs: number;
  readonly turnLimit: number;
}

export interface PreparedMatch {
  readonly match: Match;
  /** By seat. */
  readonly bots: readonly (Bot | typeof HUMAN)[];
}

export const DEFAULT_LIMITS: Pick<MatchPlan, 'timeoutMs' | 'turnLimit'> = {
  timeoutMs: DEFAULT_TIMEOUT_MS,
  turnLimit: DEFAULT_TURNS,
};

export const DEMO: Pick<MatchPlan, 'bots'> & { start: string } = {
  start: 'classic',
  bots: ['champion', 'greedy', 'random', 'greedy'],
};

export function isHuman(spec: string): boolean {
  return splitBotSpec(spec).what === HUMAN;
}

function checkFork({ match, turn }: Fork, plan: MatchPlan): void {
  const seats = match.setup.names.length;
  if (plan.bots.length !== seats)
    throw new InputError(`that match has ${seats} seats, so it needs ${seats} bots, not ${plan.bots.length}`);
  if (match.timeline.stateAt(turn).isOver())
    throw new InputError(`that match was over by turn ${turn}; choose an earlier one`);
  if (turn >= plan.turnLimit)
    throw new InputError(`--turns counts from the original start, so it must be over ${turn}`);
}

/** Reads the map and compiles the bots. Every problem with them is an `InputError` from here, before any clock starts. */
export async function prepareMatch(plan: MatchPlan): Promise<PreparedMatch> {
  const { start, seed, turnLimit } = plan;
  const fork = typeof start === 'string' ? undefined : start;
  if (fork) checkFork(fork, plan);
  requirePlayerCount(plan.bots.length);
  if (plan.bots.filter(isHuman).length > 1)
    throw new InputError('there is one keyboard, so only one seat can be human');
  const map = typeof start === 'string' ? mapForMatch(start, plan.bots.length, seed) : start.match.setup.map;
  // All settle first, so that the error is always the first seat's and no compiler is left running.
  const outcomes = await Promise.allSettled(
    plan.bots.map((spec) => (isHuman(spec) ? HUMAN : prepareBot(spec, plan.classpath, plan.sandbox))),
  );
  const bots = outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value as Bot | typeof HUMAN;
  });
  const names = labelSeats(
    bots.map((bot, seat) => (bot === HUMAN ? (splitBotSpec(plan.bots[seat]).name ?? HUMAN) : bot.name)),
  );
  const match = new Match({ map, names, seed, turnLimit, firstTurn: fork?.turn ?? 0 });
  for (let turn = 0; fork && turn < fork.turn; turn++) match.add(fork.match.playedOn(turn));
  return { match, bots };
}
