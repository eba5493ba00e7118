// Teachers use this bot as a reference bot, so its moves for a seed must never change.
import { canEscapeBomb, safeWalks } from '../src/engine/bomber/escape.js';
import { type Forecast, forecastBlasts } from '../src/engine/bomber/forecast.js';
import { Move } from '../src/engine/bomber/move.js';
import { Cell, type GameState, Status } from '../src/engine/bomber/state.js';
import { Random } from '../src/engine/random.js';
import { type Decision, playGames } from './loop.js';

const POWER_UPS = Cell.BombUp | Cell.PowerUp;
// Bounds a turn's work on a large map.
const CELLS_EXPLORED = 3000;
const BOMB_SPOTS_TRIED = 12;

interface Goal {
  readonly cell: number;
  readonly firstMove: Move;
  readonly steps: number;
}

/** Where it can walk, nearest first, starting with one of `walks`. */
function reachable(state: GameState, here: number, walks: readonly Move[]): Goal[] {
  const isSeen: boolean[] = new Array(state.cells.length).fill(false);
  const goals: Goal[] = [];
  for (const firstMove of walks) {
    const cell = state.destination(here, firstMove);
    isSeen[cell] = true;
    if (cell === here) goals.unshift({ cell, firstMove, steps: 0 });
    else goals.push({ cell, firstMove, steps: 1 });
  }
  isSeen[here] = true;
  for (let done = 0; done < goals.length && goals.length <= CELLS_EXPLORED; done++) {
    const { cell, firstMove, steps } = goals[done];
    if (cell === here) continue;
    for (let direction: number = Move.Left; direction <= Move.Down; direction++) {
      const next = state.destination(cell, direction as Move);
      if (!isSeen[next]) goals.push({ cell: next, firstMove, steps: steps + 1 });
      isSeen[next] = true;
    }
  }
  return goals;
}

/** What is on a cell that is worth a blast: a wall that no bomb is about to break, or an opponent. */
function worthAt(state: GameState, seat: number, forecast: Forecast, cell: number): number {
  const content = state.cells[cell];
  if (content & Cell.Breakable) return forecast.burning[cell] ? 0 : content & POWER_UPS ? 3 : 1;
  for (let other = 0; other < state.players; other++) {
    if (state.position[other] === cell && other !== seat && state.status[other] !== Status.Dead) return 1;
  }
  return 0;
}

/** The goal where a bomb is worth most for the walk, and can be escaped. */
function bombSpot(state: GameState, seat: number, forecast: Forecast, goals: readonly Goal[]): Goal | undefined {
  const spots: { goal: Goal; appeal: number }[] = [];
  for (const goal of goals) {
    let worth = 0;
    for (let walk: number = Move.Stay; walk <= Move.Down; walk++) {
      worth += worthAt(state, seat, forecast, goal.cell + state.offsets[walk]);
    }
    if (worth > 0) spots.push({ goal, appeal: worth / (goal.steps + 2) });
  }
  return spots
    .sort((a, b) => b.appeal - a.appeal)
    .slice(0, BOMB_SPOTS_TRIED)
    .find(({ goal }) => canEscapeBomb(state, seat, goal.cell))?.goal;
}

function choose(state: GameState, seat: number, random: Random): Decision {
  const forecast = forecastBlasts(state);
  const walks = safeWalks(state, seat, forecast);
  if (walks.length === 0) return { move: Move.Stay, log: 'trapped' };
  const goals = reachable(state, state.position[seat], random.shuffled(walks));
  const calm = goals.filter(({ cell }) => forecast.burning[cell] === 0);
  const place = ({ cell }: Goal): string => `(${state.xOf(cell)},${state.yOf(cell)})`;

  const powerUp = calm.find(({ cell }) => state.cells[cell] & POWER_UPS);
  if (powerUp) return { move: powerUp.firstMove, log: `power-up at ${place(powerUp)}` };

  const spot = bombSpot(state, seat, forecast, calm);
  if (spot?.steps === 0 && state.bombsInHand[seat] > 0) return { move: Move.Bomb, log: `bombing ${place(spot)}` };
  if (spot) return { move: spot.firstMove, log: `next bomb at ${place(spot)}` };

  const [shelter] = calm;
  if (shelter) return { move: shelter.firstMove, log: `shelter at ${place(shelter)}` };
  return { move: random.pick(walks), log: 'dodging' };
}

await playGames(({ seed }) => {
  const random = new Random(seed);
  return (state, seat) => choose(state, seat, random);
}, 'greedy');
