// A worked example of a search bot, on the public library alone. Copy this file, and make it stronger.
// It plays its own moves ahead on copies of the state, keeps the best few lines at each turn (a beam search), and
// takes the first move of the best line. Everybody else is taken to stand still, which is its weakness.
import {
  Cell,
  drawPath,
  drawPlot,
  type Forecast,
  forecastBlasts,
  type GameState,
  isSurvivable,
  Move,
  runBot,
  Status,
  step,
  WALKS,
} from 'blastdeck';

const DEPTH = 5;
const WIDTH = 6;
/** What is left of a gain that comes one turn later. */
const PATIENCE = 0.8;
// What things are worth to the search. A power-up is worth its points.
const WALL = 10;
const HIDDEN_POWER_UP = 10;
const OPPONENT_IN_BLAST = 15;
const STEP_FROM_TARGET = 0.5;

const POWER_UPS = Cell.BombUp | Cell.PowerUp;

/** A line of our own moves, and where it leads. */
interface Line {
  readonly moves: readonly Move[];
  readonly cells: readonly number[];
  readonly state: GameState;
  readonly forecast: Forecast;
  readonly worth: number;
}

/** The state after a turn in which only `seat` moves. */
function after(state: GameState, seat: number, move: Move): GameState {
  const next = state.clone();
  const moves = new Array(state.players).fill(Move.Stay);
  moves[seat] = move;
  step(next, moves);
  return next;
}

function opponentsOf(state: GameState, seat: number): number[] {
  return Array.from(state.status, (_, other) => other).filter(
    (other) => other !== seat && state.status[other] !== Status.Dead,
  );
}

/** The most points wins, dead or alive: so a leader wins by dying, when that leaves one player. */
function winningDeath(state: GameState, seat: number, forecast: Forecast): Move | undefined {
  return WALKS.find((walk) => {
    if (isSurvivable(forecast, state.destination(state.position[seat], walk))) return false;
    const end = after(state, seat, walk);
    return end.isOver() && Array.from(end.score).every((score, other) => other === seat || score < end.score[seat]);
  });
}

/** By cell: the steps to the nearest wall or power-up or, when there is none, to the nearest opponent. */
function stepsToTargets(state: GameState, seat: number): Map<number, number> {
  const loot = Array.from(state.cells, (_, cell) => cell).filter(
    (cell) => state.cells[cell] & (Cell.Breakable | POWER_UPS),
  );
  const targets = loot.length > 0 ? loot : opponentsOf(state, seat).map((other) => state.position[other]);
  const steps = new Map(targets.map((cell) => [cell, 0]));
  for (const [cell, count] of steps) {
    for (const walk of WALKS) {
      const next = state.destination(cell, walk);
      if (!steps.has(next)) steps.set(next, count + 1);
    }
  }
  return steps;
}

/** What a new bomb is worth: the walls and opponents in the cells that burn only because of it. */
function worthOfBomb(state: GameState, seat: number, without: Forecast, withBomb: Forecast): number {
  const isHit = (cell: number): boolean => withBomb.burning[cell] !== 0 && without.burning[cell] === 0;
  let worth = OPPONENT_IN_BLAST * opponentsOf(state, seat).filter((other) => isHit(state.position[other])).length;
  for (let cell = 0; cell < state.cells.length; cell++) {
    if (!(state.cells[cell] & Cell.Breakable) || !isHit(cell)) continue;
    worth += WALL + (state.cells[cell] & POWER_UPS ? HIDDEN_POWER_UP : 0);
  }
  return worth;
}

/** The line with one more move, unless that move is fatal or useless. */
function extend(line: Line, seat: number, move: Move, steps: Map<number, number>): Line | undefined {
  const here = line.state.position[seat];
  const cell = line.state.destination(here, move);
  const isUseless = move === Move.Bomb ? line.state.bombsInHand[seat] === 0 : move !== Move.Stay && cell === here;
  if (isUseless || !isSurvivable(line.forecast, cell)) return undefined;

  const state = after(line.state, seat, move);
  const forecast = forecastBlasts(state);
  if (!WALKS.some((walk) => isSurvivable(forecast, state.destination(cell, walk)))) return undefined;
  let gain = -STEP_FROM_TARGET * (steps.get(cell) ?? 0);
  if (line.state.cells[cell] & POWER_UPS) gain += state.score[seat] - line.state.score[seat];
  // A bomb that hits nothing is better kept.
  if (move === Move.Bomb) gain += worthOfBomb(state, seat, line.forecast, forecast) - 1;
  const worth = line.worth + gain * PATIENCE ** line.moves.length;
  return { moves: [...line.moves, move], cells: [...line.cells, cell], state, forecast, worth };
}

/** The best lines, but only one for each place and number of bombs, so that they do not all go the same way. */
function bestOf(lines: Line[], seat: number): Line[] {
  const kept = new Map<string, Line>();
  for (const line of lines.sort((a, b) => b.worth - a.worth)) {
    const key = `${line.state.position[seat]} ${line.state.bombsInHand[seat]}`;
    if (kept.size < WIDTH && !kept.has(key)) kept.set(key, line);
  }
  return [...kept.values()];
}

function chooseMove(state: GameState, seat: number): Move {
  const forecast = forecastBlasts(state);
  const ending = winningDeath(state, seat, forecast);
  if (ending !== undefined) {
    console.log('ending the match while I lead');
    return ending;
  }

  const steps = stepsToTargets(state, seat);
  let lines: Line[] = [{ moves: [], cells: [state.position[seat]], state, forecast, worth: 0 }];
  for (let depth = 0; depth < DEPTH; depth++) {
    const longer = lines.flatMap((line) =>
      [Move.Bomb, ...WALKS].flatMap((move) => extend(line, seat, move, steps) ?? []),
    );
    lines = bestOf(longer, seat);
  }
  const [best] = lines;
  if (!best) {
    console.log('no way out');
    return Move.Stay;
  }
  drawPath(state, best.cells, 'green');
  drawPlot('worth', Math.round(best.worth));
  return best.moves[0];
}

await runBot(chooseMove, 'hunter');
