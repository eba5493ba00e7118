import { ALL_STAY } from '../../src/engine/bomber/forecast.js';
import { Move } from '../../src/engine/bomber/move.js';
import { FUSE_TURNS, type GameState, Status } from '../../src/engine/bomber/state.js';
import { step } from '../../src/engine/bomber/turn.js';
import { lowestBit, opponentsOf } from './board.js';
import type { Budget } from './budget.js';
import { Pool } from './pool.js';
import { Reach, WALK_TURNS } from './reach.js';
import { RACE_TURNS, Route } from './route.js';
import type { Scenarios } from './scenarios.js';
import { grabsFrom, stopsFrom, viaTurn } from './stops.js';
import { Effort } from './weights.js';

/** Finds a player's quickest ways to score. It jumps from stop to stop, and so sees further than the planner. */
export class RouteSearch {
  private readonly scenarios: Scenarios;
  private readonly reach: Reach;
  private readonly opponentReach: Reach;
  private readonly pool: Pool<GameState>;
  /** By turns after the last stop of the route being extended: the board, with nobody on it. */
  private readonly future: GameState[];
  private readonly moves: Uint8Array;
  private seat = 0;

  constructor(like: GameState, scenarios: Scenarios) {
    this.scenarios = scenarios;
    this.reach = new Reach(like);
    this.opponentReach = new Reach(like);
    this.pool = new Pool(() => like.clone());
    this.future = Array.from({ length: WALK_TURNS + 1 }, () => like.clone());
    this.moves = new Uint8Array(like.players);
  }

  /** The empty route comes first. Their states and scenarios hold only until the next search. */
  routesOf(state: GameState, seat: number, budget: Budget): Route[] {
    this.seat = seat;
    this.pool.reset();
    const root = new Route(seat, state, this.scenarios.root(state, seat));
    // An opponent outside the window arrives too late to reach any cell.
    const [opponent = seat] = opponentsOf(state, seat);
    this.opponentReach.explore(
      root.scenario,
      state.position[opponent],
      state.turn,
      opponent === seat ? WALK_TURNS + 1 : 0,
    );
    const routes = [root];
    const byTurn = Array.from({ length: RACE_TURNS + 1 }, (_, ahead): Route[] => (ahead === 0 ? [root] : []));
    for (let ahead = 0; ahead < Effort.routeTurns && (ahead === 0 || !budget.isSpent()); ahead++) {
      const ranked = byTurn[ahead].sort((a, b) => b.worth - a.worth);
      for (const route of ranked.filter(({ before }, rank) => rank < Effort.routeWidth || before === root)) {
        budget.spend();
        for (const longer of this.extend(route)) {
          routes.push(longer);
          if (longer.state.isAlive(seat)) byTurn[longer.ahead].push(longer);
        }
      }
    }
    return routes;
  }

  /** Where the player of the latest search can get to, once it has made `move`. It holds until the next call. */
  reachAfter({ state, scenario }: Route, move: Move): Reach {
    return this.reach.explore(scenario, state.destination(state.position[this.seat], move), state.turn, 1);
  }

  /** The cells that a route of the latest search walks through. */
  walkOf({ before, stop, state }: Route): number[] {
    if (!before || !stop) return [state.position[this.seat]];
    const start = this.walkOf(before);
    this.reach.explore(before.scenario, before.state.position[this.seat], before.state.turn);
    return [...start, ...this.reach.walkTo(stop.via, viaTurn(stop)), stop.cell];
  }

  private extend(route: Route): Route[] {
    const { seat, future, reach, moves } = this;
    future[0].copyFrom(route.state).status.fill(Status.Dead);
    for (let turn = 1; turn <= WALK_TURNS; turn++) step(future[turn].copyFrom(future[turn - 1]), ALL_STAY);
    reach.explore(route.scenario, route.state.position[seat], route.state.turn);
    const mostDrops = route.before ? Effort.laterDrops : Effort.firstDrops;
    const longer: Route[] = [];
    const stops = stopsFrom(future, seat, reach, mostDrops, RACE_TURNS - FUSE_TURNS - route.ahead);
    for (const stop of stops.concat(grabsFrom(future, reach, route.scenario))) {
      const ahead = route.ahead + stop.turns;
      const opponentArrival = lowestBit(this.opponentReach.turns[stop.cell]);
      if (ahead > RACE_TURNS || (stop.kind !== 'drop' && opponentArrival >= 0 && opponentArrival < ahead)) continue;
      // The engine plays the stop's own turn. Only a step takes a power-up, and it does not matter from where.
      const state = this.pool.take().copyFrom(future[stop.turns - 1]);
      moves[seat] = stop.kind === 'drop' ? Move.Bomb : Move.Left;
      state.status[seat] = Status.Alive;
      state.position[seat] = stop.cell - state.offsets[moves[seat]];
      step(state, moves);
      const scenario = this.scenarios.after(route.scenario, state);
      if (stop.kind === 'grab' || scenario.survives(stop.cell, state.turn))
        longer.push(new Route(seat, state, scenario, route, stop));
    }
    return longer;
  }
}
