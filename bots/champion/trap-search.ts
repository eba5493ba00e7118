import { Move, WALKS } from '../../src/engine/bomber/move.js';
import { FUSE_TURNS, type GameState } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { mayDrop } from './board.js';
import type { Budget } from './budget.js';
import { mix, type Scenario, type Scenarios } from './scenarios.js';

export const ALL_MOVES: readonly Move[] = [Move.Bomb, Move.Left, Move.Right, Move.Up, Move.Down, Move.Stay];

export interface Chase {
  readonly victim: number;
  readonly attackers: readonly number[];
  /** The attacker, who is then alone, must choose each move without knowing the victim's: the trap is a sure one. */
  readonly isBlind: boolean;
  /** Whether a position with no way out for the victim is one that the attackers want. */
  readonly counts: (state: GameState, scenario: Scenario) => boolean;
}

/** False for a move that can only come to the same as staying. */
export function isPlayable(state: GameState, seat: number, move: Move): boolean {
  if (move === Move.Stay) return true;
  if (!state.isAlive(seat)) return false;
  const here = state.position[seat];
  return move === Move.Bomb ? mayDrop(state, seat) : state.destination(here, move) !== here;
}

/** Whether a walk goes somewhere, or stays, and leaves a way to outlive the scenario's bombs. */
export function isEscape(state: GameState, scenario: Scenario, seat: number, walk: Move): boolean {
  const target = state.destination(state.position[seat], walk);
  return isPlayable(state, seat, walk) && scenario.survives(target, state.turn + 1);
}

/** Can attackers seal a victim in, whatever it does? Everyone else stands still. */
export class TrapSearch {
  readonly scenarios: Scenarios;
  /** By the turns left to search. */
  private readonly states: GameState[];
  private readonly moves: Uint8Array[];
  private readonly known = new Map<number, boolean>();
  private chase!: Chase;
  private budget!: Budget;

  constructor(like: GameState, scenarios: Scenarios) {
    this.scenarios = scenarios;
    this.states = Array.from({ length: FUSE_TURNS + 1 }, () => like.clone());
    this.moves = this.states.map(() => new Uint8Array(like.players));
  }

  begin(chase: Chase, budget: Budget): void {
    this.chase = chase;
    this.budget = budget;
    this.known.clear();
    for (const moves of this.moves) moves.fill(Move.Stay);
  }

  /** Whether the victim is caught within `turns`, after these first moves of the victim and the first attacker. */
  catches(state: GameState, scenario: Scenario, flight: Move, attack: Move, turns: number): boolean {
    this.moves[turns][this.chase.victim] = flight;
    this.moves[turns][this.chase.attackers[0]] = attack;
    return this.canTrap(state, scenario, turns, 1);
  }

  /** The victim's move, and those of the attackers before `member`, are chosen: can the rest make it fatal? */
  private canTrap(state: GameState, scenario: Scenario, turns: number, member: number): boolean {
    const { attackers } = this.chase;
    const moves = this.moves[turns];
    if (member === attackers.length) {
      const next = this.states[turns].copyFrom(state);
      step(next, moves);
      this.budget.spend();
      return this.isLost(next, this.scenarios.after(scenario, next), turns - 1);
    }
    for (const attack of ALL_MOVES) {
      if (!this.isWorthTrying(state, attackers[member], attack, turns)) continue;
      moves[attackers[member]] = attack;
      if (this.canTrap(state, scenario, turns, member + 1)) return true;
    }
    return false;
  }

  private isLost(state: GameState, scenario: Scenario, turns: number): boolean {
    const { victim, attackers, counts } = this.chase;
    const here = state.position[victim];
    if (!state.isAlive(victim) || !scenario.survives(here, state.turn)) return counts(state, scenario);
    if (turns === 0 || this.budget.isSpent()) return false;
    let key = mix(mix(mix(1, scenario.id), here), turns);
    for (const attacker of attackers) {
      key = mix(mix(key, state.isAlive(attacker) ? state.position[attacker] : 0), state.bombsInHand[attacker]);
    }
    // One bit less keeps the key a small integer, which a Map finds fastest.
    key >>= 1;
    let lost = this.known.get(key);
    if (lost !== undefined) return lost;
    lost = this.chase.isBlind
      ? this.oneAttackBeatsAll(state, scenario, turns)
      : this.allFlightsFail(state, scenario, turns, 0);
    this.known.set(key, lost);
    return lost;
  }

  private oneAttackBeatsAll(state: GameState, scenario: Scenario, turns: number): boolean {
    const [attacker] = this.chase.attackers;
    for (const attack of ALL_MOVES) {
      if (!this.isWorthTrying(state, attacker, attack, turns)) continue;
      this.moves[turns][attacker] = attack;
      if (this.allFlightsFail(state, scenario, turns, 1)) return true;
    }
    return false;
  }

  private allFlightsFail(state: GameState, scenario: Scenario, turns: number, member: number): boolean {
    const { victim } = this.chase;
    // Staying comes last, since it is the least likely to get away.
    for (let walk = WALKS.length - 1; walk >= 0; walk--) {
      if (!isEscape(state, scenario, victim, WALKS[walk])) continue;
      this.moves[turns][victim] = WALKS[walk];
      if (!this.canTrap(state, scenario, turns, member)) return false;
    }
    return true;
  }

  /** On the last turn only a drop can still matter, though one of a gang may leave it to another. */
  private isWorthTrying(state: GameState, attacker: number, attack: Move, turns: number): boolean {
    const matters = turns > 1 || attack === Move.Bomb || (attack === Move.Stay && this.chase.attackers.length > 1);
    return matters && isPlayable(state, attacker, attack);
  }
}
