import { Points } from '../../src/engine/bomber/events.js';
import { ALL_STAY, FORECAST_TURNS } from '../../src/engine/bomber/forecast.js';
import { Move } from '../../src/engine/bomber/move.js';
import { Cell, type GameState, Status } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { lowestBit } from './board.js';
import type { Budget } from './budget.js';
import { Pool } from './pool.js';
import type { Exits } from './reach.js';
import { Reach } from './reach.js';
import { type Junction, Route } from './route.js';
import { later, type Scenario, Scenarios } from './scenarios.js';
import { type Stop, stopsFrom } from './stops.js';
import { Effort } from './weights.js';
import type { Window } from './window.js';

/**
 * One player's routes, as if it were alone with the bombs now on the board. A branch grows when the search first needs
 * it, and then serves against every route of the other player.
 */
export class RouteTree {
  private readonly scenarios: Scenarios;
  private readonly reach: Reach;
  private readonly states: Pool<GameState>;
  private readonly scoreLists = new Pool(() => new Int32Array(FORECAST_TURNS + 1));
  private readonly moves: Uint8Array;
  private window!: Window;
  private budget!: Budget;
  private seat = 0;

  constructor(like: GameState) {
    this.scenarios = new Scenarios(like);
    this.reach = new Reach(like);
    this.states = new Pool(() => like.clone());
    this.moves = new Uint8Array(like.players);
  }

  /** Forgets the tree, and starts another. */
  plant(window: Window, seat: number, budget: Budget): Junction {
    this.budget = budget;
    this.window = window;
    this.seat = seat;
    this.states.reset();
    this.scoreLists.reset();
    const state = this.states.take().copyFrom(window.state);
    state.status.fill(Status.Dead);
    return this.junctionAt(undefined, state, this.scenarios.root(state, seat));
  }

  /** Whether the player would survive a route's last stop. If so, the route has its junction from now on. */
  isPlayable(route: Route): boolean {
    if (route.junction === undefined && route.stop) route.junction = this.grow(route, route.stop);
    return route.junction !== null;
  }

  /** Has the engine play a route's last stop. */
  private grow(route: Route, { kind, cell, turns }: Stop): Junction | null {
    const { seat, moves } = this;
    this.budget.spend(Effort.junctionCost);
    const state = this.states.take().copyFrom(route.from.state);
    // The walk is known to be safe, so the player is off the board until its last move.
    for (let turn = 1; turn < turns; turn++) step(state, ALL_STAY);
    // Only a step takes a power-up, and it does not matter from where.
    moves[seat] = kind === 'drop' ? Move.Bomb : Move.Left;
    state.position[seat] = cell - state.offsets[moves[seat]];
    state.status[seat] = Status.Alive;
    step(state, moves);
    state.status[seat] = Status.Dead;
    const scenario = this.scenarios.after(route.from.scenario, state);
    return scenario.survives(cell, state.turn) ? this.junctionAt(route, state, scenario) : null;
  }

  /** Where the player can get to from the start, once it has made `move`. It holds until the tree is next used. */
  reachAfter({ state, scenario }: Junction, move: Move): Reach {
    return this.reach.explore(scenario, state.destination(state.position[this.seat], move), state.turn, 1);
  }

  /** The cells that a route walks through on the way to its last stop. */
  walkTo({ from: { state, scenario }, stop }: Route): number[] {
    const start = state.position[this.seat];
    return stop ? [start, ...this.reach.explore(scenario, start, state.turn).walkTo(stop.cell, stop.turns)] : [start];
  }

  routeTo(before: Route | undefined, from: Junction, stop: Stop | undefined, exits: Exits): Route {
    return new Route(before, from, stop, stop?.kind === 'pickup' ? this.window.outer(stop.cell) : 0, exits);
  }

  private junctionAt(route: Route | undefined, state: GameState, scenario: Scenario): Junction {
    const { seat } = this;
    const reach = this.reach.explore(scenario, state.position[seat], state.turn);
    const exits = reach.exits(scenario, state);
    const junction: Junction = {
      turn: route?.turn ?? 0,
      state,
      scenario,
      scores: this.scoresFrom(state, scenario),
      exits,
      onward: [],
    };
    const mostDrops = Effort.dropsByStop[route?.stopCount ?? 0] ?? Effort.lateDrops;
    for (const stop of stopsFrom(state, seat, scenario, reach, mostDrops, exits.fires === 0)) {
      junction.onward.push(this.routeTo(route, junction, stop, exits));
    }
    // Waiting keeps every exit open.
    junction.onward.push(this.routeTo(route, junction, undefined, exits));
    return junction;
  }

  private scoresFrom(state: GameState, scenario: Scenario): Int32Array {
    const { fires, fireCount, burning, struck } = scenario;
    const scores = this.scoreLists.take();
    for (let turn = 0; turn <= FORECAST_TURNS; turn++) scores[turn] = state.score[this.seat];
    for (let fire = 0; fire < fireCount; fire++) {
      const cell = fires[fire];
      const first = burning[cell] & -burning[cell];
      if (!(state.cells[cell] & Cell.Breakable && struck[cell] & first)) continue;
      const broken = lowestBit(later(first, state.turn - scenario.turn));
      for (let turn = broken; turn <= FORECAST_TURNS; turn++) scores[turn] += Points.Wall;
    }
    return scores;
  }
}
