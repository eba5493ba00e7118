import { formatDrawing } from '../../src/engine/bomber/drawing.js';
import { canEscapeBomb, safeWalks } from '../../src/engine/bomber/escape.js';
import { forecastBlasts } from '../../src/engine/bomber/forecast.js';
import { DEFAULT_TURNS } from '../../src/engine/bomber/match.js';
import { Move } from '../../src/engine/bomber/move.js';
import type { GameState } from '../../src/engine/bomber/state.js';
import { Random } from '../../src/engine/random.js';
import { mayDrop } from './board.js';
import { Budget, type Budgets } from './budget.js';
import { bestEnding } from './ending.js';
import { lastStand } from './last-stand.js';
import { Planner, type Situation, stepsOf } from './planner.js';
import { pullIn } from './pull.js';
import { planRace } from './race.js';
import { describeAim, describeChance, describeThreat, drawingOf, type MovePlan } from './report.js';
import { RouteTree } from './route-tree.js';
import { Scenarios } from './scenarios.js';
import { leadOf, stakesOf } from './stakes.js';
import { StallClock } from './stall-clock.js';
import { findChances, findThreats } from './tactics.js';
import { TrapSearch } from './trap-search.js';
import { Effort, Weights } from './weights.js';
import { Window } from './window.js';

export interface ChosenMove {
  readonly move: Move;
  readonly reason: string;
  /** Lines of the log that draw on the board. */
  readonly drawing: readonly string[];
}

interface Searches {
  readonly shape: string;
  readonly traps: TrapSearch;
  readonly planner: Planner;
  readonly routes: readonly RouteTree[];
  readonly taste: Float32Array;
}

/** Of earlier turns it remembers only how long the match has been quiet, so positions may come in any order. */
export class Champion {
  private readonly random: Random;
  private readonly turnLimit: number;
  private readonly stallClock: StallClock;
  private searches: Searches | undefined;

  constructor(seed: number, turnLimit: number = DEFAULT_TURNS, stall: number = Number.POSITIVE_INFINITY) {
    this.stallClock = new StallClock(stall);
    this.random = new Random(seed);
    this.turnLimit = turnLimit;
  }

  /** `allowance` is the milliseconds after which the searches stop short of their budgets. */
  decide(board: GameState, seat: number, allowance: number): ChosenMove {
    const plainly = (move: Move, reason: string): ChosenMove => ({ move, reason, drawing: [] });
    if (!board.isAlive(seat)) return plainly(Move.Stay, 'out of the match');
    const quietTurnsLeft = this.stallClock.turnsLeftIn(board);
    const start = performance.now();
    const budget: Budgets = (nodes, share) => new Budget(nodes, start + share * allowance);
    // On the whole board, since a long blast can come from outside the window.
    const forecast = forecastBlasts(board);
    const ending = bestEnding(board, seat, forecast.burning);
    if (ending?.value === 1) return plainly(ending.move, 'stepping into the fire: the match ends with me in front');
    const window = new Window(board, seat);
    const { state } = window;
    const options = safeWalks(board, seat, forecast);
    const gamble = ending && plainly(ending.move, 'stepping into the fire: a win, or a draw if my opponent scores too');
    if (options.length === 0) return gamble ?? plainly(lastStand(state, seat), 'no way out: giving away the least');
    if (mayDrop(board, seat) && canEscapeBomb(board, seat, board.position[seat])) options.push(Move.Bomb);

    const { byCell: pull, loot } = pullIn(window, seat);
    // A match that has passed the limit has another, which we were not told.
    const turnsLeft = board.turn < this.turnLimit ? this.turnLimit - board.turn : Number.POSITIVE_INFINITY;
    const stakes = stakesOf(board, seat, loot, turnsLeft, quietTurnsLeft);
    const searches = this.searchesFor(state);
    const choice = { state, seat, options, stakes };
    const threats = findThreats(searches.traps, choice, budget(Effort.threatNodes, 0.4));
    const chances = findChances(searches.traps, choice, budget(Effort.chanceNodes, 0.55));
    const headStart = (move: Move): number =>
      Weights.noise * this.random.fraction() +
      stakes.kill * Weights.boldness * (chances.get(move)?.odds ?? 0) -
      stakes.trapped * (threats.get(move)?.odds ?? 0);
    const openings = new Map(options.map((move) => [move, headStart(move)]));
    const situation = { state, seat, openings, pull, stakes, taste: searches.taste };
    const race = stakes.isRace
      ? planRace(searches.routes, window, situation, budget(Effort.raceNodes, 0.9))
      : undefined;
    if (gamble && (race?.value ?? 0) < ending.value) return gamble;
    const intent = race ?? planIntent(searches.planner, window, situation, loot, budget);
    if (!intent) return plainly(options[0], 'dodging a far blast');

    const chance = chances.get(intent.move);
    const isAttack = chance && chance.turns > 1 && stakes.kill > 0;
    const lead = formatDrawing({ type: 'plot', name: 'lead', value: leadOf(board, seat) });
    return {
      move: intent.move,
      reason: (isAttack ? describeChance(chance) : intent.reason) + describeThreat(threats, intent.move),
      drawing: [...drawingOf(window, seat, intent, threats), lead],
    };
  }

  /** They keep their pools of states for as long as the board keeps its shape. */
  private searchesFor(state: GameState): Searches {
    const shape = `${state.width} ${state.height} ${state.players}`;
    if (this.searches?.shape !== shape) {
      const scenarios = new Scenarios(state);
      // Each seed likes some walls a little better, so that there is no one opening to prepare for.
      const taste = Float32Array.from(state.cells, () => 1 + Weights.whim * (2 * this.random.fraction() - 1));
      const [traps, planner] = [new TrapSearch(state, scenarios), new Planner(state, scenarios)];
      this.searches = { shape, taste, traps, planner, routes: [new RouteTree(state), new RouteTree(state)] };
    }
    return this.searches;
  }
}

function planIntent(
  planner: Planner,
  window: Window,
  situation: Situation,
  loot: number,
  budget: Budgets,
): MovePlan | undefined {
  const best = planner.best(situation, budget(Effort.beamWidth * Effort.beamDepth, 1));
  if (!best) return undefined;
  const steps = stepsOf(best);
  return {
    move: best.first,
    reason: best.aim ? describeAim(best.aim, window) : loot > 0 ? 'heading for loot' : 'stalking',
    walk: [window.state.position[situation.seat], ...steps.map(({ cell }) => cell)],
    drops: steps.filter(({ last }) => last === Move.Bomb).map(({ cell }) => cell),
  };
}
