import type { GameEvent } from './events.js';
import { ALL_STAY, FORECAST_TURNS } from './forecast.js';
import { type Move, WALKS } from './move.js';
import { FUSE_TURNS, type GameState, Status, seatsIn } from './state.js';
import type { Timeline } from './timeline.js';
import { step } from './turn.js';

export interface FatalBomb {
  readonly owners: readonly number[];
  readonly x: number;
  readonly y: number;
  readonly droppedOn: number;
  /** Another blast set it off before its count ran out. */
  readonly chained: boolean;
}

export interface Escape {
  readonly turn: number;
  readonly move: Move;
}

export interface Death {
  readonly seat: number;
  readonly turn: number;
  readonly x: number;
  readonly y: number;
  /** It stepped into the flare of the turn before, which pays nobody. */
  readonly walkedIn: boolean;
  readonly bombs: readonly FatalBomb[];
}

/** How far before a death an escape is looked for. */
export const ESCAPE_LOOKBACK = 30;

function bombsCovering(timeline: Timeline, turn: number, cell: number): FatalBomb[] {
  return (timeline.events[turn] ?? []).flatMap((event) => {
    if (event.type !== 'explosion' || !event.covered.includes(cell)) return [];
    const isItsDrop = (other: GameEvent): boolean => other.type === 'drop' && other.cell === event.cell;
    let droppedOn = turn - 1;
    while (!timeline.events[droppedOn].some(isItsDrop)) droppedOn--;
    const [x, y] = [timeline.latest.xOf(event.cell), timeline.latest.yOf(event.cell)];
    return [{ owners: seatsIn(event.owners), x, y, droppedOn, chained: turn - droppedOn < FUSE_TURNS }];
  });
}

/** How a seat died, if it has. */
export function deathOf(timeline: Timeline, seat: number): Death | undefined {
  const { latest, events } = timeline;
  if (latest.status[seat] !== Status.Dead) return undefined;
  const turn = events.findIndex((ofTurn) => ofTurn.some((event) => event.type === 'death' && event.seat === seat));
  const cell = latest.position[seat];
  const direct = bombsCovering(timeline, turn, cell);
  const walkedIn = direct.length === 0;
  const bombs = walkedIn ? bombsCovering(timeline, turn - 1, cell) : direct;
  return { seat, turn, x: latest.xOf(cell), y: latest.yOf(cell), walkedIn, bombs };
}

/**
 * The last turn on which the victim could still have walked to safety, and the move. The others play as they did up to
 * the turn `repeatUntil` and then stand still; safety is outliving every bomb. An offline victim is judged from its
 * last turn online.
 */
export function lastEscape(timeline: Timeline, death: Death, repeatUntil: number = death.turn): Escape | undefined {
  const { seat } = death;
  const after = (state: GameState, move: Move): GameState => {
    const recorded = state.turn <= repeatUntil ? timeline.moves[state.turn] : undefined;
    const moves = Array.from(recorded ?? ALL_STAY);
    moves[seat] = move;
    const next = state.clone();
    step(next, moves);
    return next;
  };
  const survives = (state: GameState, tried: Set<number>): boolean => {
    const place = state.turn * state.cells.length + state.position[seat];
    if (!state.isAlive(seat) || tried.has(place)) return false;
    tried.add(place);
    return state.turn > death.turn + FORECAST_TURNS || WALKS.some((move) => survives(after(state, move), tried));
  };
  for (let turn = death.turn; turn >= Math.max(0, death.turn - ESCAPE_LOOKBACK); turn--) {
    const state = timeline.stateAt(turn);
    const tried = new Set<number>();
    const move = WALKS.find((walk) => survives(after(state, walk), tried));
    if (move !== undefined) return { turn, move };
  }
  return undefined;
}
