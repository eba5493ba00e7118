import { deriveSeed, Random } from '../../random.js';
import type { Steps } from '../../steps.js';
import type { Decision, Joined, TurnMove } from '../state.js';
import { copyOf } from './fight.js';
import { allowedMoves, playWell } from './look-ahead.js';
import { AutoPlayer, isSameMove } from './play.js';
import { playTurn } from './turn.js';

/** The move that cost most in a lost fight. Both chances are those of playing well after it. */
export interface Mistake extends Decision {
  readonly odds: number;
  readonly better: TurnMove;
  readonly betterOdds: number;
}

/** A smaller difference than this many points may be the rehearsal's own luck. */
const LEAST_COST = 5;
/** Every move of every turn is tried a little, and the likeliest mistakes then closely. */
const FIRST_TRIALS = 30;
const CLOSE_TRIALS = 400;
const SUSPECTS = 4;

/** It comes before the dice of its turn, so bad luck is not blamed on a move. Every move meets the same seeds. */
function oddsAfter(before: Joined, move: TurnMove, trials: number): number {
  let wins = 0;
  for (let trial = 0; trial < trials; trial++) {
    const [fight, player] = [copyOf(before), new AutoPlayer(new Random(deriveSeed(trials, trial)))];
    if ((playTurn(fight, move, player.random) ?? player.finish(fight, playWell)) !== 'lost') wins++;
  }
  return Math.round((100 * wins) / trials);
}

function compare({ before, move }: Decision, others: readonly TurnMove[], trials: number): Mistake[] {
  const odds = oddsAfter(before, move, trials);
  if (odds > 100 - LEAST_COST) return [];
  return others.map((better) => ({ before, move, odds, better, betterOdds: oddsAfter(before, better, trials) }));
}

function worstFirst(mistakes: Mistake[]): Mistake[] {
  return mistakes.sort((one, other) => other.betterOdds - other.odds - (one.betterOdds - one.odds));
}

/** None when no one move made a difference: the dice or the team lost the fight, or many small slips did. */
export function* costliestMove(decisions: readonly Decision[]): Steps<Mistake | undefined> {
  const suspects: Mistake[] = [];
  for (const decision of decisions) {
    const others = allowedMoves(decision.before).filter((move) => !isSameMove(move, decision.move));
    suspects.push(...worstFirst(compare(decision, others, FIRST_TRIALS)).slice(0, 2));
    yield;
  }
  const mistakes: Mistake[] = [];
  for (const suspect of worstFirst(suspects).slice(0, SUSPECTS)) {
    mistakes.push(...compare(suspect, [suspect.better], CLOSE_TRIALS));
    yield;
  }
  return worstFirst(mistakes).find(({ odds, betterOdds }) => betterOdds - odds >= LEAST_COST);
}
