import { Move, WALKS } from '../../src/engine/bomber/move.js';
import { type GameState, Status } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { type Aim, Appraisal } from './appraisal.js';
import { mayDrop, POWER_UPS, powerUpIn } from './board.js';
import type { Budget } from './budget.js';
import { Crowd } from './crowd.js';
import { Pool } from './pool.js';
import { mix, type Scenario, type Scenarios } from './scenarios.js';
import type { Stakes } from './stakes.js';
import { Effort, Weights } from './weights.js';

/** How many times its even share of the beam one cell may hold. */
const CROWDING = 1.5;

/** A line of our own moves that we can survive. */
export interface Plan {
  /** The plan without its last move. */
  readonly before: Plan | undefined;
  readonly first: Move;
  readonly last: Move;
  readonly value: number;
  /** Its value and what its unused bombs may yet bring, which is what plans are ranked by. */
  readonly promise: number;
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
  /** By cell: the points for each turn spent there. */
  readonly pull: Float32Array;
  readonly stakes: Stakes;
  /** By cell: near 1, what its wall's worth is multiplied by. */
  readonly taste: Float32Array;
}

/** A plan after each of its moves. */
export function stepsOf(plan: Plan): Plan[] {
  return plan.before ? [...stepsOf(plan.before), plan] : [plan];
}

/** A beam search over our own moves. */
export class Planner {
  private readonly scenarios: Scenarios;
  private readonly crowd: Crowd;
  private readonly pools: Pool<GameState>[];
  private readonly scratch: GameState;
  private readonly moves: Uint8Array;
  private readonly plansOn: Uint16Array;

  constructor(like: GameState, scenarios: Scenarios) {
    this.scenarios = scenarios;
    this.crowd = new Crowd(like);
    this.pools = [new Pool(() => like.clone()), new Pool(() => like.clone())];
    this.scratch = like.clone();
    this.moves = new Uint8Array(like.players);
    this.plansOn = new Uint16Array(like.cells.length);
  }

  best(situation: Situation, budget: Budget): Plan | undefined {
    const { state, seat, openings, stakes, taste } = situation;
    const scenario = this.scenarios.root(state, seat);
    const appraisal = new Appraisal(state, seat, scenario, stakes, taste);
    this.crowd.start(scenario, state, seat);
    this.pools[0].reset();
    // The crowd stands in for the opponents.
    const alone = this.pools[0].take().copyFrom(state);
    alone.status.fill(Status.Dead)[seat] = Status.Alive;
    const start = { before: undefined, aim: undefined, scenario, cell: state.position[seat], taken: 0, state: alone };
    let plans: Plan[] = [];
    for (const [first, value] of openings) {
      this.extend({ first, last: first, value, promise: value, ...start }, first, situation, appraisal, plans);
    }
    for (let depth = 1; depth < Effort.beamDepth && !budget.isSpent(); depth++) {
      const pool = this.pools[depth % 2];
      const longer: Plan[] = [];
      pool.reset();
      for (const plan of this.select(plans)) {
        budget.spend();
        plan.state = this.play(pool.take(), plan.state, seat, plan.last);
        for (const walk of WALKS) this.extend(plan, walk, situation, appraisal, longer);
        if (depth < Effort.dropDepth) this.extend(plan, Move.Bomb, situation, appraisal, longer);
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
    const { seat, pull } = situation;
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
      value += appraisal.drop(armed, plan.scenario, scenario, crowd);
      aim ??= appraisal.aimOfDrop(cell, turn);
    } else if (cell === plan.cell) {
      if (move !== Move.Stay) return;
    } else if (state.cells[cell] & POWER_UPS) {
      value += appraisal.pickup(state, cell);
      taken ^= mix(1, cell);
      aim ??= { kind: powerUpIn(state.cells[cell]), amount: 1, cell, turn };
    }
    const ahead = turn - situation.state.turn;
    value += pull[cell] * appraisal.discount[ahead];
    const hasSpare = ahead < Effort.dropDepth && state.bombsInHand[seat] > Number(move === Move.Bomb);
    const promise = hasSpare ? value + Weights.spareBomb * appraisal.discount[ahead] : value;
    plans.push({
      before: ahead > 0 ? plan : undefined,
      first: plan.first,
      last: move,
      value,
      promise,
      aim,
      scenario,
      cell,
      taken,
      state,
    });
  }

  /** The best distinct plans, best first, and spread over the board so that a far prize is still found. */
  private select(plans: Plan[]): Plan[] {
    const plansOn = this.plansOn.fill(0);
    let places = 0;
    for (const { cell } of plans) if (plansOn[cell]++ === 0) places++;
    const quota = Math.max(2, Math.ceil((CROWDING * Effort.beamWidth) / places));
    plansOn.fill(0);
    const chosen: Plan[] = [];
    for (const plan of plans.sort((a, b) => b.promise - a.promise)) {
      if (plansOn[plan.cell] === quota || (plansOn[plan.cell] > 0 && hasTwin(chosen, plan))) continue;
      plansOn[plan.cell]++;
      if (chosen.push(plan) >= Effort.beamWidth) break;
    }
    return chosen;
  }
}

function hasTwin(plans: readonly Plan[], { cell, scenario, taken }: Plan): boolean {
  for (const plan of plans) if (plan.cell === cell && plan.scenario === scenario && plan.taken === taken) return true;
  return false;
}
