import { canEscapeBomb, safeWalks } from '../../src/engine/bomber/escape.js';
import { forecastBlasts } from '../../src/engine/bomber/forecast.js';
import { Move } from '../../src/engine/bomber/move.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import { Random } from '../../src/engine/random.js';
import { mayDrop } from './board.js';
import { Budget } from './budget.js';
import { lastStand } from './last-stand.js';
import { Planner } from './planner.js';
import { pullIn } from './pull.js';
import { describeAim, describeChance, describeThreat } from './reason.js';
import { Scenarios } from './scenarios.js';
import { stakesOf } from './stakes.js';
import { findChances, findThreats } from './tactics.js';
import { TrapSearch } from './trap-search.js';
import { Effort, Weights } from './weights.js';
import { Window } from './window.js';

export interface Decision {
  readonly move: Move;
  readonly reason: string;
}

interface Searches {
  readonly shape: string;
  readonly traps: TrapSearch;
  readonly planner: Planner;
  readonly taste: Float32Array;
}

/** It remembers nothing of earlier turns, so positions may come in any order. */
export class Champion {
  private readonly random: Random;
  private searches: Searches | undefined;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  /** `allowance` is the milliseconds after which the searches stop short of their budgets. */
  decide(board: GameState, seat: number, allowance: number): Decision {
    if (!board.isAlive(seat)) return { move: Move.Stay, reason: 'out of the match' };
    const start = performance.now();
    // Each search must end by its share of the allowance, which leaves time for those after it.
    const budget = (nodes: number, share: number): Budget => new Budget(nodes, start + share * allowance);
    const window = new Window(board, seat);
    const { state } = window;
    // On the whole board, since a long blast can come from outside the window.
    const options = safeWalks(board, seat, forecastBlasts(board));
    if (options.length === 0) return { move: lastStand(state, seat), reason: 'no way out: giving away the least' };
    if (mayDrop(board, seat) && canEscapeBomb(board, seat, board.position[seat])) options.push(Move.Bomb);

    const { byCell: pull, loot } = pullIn(window, seat);
    const stakes = stakesOf(board, seat, loot);
    const { traps, planner, taste } = this.searchesFor(state);
    const choice = { state, seat, options, stakes };
    const threats = findThreats(traps, choice, budget(Effort.threatNodes, 0.4));
    const chances = findChances(traps, choice, budget(Effort.chanceNodes, 0.55));
    const headStart = (move: Move): number =>
      Weights.noise * this.random.fraction() +
      stakes.kill * Weights.boldness * (chances.get(move)?.odds ?? 0) -
      stakes.trapped * (threats.get(move)?.odds ?? 0);
    const openings = new Map(options.map((move) => [move, headStart(move)]));
    const planBudget = budget(Effort.beamWidth * Effort.beamDepth, 1);
    const plan = planner.best({ state, seat, openings, pull, stakes, taste }, planBudget);
    if (!plan) return { move: options[0], reason: 'dodging a far blast' };

    const chance = chances.get(plan.first);
    const goal = plan.aim ? describeAim(plan.aim, window) : loot > 0 ? 'heading for loot' : 'stalking';
    const isAttack = chance && chance.turns > 1 && stakes.kill > 0;
    return {
      move: plan.first,
      reason: (isAttack ? describeChance(chance) : goal) + describeThreat(threats, plan.first),
    };
  }

  /** They keep their pools of states for as long as the board keeps its shape. */
  private searchesFor(state: GameState): Searches {
    const shape = `${state.width} ${state.height} ${state.players}`;
    if (this.searches?.shape !== shape) {
      const scenarios = new Scenarios(state);
      // Each seed likes some walls a little better, so that there is no one opening to prepare for.
      const taste = Float32Array.from(state.cells, () => 1 + Weights.whim * (2 * this.random.fraction() - 1));
      this.searches = { shape, taste, traps: new TrapSearch(state, scenarios), planner: new Planner(state, scenarios) };
    }
    return this.searches;
  }
}
