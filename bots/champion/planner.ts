import { Move, WALKS } from '../../src/engine/bomber/move.js';
import { type GameState, Status } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { Appraisal, Haul } from './appraisal.js';
import { POWER_UPS } from './board.js';
import type { Clock } from './clock.js';
import { Crowd } from './crowd.js';
import { Pool } from './pool.js';
import { mix, type Scenario, type Scenarios } from './scenarios.js';
import { mayDrop } from './threats.js';
import { Weights } from './weights.js';

/** The first thing that a plan gains. */
export interface Aim {
  readonly kind: 'power-up' | 'walls' | 'trap' | 'pressure';
  readonly cell: number;
  /** The turn of the move that gains it. */
  readonly turn: number;
}

/** A line of our own moves that we can survive. */
export interface Plan {
  readonly first: Move;
  readonly last: Move;
  readonly value: number;
  readonly aim: Aim | undefined;
  readonly scenario: Scenario;
  readonly cell: number;
  /** A hash of the power-ups taken. */
  readonly taken: number;
  /** The position before `last`, until the plan is chosen to go on; few are, so few are stepped. */
  state: GameState;
}

export interface Situation {
  readonly state: GameState;
  readonly seat: number;
  /** The first moves to consider, each with a head start in points. */
  readonly openings: ReadonlyMap<Move, number>;
  /** By cell: the steps to the nearest thing worth having. */
  readonly remoteness: Uint16Array;
  /** What it is worth that an opponent dies and we are not paid. */
  readonly unpaidDeath: number;
}

/** A beam search over our own moves. */
export class Planner {
  private readonly scenarios: Scenarios;
  private readonly crowd: Crowd;
  private readonly pools: Pool<GameState>[];
  private readonly scratch: GameState;
  private readonly moves: Uint8Array;
  private readonly plansOn: Uint16Array;
  private readonly before = new Haul();
  private readonly after = new Haul();
  nodes = 0;

  constructor(like: GameState, scenarios: Scenarios) {
    this.scenarios = scenarios;
    this.crowd = new Crowd(like);
    this.pools = [new Pool(() => like.clone()), new Pool(() => like.clone())];
    this.scratch = like.clone();
    this.moves = new Uint8Array(like.players);
    this.plansOn = new Uint16Array(like.cells.length);
  }

  best(situation: Situation, clock: Clock): Plan | undefined {
    const { state, seat, openings, unpaidDeath } = situation;
    const scenario = this.scenarios.root(state, seat);
    const appraisal = new Appraisal(state, seat, scenario, unpaidDeath);
    this.crowd.start(scenario, state, seat);
    this.nodes = 0;
    // The crowd stands in for the opponents.
    const alone = this.pools[0].take().copyFrom(state);
    alone.status.fill(Status.Dead)[seat] = Status.Alive;
    const cell = state.position[seat];
    let plans: Plan[] = [];
    for (const [first, value] of openings) {
      const start = { first, last: first, value, aim: undefined, scenario, cell, taken: 0, state: alone };
      this.extend(start, first, situation, appraisal, plans);
    }
    for (let depth = 1; depth < Weights.beamDepth && !clock.isPast(1); depth++) {
      const pool = this.pools[depth % 2];
      const longer: Plan[] = [];
      pool.reset();
      for (const plan of this.select(plans)) {
        plan.state = this.play(pool.take(), plan.state, seat, plan.last);
        for (const walk of WALKS) this.extend(plan, walk, situation, appraisal, longer);
        if (depth < Weights.dropDepth) this.extend(plan, Move.Bomb, situation, appraisal, longer);
      }
      plans = longer;
    }
    return this.select(plans)[0];
  }

  private play(target: GameState, state: GameState, seat: number, move: Move): GameState {
    this.moves[seat] = move;
    step(target.copyFrom(state), this.moves);
    return target;
  }

  /** Adds to `plans` the plan one move longer, unless that move is fatal or does nothing. */
  private extend(plan: Plan, move: Move, situation: Situation, appraisal: Appraisal, plans: Plan[]): void {
    const { seat, remoteness } = situation;
    const { state } = plan;
    const { turn } = state;
    const cell = state.destination(plan.cell, move);
    let { value, aim, scenario, taken } = plan;
    if (!scenario.survives(cell, turn + 1)) return;
    if (move === Move.Bomb) {
      if (!mayDrop(state, seat)) return;
      const armed = this.play(this.scratch, state, seat, move);
      scenario = this.scenarios.after(plan.scenario, armed);
      if (scenario === plan.scenario || !scenario.survives(cell, turn + 1)) return;
      const crowd = this.crowd.at(plan.scenario, turn + 1);
      if (scenario.crowds.length === 0) scenario.crowds.push(crowd);
      const before = appraisal.haul(armed, plan.scenario, crowd, this.before);
      const after = appraisal.haul(armed, scenario, crowd, this.after);
      value += after.total() - before.total() - Weights.dropCost;
      aim ??= { kind: mainGain(before, after), cell, turn };
    } else if (cell === plan.cell) {
      if (move !== Move.Stay) return;
    } else if (state.cells[cell] & POWER_UPS) {
      value += appraisal.pickup(state, cell);
      taken ^= mix(1, cell);
      aim ??= { kind: 'power-up', cell, turn };
    }
    value -= Weights.distance * remoteness[cell] * appraisal.discount[turn - situation.state.turn];
    this.nodes++;
    plans.push({ first: plan.first, last: move, value, aim, scenario, cell, taken, state });
  }

  /** The best distinct plans, best first, and spread over the board so that a far prize is still found. */
  private select(plans: Plan[]): Plan[] {
    const plansOn = this.plansOn.fill(0);
    let places = 0;
    for (const { cell } of plans) if (plansOn[cell]++ === 0) places++;
    const quota = Math.max(2, Math.ceil((1.5 * Weights.beamWidth) / places));
    plansOn.fill(0);
    const chosen: Plan[] = [];
    for (const plan of plans.sort((a, b) => b.value - a.value)) {
      if (plansOn[plan.cell] === quota || (plansOn[plan.cell] > 0 && hasTwin(chosen, plan))) continue;
      plansOn[plan.cell]++;
      if (chosen.push(plan) === Weights.beamWidth) break;
    }
    return chosen;
  }
}

function hasTwin(plans: readonly Plan[], { cell, scenario, taken }: Plan): boolean {
  for (const plan of plans) if (plan.cell === cell && plan.scenario === scenario && plan.taken === taken) return true;
  return false;
}

function mainGain(before: Haul, after: Haul): Aim['kind'] {
  const walls = after.walls - before.walls;
  if (after.kills - before.kills > Math.max(walls, Weights.pressure)) return 'trap';
  return walls > 0 ? 'walls' : 'pressure';
}
