import { Move } from '../../src/engine/bomber/move.js';
import { opponentsOf } from './board.js';
import type { Budgets } from './budget.js';
import type { Situation } from './planner.js';
import { likelyRoutes, outcomeOf, type Race } from './race-outcome.js';
import type { Reach } from './reach.js';
import type { MovePlan } from './report.js';
import { RACE_TURNS, type Route } from './route.js';
import type { RouteSearch } from './route-search.js';
import { leadOf } from './stakes.js';
import { viaTurn } from './stops.js';
import { Effort, RaceWeights } from './weights.js';
import { Window } from './window.js';

const STOPS_DRAWN = 2;

interface Prospect {
  readonly move: Move;
  readonly route: Route;
  /** As `outcomeOf` gives it. */
  readonly value: number;
}

/** Whether a route's first stop can still be made in time after `move`, which leaves `reach`. */
function startsWith({ firstStop }: Route, move: Move, reach: Reach): boolean {
  const dropsNow = firstStop?.kind === 'drop' && firstStop.turns === 1;
  if (dropsNow || move === Move.Bomb) return dropsNow && move === Move.Bomb;
  return !firstStop || ((reach.turns[firstStop.via] >> viaTurn(firstStop)) & 1) === 1;
}

/** The best route that each first move leaves open. */
function prospectsOf(search: RouteSearch, race: Race, moves: Iterable<Move>): Prospect[] {
  const [root] = race.ours;
  const expected = Array.from(likelyRoutes(race), ([route, share]) => ({ route, share }));
  // Most moves leave a route the same exits, so its last value is kept.
  const known = race.ours.map(() => ({ exits: -1, value: 0 }));
  return [...moves].flatMap((move) => {
    const reach = search.reachAfter(root, move);
    const exactExits = reach.exits(root.scenario);
    let best: Prospect | undefined;
    for (let index = 0; index < race.ours.length; index++) {
      const route = race.ours[index];
      if (!startsWith(route, move, reach)) continue;
      // Up to its first stop, it is known exactly which fires the move keeps within reach.
      const { kind, turns = RACE_TURNS } = route.firstStop ?? {};
      const early = (kind === 'grab' ? 1 << turns : 2 << turns) - 1;
      const exits = (route.exits & ~early) | (exactExits & early);
      const last = known[index];
      if (last.exits !== exits) {
        last.exits = exits;
        last.value = 0;
        for (const theirs of expected) last.value += theirs.share * outcomeOf(race, route, exits, theirs.route);
      }
      if (!best || last.value > best.value) best = { move, route, value: last.value };
    }
    return best ?? [];
  });
}

/**
 * The move that makes it likeliest that we, and not the last opponent, end the match while in front. Nothing when no
 * points are near and we have no lead: the planner finds its way to far ones.
 */
export function raceIntent(
  search: RouteSearch,
  window: Window,
  situation: Situation,
  budget: Budgets,
): MovePlan | undefined {
  const { board, state } = window;
  const { seat, openings, stakes } = situation;
  const [opponent] = opponentsOf(board, seat);
  const theirs = search.routesOf(new Window(board, opponent).state, opponent, budget(Effort.routeNodes, 0.7));
  const ours = search.routesOf(state, seat, budget(Effort.routeNodes, 0.9));
  if (leadOf(board, seat) <= 0 && ours.every(({ worth }) => worth === 0)) return undefined;
  const scoreToBeat = Math.max(-1, ...board.score.filter((_, other) => !board.isAlive(other)));
  const prospects = prospectsOf(search, { ours, theirs, scoreToBeat, turnsLeft: stakes.turnsLeft }, openings.keys());
  const worthOf = ({ move, value }: Prospect): number => RaceWeights.win * value + (openings.get(move) ?? 0);
  const [best] = prospects.sort((a, b) => worthOf(b) - worthOf(a));
  if (!best) return undefined;

  let drawn = best.route;
  while (drawn.before && drawn.stops().length > STOPS_DRAWN) drawn = drawn.before;
  return {
    move: best.move,
    reason: `racing P${opponent} for the lead: ${Math.round(50 + 50 * best.value)}% to end the match in front`,
    walk: search.walkOf(drawn),
    drops: drawn.stops().flatMap(({ kind, cell }) => (kind === 'drop' ? [cell] : [])),
  };
}
