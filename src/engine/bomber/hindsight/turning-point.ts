import type { Point } from '../drawing.js';
import type { GameEvent } from '../events.js';
import { deathOf, leadOf } from '../explain.js';
import type { Match } from '../match.js';
import { Move } from '../move.js';
import { step } from '../turn.js';
import { repeatedMoves } from './repeat.js';
import { findLine, type Goal } from './search.js';

/** Where a seat goes from some turn on. */
export interface Route {
  /** The first is where it starts. */
  readonly cells: readonly Point[];
  readonly bombs: readonly Point[];
}

/** The last turn from which other moves would have left a seat in front when the match ended. */
export interface TurningPoint {
  readonly seat: number;
  readonly turn: number;
  /** The better line. Its first move is not the one that was played. */
  readonly moves: readonly Move[];
  /** The seat's own at the end of that line. */
  readonly points: number;
  readonly lead: number;
}

/** One search's bound grows with the turns that it has to cover. */
const NODES = { aTurn: 1000, fewest: 10_000, most: 200_000 };
const FIRST_LOOKBACK = 12;

/** It ended a finished match behind on points. In a contest, a seat with a fault lost by that. */
export function lostOnPoints(match: Match, seat: number): boolean {
  const lostByFault = match.setup.inContest && match.faults[seat];
  return match.finished && !lostByFault && leadOf(match, seat, match.timeline.latest) < 0;
}

/** Plays a seat's `moves` from `turn`, and the others' as recorded, until the recorded match ended. */
export function playLine(
  match: Match,
  seat: number,
  turn: number,
  moves: readonly Move[],
): Route & Pick<TurningPoint, 'points' | 'lead'> {
  const state = match.timeline.stateAt(turn);
  const movesOn = repeatedMoves(match, Infinity);
  const here = (): Point => ({ x: state.xOf(state.position[seat]), y: state.yOf(state.position[seat]) });
  const [cells, bombs]: Point[][] = [[here()], []];
  while (state.turn < match.timeline.turns && !state.isOver()) {
    const events: GameEvent[] = [];
    step(state, movesOn(state.turn).with(seat, moves[state.turn - turn] ?? Move.Stay), events);
    cells.push(here());
    if (events.some((event) => event.type === 'drop' && event.seat === seat)) bombs.push(here());
  }
  return { cells, bombs, points: state.score[seat], lead: leadOf(match, seat, state) };
}

/** `effort` multiplies the bound. */
export function searchTurningPoint(match: Match, seat: number, effort: number = 1): TurningPoint | undefined {
  if (!lostOnPoints(match, seat)) return undefined;
  const { timeline, faults } = match;
  const end = timeline.turns;
  const goal: Omit<Goal, 'nodes'> = {
    seat,
    drops: true,
    movesOn: repeatedMoves(match, end),
    isEnd: (state) => state.turn >= end || state.isOver(),
    merit: (state) => leadOf(match, seat, state),
  };
  const tryFrom = (from: number): { turn: number; moves: Move[] } | undefined => {
    const nodes = effort * Math.min(Math.max(NODES.aTurn * (end - from), NODES.fewest), NODES.most);
    const line = findLine(timeline.stateAt(from), { ...goal, nodes });
    const same = line?.findIndex((move, at) => move !== timeline.moves[from + at][seat]) ?? 0;
    return line && { turn: from + same, moves: line.slice(same) };
  };
  // What can be won from one turn can be won from any before it. So look back ever further, and then halve the gap.
  const lastMove = faults[seat]?.turn ?? deathOf(timeline, seat)?.turn ?? end - 1;
  let tooLate = lastMove + 1;
  let found: ReturnType<typeof tryFrom>;
  for (let back = FIRST_LOOKBACK; tooLate > (found ? found.turn + 1 : 0); back *= 2) {
    const from = found ? (found.turn + tooLate) >> 1 : Math.max(0, lastMove - back);
    const line = tryFrom(from);
    if (line) found = line;
    else tooLate = from;
  }
  if (!found) return undefined;
  const { points, lead } = playLine(match, seat, found.turn, found.moves);
  return { seat, ...found, points, lead };
}

const known = new WeakMap<Match, Map<number, TurningPoint | undefined>>();

/** Nothing for a seat that did not lose, or when the search finds none. A screen may ask on every frame. */
export function turningPointOf(match: Match, seat: number): TurningPoint | undefined {
  if (!match.finished) return undefined;
  const bySeat = known.get(match) ?? new Map<number, TurningPoint | undefined>();
  known.set(match, bySeat);
  if (!bySeat.has(seat)) bySeat.set(seat, searchTurningPoint(match, seat));
  return bySeat.get(seat);
}
