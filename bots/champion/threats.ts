import { Move, WALKS } from '../../src/engine/bomber/move.js';
import { FUSE_TURNS, type GameState } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { gap, opponentsOf } from './board.js';
import type { Clock } from './clock.js';
import { mix, type Scenario, type Scenarios } from './scenarios.js';
import { Weights } from './weights.js';

const ATTACKS: readonly Move[] = [Move.Bomb, Move.Left, Move.Right, Move.Up, Move.Down, Move.Stay];
const GANG_SIZE = 3;
/** An attacker is ignored when it is this many steps further off than it can walk. */
const REACH = 5;

/** Finds the moves after which opponents could seal us in, if they saw each of our steps coming. */
export class Threats {
  /** By the turns left to search. */
  private readonly states: GameState[];
  private readonly moves: Uint8Array[];
  private readonly known = new Map<number, boolean>();
  private readonly scenarios: Scenarios;
  private seat = 0;
  private attackers: readonly number[] = [];
  nodes = 0;

  constructor(like: GameState, scenarios: Scenarios) {
    this.scenarios = scenarios;
    this.states = Array.from({ length: FUSE_TURNS + 1 }, () => like.clone());
    this.moves = this.states.map(() => new Uint8Array(like.players));
  }

  /** For each of `options`: from 0 when no trap was found, to 1 when every reply traps us at once. */
  risks(state: GameState, seat: number, options: readonly Move[], clock: Clock): number[] {
    const root = this.scenarios.root(state, seat);
    const distanceTo = (other: number): number => gap(state, state.position[seat], state.position[other]);
    const nearest = opponentsOf(state, seat).sort((a, b) => distanceTo(a) - distanceTo(b));
    const risks = options.map(() => 0);
    this.seat = seat;
    this.nodes = 0;
    for (let depth = 1; depth <= Weights.threatDepth; depth++) {
      const near = nearest.filter((other) => depth === 1 || distanceTo(other) <= depth + REACH).slice(0, GANG_SIZE);
      const gangs = near.map((other) => [other]);
      if (near.length > 1 && depth <= Weights.gangDepth) gangs.push(depth === 1 ? near : near.slice(0, 2));
      for (const gang of gangs) {
        if (depth > 1 && (this.nodes > Weights.threatNodes || clock.isPast(0.5))) return risks;
        this.attackers = gang;
        this.known.clear();
        for (const moves of this.moves) moves.fill(Move.Stay);
        const weight = Weights.trapDecay ** (depth - 1) / gang.length;
        for (const [index, move] of options.entries()) {
          if (risks[index] < weight)
            risks[index] = Math.max(risks[index], weight * this.exposure(state, root, move, depth));
        }
      }
    }
    return risks;
  }

  /** 0 when no reply to `move` leads to a trap, and more as more of the first attacker's replies do. */
  private exposure(state: GameState, root: Scenario, move: Move, depth: number): number {
    const [attacker] = this.attackers;
    const moves = this.moves[depth];
    const replies = ATTACKS.filter((reply) => isPlayable(state, attacker, reply));
    const deadly = replies.filter((reply) => {
      moves[this.seat] = move;
      moves[attacker] = reply;
      return this.canTrap(state, root, depth, 1);
    });
    return deadly.length === 0 ? 0 : Weights.paranoia + ((1 - Weights.paranoia) * deadly.length) / replies.length;
  }

  /** Our move, and those of the attackers before `member`, are chosen: can the rest make it fatal? */
  private canTrap(state: GameState, scenario: Scenario, depth: number, member: number): boolean {
    const moves = this.moves[depth];
    if (member === this.attackers.length) {
      const next = this.states[depth].copyFrom(state);
      step(next, moves);
      this.nodes++;
      return this.isLost(next, this.scenarios.after(scenario, next), depth - 1);
    }
    const attacker = this.attackers[member];
    for (const attack of ATTACKS) {
      // On the last turn only a drop can still matter.
      if (depth === 1 && attack !== Move.Bomb && (attack !== Move.Stay || this.attackers.length === 1)) continue;
      if (!isPlayable(state, attacker, attack)) continue;
      moves[attacker] = attack;
      if (this.canTrap(state, scenario, depth, member + 1)) return true;
    }
    return false;
  }

  private isLost(state: GameState, scenario: Scenario, depth: number): boolean {
    const { seat } = this;
    const here = state.position[seat];
    if (!state.isAlive(seat) || !scenario.survives(here, state.turn)) return true;
    if (depth === 0) return false;
    let key = mix(mix(mix(1, scenario.id), here), depth);
    for (const attacker of this.attackers) {
      key = mix(mix(key, state.isAlive(attacker) ? state.position[attacker] : 0), state.bombsInHand[attacker]);
    }
    let lost = this.known.get(key >> 1);
    if (lost !== undefined) return lost;
    lost = true;
    for (let walk = WALKS.length - 1; lost && walk >= 0; walk--) {
      const move = WALKS[walk];
      if (!isPlayable(state, seat, move) || !scenario.survives(state.destination(here, move), state.turn + 1)) continue;
      this.moves[depth][seat] = move;
      lost = this.canTrap(state, scenario, depth, 0);
    }
    this.known.set(key >> 1, lost);
    return lost;
  }
}

/** False for a move that can only come to the same as staying. */
function isPlayable(state: GameState, seat: number, move: Move): boolean {
  if (move === Move.Stay) return true;
  if (!state.isAlive(seat)) return false;
  const here = state.position[seat];
  return move === Move.Bomb ? mayDrop(state, seat) : state.destination(here, move) !== here;
}

/** Whether to try a drop: it has a bomb, or one is about to go off and may come back in time. */
export function mayDrop(state: GameState, seat: number): boolean {
  if (state.bombsInHand[seat] > 0) return true;
  for (let bomb = 0; bomb < state.bombCount; bomb++) {
    const owners = state.bombOwners[bomb];
    if (state.bombDue[bomb] === state.turn + 1 && (owners >> seat) & 1) return true;
  }
  return false;
}
