import { Points } from '../../src/engine/bomber/events.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import { opponentsOf } from './board.js';
import { Weights } from './weights.js';

/** What deaths are worth to us, given the standings. */
export interface Stakes {
  /** An opponent's death that pays us. */
  readonly kill: number;
  /** An opponent's death that does not. */
  readonly removal: number;
  /** The share of an unsure trap's worth that we count on. It is small while farming pays better. */
  readonly credulity: number;
  /** What it costs to be certainly trapped. */
  readonly trapped: number;
}

/** Our points less those of the best other player, dead or alive. */
export function leadOf(state: GameState, seat: number): number {
  return state.score[seat] - Math.max(...state.score.filter((_, other) => other !== seat));
}

export function stakesOf(state: GameState, seat: number, loot: number): Stakes {
  const { trapped } = Weights;
  const kill = Points.Kill;
  const credulity = loot > 0 ? Weights.credulity : 1;
  const lead = leadOf(state, seat);
  if (opponentsOf(state, seat).length > 1) return { credulity, kill, removal: 0, trapped };
  // The next death ends the match, so it is welcome only if it leaves us in front.
  if (lead > 0) return { credulity, kill, removal: kill, trapped: trapped * Weights.leaderCaution };
  const isTooSoon = lead + kill <= 0 && lead + kill + loot > 0;
  return { credulity, kill: isTooSoon ? -kill : kill, removal: -kill, trapped };
}
