// A blastdeck bot. It breaks walls and keeps out of blasts; make chooseMove smarter.
// The library reads each turn's state and prints the move. Anything that the bot prints is its log.
// What it passes to the draw functions is drawn on the dashboard.
import { Cell, drawHeat, drawMark, drawPath, drawPlot, type GameState, Move, runBot } from 'blastdeck';

declare const process: { env: Record<string, string | undefined> }; // or install @types/node

// It avoids a bomb once its count is this low. Try: blastdeck tune MyBot.ts --param CAUTION=8:1..8
const CAUTION = Number(process.env.CAUTION ?? 8);
const DIRECTIONS = [Move.Left, Move.Right, Move.Up, Move.Down];
const STEPS = [
  { dx: -1, dy: 0 },
  { dx: 1, dy: 0 },
  { dx: 0, dy: -1 },
  { dx: 0, dy: 1 },
];

// A cell is a number: an index into state.cells.
type CellTest = (cell: number) => boolean;

interface Walk {
  firstMove: Move;
  cells: number[];
}

// The cells that a bomb on `origin` would cover. The board has a solid border.
function blast(state: GameState, origin: number, range: number): number[] {
  const covered = [origin];
  for (const { dx, dy } of STEPS) {
    for (let distance = 1; distance <= range; distance++) {
      const cell = state.cellAt(state.xOf(origin) + dx * distance, state.yOf(origin) + dy * distance);
      if (state.cells[cell] & Cell.Solid) break;
      covered.push(cell);
      if (state.cells[cell] & Cell.Breakable) break;
    }
  }
  return covered;
}

// A shortest walk to a cell that `isGoal` accepts, if there is one.
function walkTo(state: GameState, start: number, isGoal: CellTest, mayEnter: CellTest): Walk | undefined {
  const walks = new Map<number, Walk>([[start, { firstMove: Move.Stay, cells: [start] }]]);
  for (const [cell, walk] of walks) {
    if (isGoal(cell)) return walk;
    for (const move of DIRECTIONS) {
      const next = state.destination(cell, move);
      if (walks.has(next) || state.flareAt(next) === 2 || !mayEnter(next)) continue;
      walks.set(next, { firstMove: cell === start ? move : walk.firstMove, cells: [...walk.cells, next] });
    }
  }
  return undefined;
}

function follow(state: GameState, walk: Walk | undefined, color: 'red' | 'green'): Move {
  if (!walk) return Move.Stay;
  drawPath(state, walk.cells, color);
  drawMark(state, walk.cells[walk.cells.length - 1], color, 'goal');
  return walk.firstMove;
}

function chooseMove(state: GameState, seat: number): Move {
  const here = state.position[seat];
  // For each cell that a bomb will cover: the lowest count of those bombs.
  const counts = new Map<number, number>();
  for (let bomb = 0; bomb < state.bombCount; bomb++) {
    for (const cell of blast(state, state.bombCell[bomb], state.bombRange[bomb])) {
      counts.set(cell, Math.min(state.bombDue[bomb] - state.turn, counts.get(cell) ?? 8));
    }
  }
  const danger = new Set([...counts].filter(([, count]) => count <= CAUTION).map(([cell]) => cell));
  // The sooner, the brighter. A cell with NaN is not shaded.
  drawHeat(state, (cell) => 9 - (counts.get(cell) ?? NaN));
  drawPlot('danger', danger.size);

  const isSafe: CellTest = (cell) => !danger.has(cell);
  if (!isSafe(here)) {
    console.log(`fleeing from (${state.xOf(here)},${state.yOf(here)})`);
    const escapeRoute = walkTo(state, here, isSafe, () => true);
    return follow(state, escapeRoute, 'red');
  }

  const isWorthBombing: CellTest = (cell) => {
    const covered = blast(state, cell, state.range[seat]);
    if (!covered.some((hit) => state.cells[hit] & Cell.Breakable && isSafe(hit))) return false;
    return walkTo(state, cell, (shelter) => !covered.includes(shelter), isSafe) !== undefined;
  };
  if (state.bombsInHand[seat] > 0 && isWorthBombing(here)) return Move.Bomb;
  const isGoal: CellTest = (cell) => (state.cells[cell] & (Cell.BombUp | Cell.PowerUp)) !== 0 || isWorthBombing(cell);
  return follow(state, walkTo(state, here, isGoal, isSafe), 'green');
}

await runBot(chooseMove, 'MyBot');
