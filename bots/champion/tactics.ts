import { type Move, WALKS } from '../../src/engine/bomber/move.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import { gap, opponentsOf } from './board.js';
import type { Budget } from './budget.js';
import type { Scenario } from './scenarios.js';
import type { Stakes } from './stakes.js';
import { ALL_MOVES, isEscape, isPlayable, type TrapSearch } from './trap-search.js';
import { Effort, Weights } from './weights.js';

/** A trap that one of our moves can lead to, for us or for an opponent. */
export interface Trap {
  /** Up to 1, when it closes at once whatever the reply. */
  readonly odds: number;
  readonly opponents: readonly number[];
  /** The moves that it takes to close. */
  readonly turns: number;
}

export interface TacticalChoice {
  readonly state: GameState;
  readonly seat: number;
  readonly options: readonly Move[];
  readonly stakes: Stakes;
}

/** From this many steps beyond where it can walk to, an opponent's bomb rarely closes a trap. */
const REACH = 5;

/** Nearest first. */
function opponentsNear({ state, seat }: TacticalChoice, turns: number): number[] {
  const distanceTo = (other: number): number => gap(state, state.position[seat], state.position[other]);
  return opponentsOf(state, seat)
    .filter((other) => turns === 1 || distanceTo(other) <= turns + REACH)
    .sort((a, b) => distanceTo(a) - distanceTo(b));
}

/** Each near opponent alone, and the nearest together. */
function gangsAgainst(choice: TacticalChoice, turns: number): number[][] {
  const near = opponentsNear(choice, turns);
  const gangs = near.map((other) => [other]);
  if (near.length > 1 && turns <= Effort.gangDepth) gangs.push(near.slice(0, 2));
  if (near.length > 2 && turns === 1) gangs.push(near.slice(0, 3));
  return gangs;
}

function shareOf(moves: readonly Move[], test: (move: Move) => boolean): number {
  return moves.filter(test).length / moves.length;
}

function keepLikelier(traps: Map<Move, Trap>, move: Move, trap: Trap): void {
  if (trap.odds > (traps.get(move)?.odds ?? 0)) traps.set(move, trap);
}

/** The moves after which opponents could seal us in, even at the cost of their lives. Nearer traps are sought first. */
export function findThreats(search: TrapSearch, choice: TacticalChoice, budget: Budget): Map<Move, Trap> {
  const { state, seat, options } = choice;
  const root = search.scenarios.root(state, seat);
  const threats = new Map<Move, Trap>();
  for (let turns = 1; turns <= Effort.threatDepth; turns++) {
    for (const opponents of gangsAgainst(choice, turns)) {
      const attacks = ALL_MOVES.filter((attack) => isPlayable(state, opponents[0], attack));
      const decays = opponents.length > 1 ? [Weights.threatDecay] : [Weights.threatDecay, Weights.sureDecay];
      let suspects = options;
      // Only a move that loses to an attacker who sees it coming can lose to a blind one.
      for (const [pass, decay] of decays.entries()) {
        search.begin({ victim: seat, attackers: opponents, isBlind: pass > 0, counts: () => true }, budget);
        const weight = decay ** (turns - 1) * Weights.teamwork ** (opponents.length - 1);
        const shares = suspects.map((move) =>
          shareOf(attacks, (attack) => search.catches(state, root, move, attack, turns)),
        );
        // A search cut short would favour the moves that it did not get to.
        if (turns > 1 && budget.isSpent()) return threats;
        for (const [index, share] of shares.entries()) {
          const odds = share && weight * (Weights.paranoia + (1 - Weights.paranoia) * share);
          keepLikelier(threats, suspects[index], { odds, opponents, turns });
        }
        suspects = suspects.filter((_, index) => shares[index] > 0);
      }
    }
  }
  return threats;
}

/** The moves after which we could seal an opponent in, live through it, and gain by its death. */
export function findChances(search: TrapSearch, choice: TacticalChoice, budget: Budget): Map<Move, Trap> {
  const { state, seat, options, stakes } = choice;
  const root = search.scenarios.root(state, seat);
  const chances = new Map<Move, Trap>();
  for (let turns = 1; turns <= Effort.chanceDepth; turns++) {
    for (const victim of opponentsNear(choice, turns)) {
      const counts = (end: GameState, scenario: Scenario): boolean =>
        end.isAlive(seat) &&
        scenario.survives(end.position[seat], end.turn) &&
        (stakes.removal > 0 || scenario.isOurs(end.position[victim], end.turn));
      const flights = WALKS.filter((walk) => isEscape(state, root, victim, walk));
      if (flights.length === 0) continue;
      search.begin({ victim, attackers: [seat], isBlind: true, counts }, budget);
      for (const move of options) {
        const share = shareOf(flights, (flight) => search.catches(state, root, flight, move, turns));
        // Squared, since a victim that sees the danger picks its way out more often than chance would.
        const odds = share ** 2 * Weights.chanceDecay ** (turns - 1);
        keepLikelier(chances, move, { odds, opponents: [victim], turns });
      }
      if (budget.isSpent()) return chances;
    }
  }
  return chances;
}
