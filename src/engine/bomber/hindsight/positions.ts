import { deathOf, leadOf, winningLead } from '../explain.js';
import type { Match } from '../match.js';
import type { Move } from '../move.js';
import { howItWentOut } from '../narrate.js';
import { FLARE_TURNS } from '../state.js';
import { lastEscape } from './last-escape.js';
import { lostOnPoints, turningPointOf } from './turning-point.js';

/** A test for a seat's bot, while the others repeat their moves: to outlive a death, or to turn a loss. */
export interface RetryPosition {
  readonly kind: 'death' | 'loss';
  readonly seat: number;
  /** The last escape, or the turning point. */
  readonly turn: number;
  /** A move on that turn that passes. */
  readonly escape: Move;
  /**
   * When it is judged. For a death, every bomb that was down at `turn` or at the death has exploded by then, and its
   * flare is harmless. For a loss, the recorded match ended there.
   */
  readonly endTurn: number;
}

/** Why a death or a loss gives no test. `offline`: it died long after a fault had put it out. */
export type NoPosition = 'noWayOut' | 'offline' | 'winningDeaths' | 'noTurningPoint';

export function deathPosition(match: Match, seat: number): RetryPosition | NoPosition | undefined {
  const { timeline, faults } = match;
  const death = deathOf(timeline, seat);
  if (!death) return undefined;
  if (winningLead(match, death)) return 'winningDeaths';
  const chance = lastEscape(match, death, timeline.turns);
  if (!chance) return faults[seat] ? 'offline' : 'noWayOut';
  const explosions = [chance.turn, death.turn].flatMap((turn) => {
    const { bombDue, bombCount } = timeline.stateAt(turn);
    return [...bombDue.subarray(0, bombCount)];
  });
  const endTurn = Math.max(death.turn, ...explosions) + FLARE_TURNS - 1;
  return { kind: 'death', seat, turn: chance.turn, escape: chance.move, endTurn };
}

export function lossPosition(match: Match, seat: number): RetryPosition | NoPosition | undefined {
  if (!lostOnPoints(match, seat)) return undefined;
  const point = turningPointOf(match, seat);
  if (!point) return 'noTurningPoint';
  return { kind: 'loss', seat, turn: point.turn, escape: point.moves[0], endTurn: match.timeline.turns };
}

/** Whether `attempt` has been played far enough. A bot that died can still end in front. */
export function isDecided({ kind, seat, endTurn }: RetryPosition, { timeline, faults }: Match): boolean {
  return timeline.turns >= endTurn || (kind === 'death' ? !timeline.latest.isAlive(seat) : faults[seat] !== null);
}

/** How an attempt at a position of the `recorded` match failed; nothing when it passed. */
export function failureOf({ kind, seat }: RetryPosition, recorded: Match, attempt: Match): string | undefined {
  const out = howItWentOut(attempt, seat);
  if (attempt.faults[seat]) return out;
  const lead = leadOf(recorded, seat, attempt.timeline.latest);
  if (kind === 'death') return attempt.timeline.latest.isOver() && lead > 0 ? undefined : out;
  if (lead > 0) return undefined;
  return [out, lead < 0 ? `ended ${-lead} behind` : 'ended level'].filter(Boolean).join('; ');
}
