import { Points } from '../../src/engine/bomber/events.js';
import { type GameState, Status } from '../../src/engine/bomber/state.js';
import { opponentsOf } from './board.js';
import { RaceWeights, Weights } from './weights.js';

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
  /** Points that come later than this are worth nothing. */
  readonly turnsLeft: number;
  /** The match stalls after this many turns, unless somebody scores or goes out. */
  readonly quietTurnsLeft: number;
  /** Two are left, and farming can settle which of them ends the match in front. */
  readonly isRace: boolean;
}

/** Our points less those of the best other player, dead or alive. */
export function leadOf(state: GameState, seat: number): number {
  return state.score[seat] - Math.max(...state.score.filter((_, other) => other !== seat));
}

/** `loot` is the points that lie within our reach. */
export function stakesOf(
  state: GameState,
  seat: number,
  loot: number,
  turnsLeft: number,
  quietTurnsLeft: number,
): Stakes {
  const kill = Points.Kill;
  const lead = leadOf(state, seat);
  const opponents = opponentsOf(state, seat).length;
  const winnable = Math.min(loot, Weights.bestRate * turnsLeft);
  // When only a kill can win, a life is worth less and less as the time for one runs out.
  const needsKill = lead + winnable < 0;
  const timeForKill = loot > 0 ? turnsLeft : Math.min(turnsLeft, quietTurnsLeft);
  const urgency = needsKill ? Math.max(Weights.lastChance, Math.min(1, timeForKill / Weights.huntTurns)) : 1;
  const trapped = Weights.trapped * urgency;
  const credulity = loot > 0 && urgency === 1 ? Weights.credulity : 1;
  if (opponents > 1) {
    // A death that does not pay us may well pay another opponent.
    const removal = lead > kill ? 0 : -Weights.gift;
    return { credulity, kill, removal, trapped, turnsLeft, quietTurnsLeft, isRace: false };
  }
  // The next death ends the match, so it is welcome only if it leaves us in front.
  if (lead > 0) {
    return {
      credulity,
      kill,
      removal: kill,
      trapped: trapped * Weights.leaderCaution,
      turnsLeft,
      quietTurnsLeft,
      isRace: true,
    };
  }
  const isTooSoon = lead + kill <= 0 && lead + kill + winnable > 0;
  // An offline player is worth more than any farming, and the planner collects it.
  const isRace = lead + winnable > 0 && lead > -RaceWeights.gap && !state.status.includes(Status.Offline);
  return {
    credulity,
    kill: isTooSoon ? -kill : kill,
    removal: -kill,
    trapped,
    turnsLeft,
    quietTurnsLeft,
    isRace: isRace && opponents === 1,
  };
}
