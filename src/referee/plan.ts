import path from 'node:path';
import { requirePlayerCount } from '../engine/bomber/map.js';
import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS, Match } from '../engine/bomber/match.js';
import { labelSeats, ownName } from '../engine/bomber/names.js';
import { InputError } from '../engine/errors.js';
import { exists, isFolder } from '../repository/files.js';
import { mapForMatch } from '../repository/maps.js';
import { type Bot, type BotSource, HUMAN, RECORDED } from './launch/bot.js';
import { classFileIn, prepareBot } from './launch/prepare.js';
import { isBundledBot } from './launch/sources/bundled.js';
import { commandWords } from './launch/sources/command-line.js';
import { isCodeFile } from './launch/sources/parts.js';
import { splitBotSpec } from './launch/sources/spec.js';
import type { Player } from './player.js';
import { recordedPlayer } from './recorded.js';

/** A position in a match that was played before. */
export interface Fork {
  readonly match: Match;
  readonly turn: number;
  /** Whose moves `recorded` repeats, when not `match`'s. */
  readonly recording?: Match;
}

/** A match as the user asked for it. Preparing it again picks up changed bots and maps. */
export interface MatchPlan {
  /** A map's file or name, or the position to play on from. */
  readonly start: string | Fork;
  readonly bots: readonly string[];
  /** Makes `bots` Java classes in this folder. */
  readonly classpath?: string;
  readonly sandbox?: boolean;
  /** The program to run in a folder that holds several. */
  readonly entry?: string;
  readonly stall?: number;
  /** False starts the bots of a `Fork` cold. */
  readonly history?: boolean;
  readonly seed: number;
  readonly timeoutMs: number;
  readonly turnLimit: number;
}

export interface PreparedMatch {
  readonly match: Match;
  /** By seat. */
  readonly bots: readonly (Bot | Player | typeof HUMAN)[];
  /** By seat; null where no program plays. */
  readonly sources: readonly (BotSource | null)[];
  readonly warnings: readonly string[];
}

interface Seat {
  readonly player: PreparedMatch['bots'][number];
  readonly name: string;
  readonly shownName: string;
  readonly source: BotSource | null;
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

/** The words after the map. They are the 2017 form when the first is a folder that holds a class which follows. */
export function seatsFrom(words: readonly string[]): Pick<MatchPlan, 'bots' | 'classpath'> {
  const [first, ...rest] = words;
  const isClass = (spec: string): boolean => classFileIn(first, splitBotSpec(spec).what) !== undefined;
  const isClasspath = rest.length > 0 && isFolder(first) && !isBundledBot(first) && rest.some(isClass);
  return isClasspath ? { classpath: first, bots: rest } : { bots: words };
}

/** The files and folders that a plan names as bots, whether or not they can be built. */
export function watchedPaths({ bots, classpath }: MatchPlan): string[] {
  const named = bots.flatMap((spec) => {
    const { what } = splitBotSpec(spec);
    const { program, args } = commandWords(what);
    if (isBundledBot(what)) return [];
    return exists(what) ? what : [program, ...args.filter(isCodeFile)];
  });
  return [classpath ?? '', ...named].filter(exists).map((place) => path.resolve(place));
}

async function prepareSeat(plan: MatchPlan, seat: number, ready?: Bot): Promise<Seat> {
  const { name, what } = splitBotSpec(plan.bots[seat]);
  if (what === HUMAN) return { player: HUMAN, name: name ?? HUMAN, shownName: name ?? HUMAN, source: null };
  if (what === RECORDED && typeof plan.start !== 'string' && !exists(what)) {
    const match = plan.start.recording ?? plan.start.match;
    return {
      player: recordedPlayer(match, seat),
      name: name ?? ownName(match.setup.names, seat),
      shownName: name ?? ownName(match.shownNames, seat),
      source: null,
    };
  }
  const bot = ready ?? (await prepareBot(plan.bots[seat], plan));
  return { player: bot, name: bot.name, shownName: bot.shownName, source: bot.source };
}

/** A bot that has the name of another seat, and not of its own, was probably typed in the wrong place. */
function orderWarnings({ match }: Fork, seats: readonly Seat[]): string[] {
  const seatsCalled = (labels: readonly string[], name: string): number[] =>
    labels.flatMap((_, seat) => (ownName(labels, seat) === name ? [seat] : []));
  return seats.flatMap(({ name, shownName }, seat) => {
    const byShownName = seatsCalled(match.shownNames, shownName);
    const before = byShownName.length > 0 ? byShownName : seatsCalled(match.setup.names, name);
    // A second copy of a bot, beside the one in its own seat, is meant.
    const lost = before.find((other) => seats[other].shownName !== shownName);
    if (lost === undefined || before.includes(seat)) return [];
    return `${shownName} had seat ${lost} in that match, and now takes seat ${seat} from ${match.shownNames[seat]}; bots are given in seat order`;
  });
}

/**
 * Reads the map and builds the bots, so that every problem with them is thrown before any clock starts. `ready` takes
 * every seat that a program holds, in place of building it again.
 */
export async function prepareMatch(plan: MatchPlan, ready?: Bot): Promise<PreparedMatch> {
  const { start, seed, turnLimit, stall } = plan;
  const fork = typeof start === 'string' ? undefined : start;
  if (fork) checkFork(fork, plan);
  requirePlayerCount(plan.bots.length);
  if (plan.bots.filter(isHuman).length > 1)
    throw new InputError('there is one keyboard, so only one seat can be human');
  const map = typeof start === 'string' ? mapForMatch(start, plan.bots.length, seed) : start.match.setup.map;
  // All settle first, so that the error is always the first seat's and no compiler is left running.
  const outcomes = await Promise.allSettled(plan.bots.map((_, seat) => prepareSeat(plan, seat, ready)));
  const seats = outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
  const names = labelSeats(seats.map(({ name }) => name));
  const bots = seats.map(({ shownName, source }) => ({ name: shownName, hash: source?.hash ?? null }));
  const match = new Match({ map, names, bots, seed, turnLimit, stall, firstTurn: fork?.turn ?? 0 });
  for (let turn = 0; fork && turn < fork.turn; turn++) match.add(fork.match.playedOn(turn));
  return {
    match,
    bots: seats.map(({ player }) => player),
    sources: seats.map(({ source }) => source),
    warnings: fork ? orderWarnings(fork, seats) : [],
  };
}
