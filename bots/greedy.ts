import { canEscapeBomb, safeWalks } from '../src/engine/bomber/escape.js';
import { type Forecast, forecastBlasts } from '../src/engine/bomber/forecast.js';
import { Move } from '../src/engine/bomber/move.js';
import { Cell, type GameState, Status } from '../src/engine/bomber/state.js';
import { Random } from '../src/engine/random.js';
import { botSeed, runBot } from './loop.js';

const POWER_UPS = Cell.BombUp | Cell.PowerUp;
const DIRECTIONS = [Move.Left, Move.Right, Move.Up, Move.Down];
// Bounds a turn's work on a large map.
const CELLS_EXPLORED = 3000;
const BOMB_SPOTS_TRIED = 12;

const random = new Random(botSeed());

interface Goal {
  readonly cell: number;
  readonly firstMove: Move;
  readonly steps: number;
}

/** Where it can walk, nearest first, starting with a move that it survives. */
function reachable(state: GameState, seat: number, walks: readonly Move[]): Goal[] {
  const here = state.position[seat];
  const goals = new Map<number, Goal>();
  for (const firstMove of random.shuffled(walks)) {
    const cell = state.destination(here, firstMove);
    goals.set(cell, { cell, firstMove, steps: Number(cell !== here) });
  }
  for (const { cell, firstMove, steps } of goals.values()) {
    if (cell === here || goals.size > CELLS_EXPLORED) continue;
    for (const direction of DIRECTIONS) {
      const next = state.destination(cell, direction);
      if (next !== here && !goals.has(next)) goals.set(next, { cell: next, firstMove, steps: steps + 1 });
    }
  }
  return [...goals.values()].sort((a, b) => a.steps - b.steps);
}

/** What is on a cell that is worth a blast: a wall that no bomb is about to break, or an opponent. */
function worthAt(state: GameState, seat: number, forecast: Forecast, cell: number): number {
  const content = state.cells[cell];
  if (content & Cell.Breakable) return forecast.burning[cell] ? 0 : content & POWER_UPS ? 3 : 1;
  const isOpponentHere = (at: number, other: number): boolean =>
    at === cell && other !== seat && state.status[other] !== Status.Dead;
  return Number(state.position.some(isOpponentHere));
}

function choose(state: GameState, seat: number): [move: Move, reason: string] {
  const forecast = forecastBlasts(state);
  const walks = safeWalks(state, seat, forecast);
  if (walks.length === 0) return [Move.Stay, 'trapped'];
  const goals = reachable(state, seat, walks);
  const calm = goals.filter(({ cell }) => forecast.burning[cell] === 0);
  const place = ({ cell }: Goal): string => `(${state.xOf(cell)},${state.yOf(cell)})`;

  const powerUp = calm.find(({ cell }) => state.cells[cell] & POWER_UPS);
  if (powerUp) return [powerUp.firstMove, `power-up at ${place(powerUp)}`];

  const worthOf = ({ cell }: Goal): number =>
    state.offsets
      .subarray(Move.Stay, Move.Bomb)
      .reduce((sum, offset) => sum + worthAt(state, seat, forecast, cell + offset), 0);
  const spot = calm
    .map((goal) => ({ goal, appeal: worthOf(goal) / (goal.steps + 2) }))
    .filter(({ appeal }) => appeal > 0)
    .sort((a, b) => b.appeal - a.appeal)
    .slice(0, BOMB_SPOTS_TRIED)
    .find(({ goal }) => canEscapeBomb(state, seat, goal.cell))?.goal;
  if (spot?.steps === 0 && state.bombsInHand[seat] > 0) return [Move.Bomb, `bombing ${place(spot)}`];
  if (spot) return [spot.firstMove, `next bomb at ${place(spot)}`];

  const [shelter] = calm;
  return shelter ? [shelter.firstMove, `shelter at ${place(shelter)}`] : [random.pick(walks), 'dodging'];
}

await runBot((state, seat) => {
  const [move, reason] = choose(state, seat);
  console.log(reason);
  return move;
}, 'greedy');
