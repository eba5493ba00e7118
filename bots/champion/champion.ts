import { canEscapeBomb, safeWalks } from '../../src/engine/bomber/escape.js';
import { type Forecast, forecastBlasts } from '../../src/engine/bomber/forecast.js';
import { formatMove, Move } from '../../src/engine/bomber/move.js';
import { Cell, type GameState, Status } from '../../src/engine/bomber/state.js';
import { Random } from '../../src/engine/random.js';
import { distancesFrom, opponentsOf, POWER_UPS, UNREACHABLE } from './board.js';
import { Clock } from './clock.js';
import { Planner } from './planner.js';
import { Scenarios } from './scenarios.js';
import { mayDrop, Threats } from './threats.js';
import { Weights } from './weights.js';

export interface Decision {
  readonly move: Move;
  readonly reason: string;
}

/** By cell: the steps to the nearest wall, power-up or offline player; with none left, to the nearest opponent. */
function remotenessOf(state: GameState, seat: number, forecast: Forecast): Uint16Array {
  const isWall = (cell: number): boolean => (state.cells[cell] & Cell.Breakable) !== 0 && forecast.burning[cell] === 0;
  const prizes = [...state.position].filter((_, other) => state.status[other] === Status.Offline);
  for (let cell = 0; cell < state.cells.length; cell++)
    if (isWall(cell) || state.cells[cell] & POWER_UPS) prizes.push(cell);
  const toPrizes = distancesFrom(state, prizes, isWall);
  if (toPrizes[state.position[seat]] !== UNREACHABLE) return toPrizes;
  const opponents = opponentsOf(state, seat).map((other) => state.position[other]);
  return distancesFrom(state, opponents, isWall);
}

export class Champion {
  private readonly random: Random;
  private search: { shape: string; threats: Threats; planner: Planner } | undefined;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  decide(state: GameState, seat: number, allowance: number): Decision {
    const clock = new Clock(allowance);
    const forecast = forecastBlasts(state);
    const options = safeWalks(state, seat, forecast);
    if (options.length === 0) return { move: Move.Stay, reason: 'trapped' };
    if (mayDrop(state, seat) && canEscapeBomb(state, seat, state.position[seat])) options.push(Move.Bomb);
    const shape = `${state.width} ${state.height} ${state.players}`;
    if (this.search?.shape !== shape) {
      const scenarios = new Scenarios(state);
      this.search = { shape, threats: new Threats(state, scenarios), planner: new Planner(state, scenarios) };
    }
    const { threats, planner } = this.search;
    const risks = threats.risks(state, seat, options, clock);
    const openings = new Map(
      options.map((move, index) => [move, Weights.noise * this.random.fraction() - Weights.trapped * risks[index]]),
    );
    const leads = state.score.every((score, other) => other === seat || score < state.score[seat]);
    const unpaidDeath = leads ? Weights.removal : 0;
    const plan = planner.best(
      { state, seat, openings, remoteness: remotenessOf(state, seat, forecast), unpaidDeath },
      clock,
    );
    const aim = plan?.aim ? `${plan.aim.kind} at (${state.xOf(plan.aim.cell)},${state.yOf(plan.aim.cell)})` : 'waiting';
    const risky = options.filter((_, index) => risks[index] > 0).map(formatMove);
    return { move: plan?.first ?? options[0], reason: risky.length > 0 ? `${aim}; risky: ${risky.join(', ')}` : aim };
  }
}
