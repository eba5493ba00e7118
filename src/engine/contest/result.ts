import type { Fault } from '../bomber/fault.js';
import type { Pairing } from './schedule.js';

export interface SeatResult {
  readonly points: number;
  /** `detail` is one line. A timeout is in doubt if the machine was busy, and cannot tell whether the bot had a core. */
  readonly fault: (Pick<Fault, 'kind' | 'detail'> & { readonly isInDoubt?: true }) | null;
}

export interface GameResult extends Pairing {
  readonly turns: number;
  readonly seats: readonly SeatResult[];
  /** For a format that asks for it: equal for games with the same map and moves. */
  readonly digest?: string;
}

/** By seat, from 1, with ties sharing a place. A fault costs the game whatever the points: all who had one come last. */
export function placesOf({ seats }: Pick<GameResult, 'seats'>): number[] {
  const merits = seats.map(({ points, fault }) => (fault ? -1 : points));
  return merits.map((merit) => 1 + merits.filter((other) => other > merit).length);
}

/** The bot that came first alone. */
export function winnerOf(result: GameResult): number | undefined {
  const places = placesOf(result);
  return places.indexOf(1) === places.lastIndexOf(1) ? result.bots[places.indexOf(1)] : undefined;
}
