import type { GameEvent } from './events.js';
import type { Match } from './match.js';
import { FUSE_TURNS, type GameState, Status, seatsIn } from './state.js';
import type { Timeline } from './timeline.js';

export interface FatalBomb {
  readonly owners: readonly number[];
  readonly x: number;
  readonly y: number;
  readonly droppedOn: number;
  /** Another blast set it off before its count ran out. */
  readonly chained: boolean;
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

/** How far a seat is ahead of the best other one in `state`, a position of `match` or one that could have been. */
export function leadOf({ setup, faults }: Match, seat: number, { score }: GameState): number {
  let best = 0;
  for (let other = 0; other < score.length; other++) {
    // In a contest, a fault costs the game whatever the points say.
    if (other !== seat && !(setup.inContest && faults[other])) best = Math.max(best, score[other]);
  }
  return score[seat] - best;
}

/** The lead with which a death ended the match. Such a death is no mistake; any other gives nothing. */
export function winningLead(match: Match, { seat, turn }: Death): number | undefined {
  const { latest, turns } = match.timeline;
  const lead = leadOf(match, seat, latest);
  return turn === turns - 1 && latest.isOver() && !match.faults[seat] && lead > 0 ? lead : undefined;
}
