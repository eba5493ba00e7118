import { Move } from '../../src/engine/bomber/move.js';
import type { Reach } from './reach.js';
import type { Junction, Route } from './route.js';
import type { RouteTree } from './route-tree.js';
import { dropOn, type Stop, stopsFrom } from './stops.js';

/** A first stop of ours, with the exits that stay open on the way to it, and the moves that start it. */
export interface Opening {
  readonly route: Route;
  readonly moves: Move[];
  /** Against each first stop of the opponent's. */
  values: number[];
}

function dropsNow({ stop }: Route): boolean {
  return stop?.kind === 'drop' && stop.turns === 1;
}

function isInTime({ stop }: Route, reach: Reach): boolean {
  if (!stop) return true;
  const arrival = stop.kind === 'drop' ? stop.turns - 1 : stop.turns;
  return ((reach.turns[stop.cell] >> arrival) & 1) === 1;
}

/** What each of our safe `moves` can lead to. Moves that leave the same choice share an opening, and its search. */
export function openingsOf(tree: RouteTree, start: Junction, seat: number, moves: Iterable<Move>): Opening[] {
  const { state, scenario } = start;
  const playable = start.onward.filter((route) => tree.isPlayable(route));
  const openings: Opening[] = [];
  for (const move of moves) {
    const reach = tree.reachAfter(start, move);
    const exits = reach.exits(scenario, state);
    const routes = playable.filter((route) =>
      move === Move.Bomb ? dropsNow(route) : !dropsNow(route) && isInTime(route, reach),
    );
    // A move that starts none of the best routes may still be the only safe one, or close a trap.
    if (!routes.some(({ stop }) => stop)) {
      const stop: Stop | undefined =
        move === Move.Bomb
          ? dropOn(state, seat, scenario, state.position[seat], 1)
          : stopsFrom(state, seat, scenario, reach, 1, false).at(0);
      const route = stop && tree.routeTo(undefined, start, stop, exits);
      if (route && tree.isPlayable(route)) routes.unshift(route);
    }
    for (const { stop, junction } of routes) {
      const onTheWay = stop ? (2 << stop.turns) - 1 : -1;
      const [fires, grabs] = [exits.fires & onTheWay, exits.grabs & onTheWay];
      let opening = openings.find(({ route }) => route.stop === stop && route.fires === fires && route.grabs === grabs);
      if (!opening) {
        opening = { route: tree.routeTo(undefined, start, stop, { fires, grabs }), moves: [], values: [] };
        opening.route.junction = junction;
        openings.push(opening);
      }
      opening.moves.push(move);
    }
  }
  return openings;
}
