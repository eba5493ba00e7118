import type { Move } from '../../src/engine/bomber/move.js';
import { opponentsOf } from './board.js';
import type { Budget } from './budget.js';
import { type Opening, openingsOf } from './openings.js';
import type { Situation } from './planner.js';
import { RaceSearch } from './race-search.js';
import { meanOf, sharesOfReplies } from './replies.js';
import { describeRace, describeStop, type MovePlan } from './report.js';
import type { Route } from './route.js';
import type { RouteTree } from './route-tree.js';
import { leadOf } from './stakes.js';
import { Effort, RaceWeights } from './weights.js';
import { Window } from './window.js';

export interface RacePlan extends MovePlan {
  /** From -1 for a sure loss to 1 for a sure win. */
  readonly value: number;
}

interface Outlook {
  /** By first stop of the opponent's: how likely it is. */
  readonly shares: readonly number[];
  /** The openings that are not far behind the best. */
  readonly contenders: readonly Opening[];
}

/** Fills in the openings' values, looking further and further ahead, but only at the choices that still matter. */
function lookAhead(search: RaceSearch, openings: Opening[], replies: Route[], budget: Budget): Outlook {
  let shares = replies.map(() => 1);
  let contenders = openings;
  for (let horizon: number = Effort.firstHorizon; horizon <= Effort.lastHorizon; horizon += Effort.horizonStep) {
    const deeper = contenders.map(({ route, values }) =>
      replies.map((reply, index) =>
        shares[index] < RaceWeights.unlikely ? values[index] : search.valueOf(route, reply, horizon),
      ),
    );
    // A round cut short would favour the openings that it did not get to.
    if (budget.isSpent() && horizon > Effort.firstHorizon) break;
    for (const [index, opening] of contenders.entries()) opening.values = deeper[index];
    shares = sharesOfReplies(openings.map(({ values }) => values));
    const means = openings.map(({ values }) => meanOf(values, shares));
    const least = Math.max(...means) - RaceWeights.hopeless;
    contenders = openings.filter((_, index) => means[index] > least);
    const canChooseLater = contenders[0].moves.some((move) => contenders.every(({ moves }) => moves.includes(move)));
    if ((canChooseLater && horizon >= Effort.leastHorizon) || !budget.has(Effort.roundNodes)) break;
  }
  return { shares, contenders };
}

interface Prospect {
  readonly move: Move;
  readonly route: Route;
  readonly value: number;
  /** In points, to weigh against traps. */
  readonly worth: number;
}

function prospectOf(move: Move, headStart: number, openings: Opening[], { shares, contenders }: Outlook): Prospect[] {
  const open = openings.filter(({ moves }) => moves.includes(move));
  if (open.length === 0) return [];
  const means = open.map(({ values }) => meanOf(values, shares));
  const value = Math.max(...means);
  // A move that keeps several stops open can still answer the opponent's choice, or what a later search finds.
  const answers = shares.map((_, reply) => Math.max(...open.map(({ values }) => values[reply])));
  const freedom = RaceWeights.freedom * (meanOf(answers, shares) - value);
  const breadth =
    (RaceWeights.breadth * contenders.filter((opening) => open.includes(opening)).length) / contenders.length;
  const worth = RaceWeights.win * (value + freedom + breadth) + headStart;
  return [{ move, route: open[means.indexOf(value)].route, value, worth }];
}

/**
 * The move that makes it likeliest that we, and not the last opponent, end the match while in front. Nothing when no
 * points are near and we have no lead: the planner finds its way to far ones.
 */
export function planRace(
  [ours, theirs]: readonly RouteTree[],
  window: Window,
  { seat, openings: headStarts, stakes }: Situation,
  budget: Budget,
): RacePlan | undefined {
  const { board } = window;
  const [opponent] = opponentsOf(board, seat);
  const start = ours.plant(window, seat, budget);
  const canScore = start.onward.some(({ worth }) => worth > board.score[seat]);
  if (leadOf(board, seat) <= 0 && !canScore) return undefined;
  const openings = openingsOf(ours, start, seat, headStarts.keys());
  if (openings.length === 0) return undefined;
  const theirWindow = new Window(board, opponent);
  const replies = theirs.plant(theirWindow, opponent, budget).onward.filter((route) => theirs.isPlayable(route));
  const race = {
    ours,
    theirs,
    ourScore: board.score[seat],
    theirScore: board.score[opponent],
    scoreToBeat: Math.max(-1, ...board.score.filter((_, other) => !board.isAlive(other))),
    turnsLeft: stakes.turnsLeft,
    quietTurnsLeft: stakes.quietTurnsLeft,
  };
  const outlook = lookAhead(new RaceSearch(race, budget), openings, replies, budget);
  const prospects = [...headStarts].flatMap(([move, headStart]) => prospectOf(move, headStart, openings, outlook));
  const [{ move, route, value }] = prospects.sort((a, b) => b.worth - a.worth);
  const likeliest = replies[outlook.shares.indexOf(Math.max(...outlook.shares))];
  return {
    move,
    value,
    reason: describeRace(opponent, value, describeStop(route, window), describeStop(likeliest, theirWindow)),
    walk: ours.walkTo(route),
    drops: route.stop?.kind === 'drop' ? [route.stop.cell] : [],
  };
}
