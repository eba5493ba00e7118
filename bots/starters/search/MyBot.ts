// A blastdeck bot that searches. It tries every line of its own moves a few turns deep, and plays the best first move.
// To make it stronger: search deeper, expect the others to drop bombs, set traps, or race them to the power-ups.
import {
  Cell,
  drawMark,
  drawPlot,
  type Forecast,
  forecastBlasts,
  type GameState,
  isSurvivable,
  Move,
  runBot,
  step,
  WALKS,
} from 'blastdeck';

declare const process: { env: Record<string, string | undefined> }; // or install @types/node

// What is left of a gain that comes one turn later. Try: blastdeck tune MyBot --param PATIENCE=0.9:0.5..1
const PATIENCE = Number(process.env.PATIENCE ?? 0.9);
const DEPTH = 2;
const CELLS_EXPLORED = 120;
// What things are worth to the search.
const WIN = 1000;
const WALL = 10;
const POWER_UP = 50;
const HIDDEN_POWER_UP = 30;
const BOMB_COST = 1; // a bomb that hits nothing is better kept
const POWER_UPS = Cell.BombUp | Cell.PowerUp;

// The walls that a bomb would break, less those that another bomb is about to.
function worthOfBomb(state: GameState, forecast: Forecast, origin: number, range: number): number {
  const row = state.cellAt(0, 1) - state.cellAt(0, 0);
  let worth = 0;
  for (const offset of [-1, 1, -row, row]) {
    let cell = origin + offset;
    for (let left = range; left > 1 && !(state.cells[cell] & (Cell.Solid | Cell.Breakable)); left--) cell += offset;
    if (!(state.cells[cell] & Cell.Breakable) || forecast.burning[cell]) continue;
    worth += WALL + (state.cells[cell] & POWER_UPS ? HIDDEN_POWER_UP : 0);
  }
  return worth;
}

// Where the search stops, we guess at what is to come: the best power-up or place for a bomb that we can walk to.
function prospects(state: GameState, forecast: Forecast, seat: number): number {
  const shares = new Map([[state.position[seat], PATIENCE]]); // by cell: what is left of a gain there
  let best = 0;
  for (const [cell, share] of shares) {
    const bomb = worthOfBomb(state, forecast, cell, state.range[seat]);
    best = Math.max(best, share * (state.cells[cell] & POWER_UPS ? POWER_UP + bomb : bomb));
    for (const walk of WALKS) {
      const next = state.destination(cell, walk);
      if (!shares.has(next) && shares.size < CELLS_EXPLORED) shares.set(next, share * PATIENCE);
    }
  }
  return best;
}

// What we expect of a player: a walk that they can survive, onto a power-up if there is one.
function likelyWalk(state: GameState, forecast: Forecast, seat: number): Move | undefined {
  const end = (walk: Move): number => state.destination(state.position[seat], walk);
  const safe = WALKS.filter((walk) => isSurvivable(forecast, end(walk)));
  return safe.find((walk) => state.cells[end(walk)] & POWER_UPS) ?? safe.at(0);
}

function search(state: GameState, seat: number, depth: number): { move: Move; worth: number } {
  const forecast = forecastBlasts(state);
  if (depth === 0) {
    const isTrapped = likelyWalk(state, forecast, seat) === undefined;
    return { move: Move.Stay, worth: isTrapped ? -WIN : prospects(state, forecast, seat) };
  }
  const here = state.position[seat];
  const canDrop = state.bombsInHand[seat] > 0 && !(state.cells[here] & Cell.Bomb);
  const moves = Array.from(state.status, (_, other) => likelyWalk(state, forecast, other) ?? Move.Stay);
  let best: { move: Move; worth: number } = { move: Move.Stay, worth: -Infinity };
  for (const move of [...WALKS, Move.Bomb]) {
    if (move === Move.Bomb ? !canDrop : move !== Move.Stay && state.destination(here, move) === here) continue;
    const next = state.clone();
    moves[seat] = move;
    step(next, moves);

    let worth = next.score[seat] - state.score[seat];
    if (move === Move.Bomb) worth += worthOfBomb(state, forecast, here, state.range[seat]) - BOMB_COST;
    // The most points wins, dead or alive. So a leader can win by dying, when that ends the match.
    const leads = Array.from(next.score).every((score, other) => other === seat || score < next.score[seat]);
    if (next.isOver()) worth = leads ? WIN : -WIN;
    else if (!next.isAlive(seat)) worth = -WIN;
    else worth += PATIENCE * search(next, seat, depth - 1).worth;
    if (worth > best.worth) best = { move, worth };
  }
  return best;
}

function chooseMove(state: GameState, seat: number): Move {
  const { move, worth } = search(state, seat, DEPTH);
  drawMark(state, state.destination(state.position[seat], move), 'green', 'next');
  drawPlot('worth', Math.floor(worth));
  return move;
}

await runBot(chooseMove, 'MyBot');
