import { type Drawing, formatDrawing } from '../../src/engine/bomber/drawing.js';
import { Points } from '../../src/engine/bomber/events.js';
import { formatMove, type Move } from '../../src/engine/bomber/move.js';
import { plural } from '../../src/engine/text.js';
import type { Aim } from './appraisal.js';
import { powerUpIn } from './board.js';
import type { Route } from './route.js';
import type { Trap } from './tactics.js';
import type { Window } from './window.js';

/** What the champion means to do, from either of its searches. Cells are those of the window. */
export interface MovePlan {
  readonly move: Move;
  readonly reason: string;
  readonly walk: readonly number[];
  readonly drops: readonly number[];
}

function seatsOf({ opponents }: Trap): string {
  return opponents.map((seat) => `P${seat}`).join('+');
}

export function describeAim({ kind, amount, cell, turn }: Aim, window: Window): string {
  const wait = turn - window.state.turn;
  const { x, y } = window.pointOf(cell);
  const place = `at (${x},${y}) ${wait === 0 ? 'now' : `in ${wait}`}`;
  if (kind === 'walls') return `bomb ${plural(amount, 'wall')} ${place}`;
  if (kind === 'fire') return `bomb for its fire ${place}`;
  if (kind === 'trap') return `trap ${place}, ${Math.min(100, Math.round(100 * amount))}% to catch`;
  return `${kind} ${place}`;
}

export function describeStop({ stop }: Route, window: Window): string {
  if (!stop) return 'wait';
  const { kind, cell, turns, points } = stop;
  const { cells, turn } = window.state;
  const aim = kind === 'pickup' ? powerUpIn(cells[cell]) : points > 0 ? 'walls' : 'fire';
  return describeAim({ kind: aim, amount: points / Points.Wall, cell, turn: turn + turns - 1 }, window);
}

/** `value` runs from -1 for a sure loss to 1 for a sure win. */
export function describeRace(opponent: number, value: number, ours: string, theirs: string): string {
  return `racing P${opponent}, ${Math.round(50 + 50 * value)}% to win: ${ours}; expecting ${theirs}`;
}

export function describeChance(chance: Trap): string {
  return `closing in: ${seatsOf(chance)} can be sealed in ${chance.turns}`;
}

/** The threat to the move that was chosen, else the worst that it avoids; nothing when there is none. */
export function describeThreat(threats: ReadonlyMap<Move, Trap>, chosen: Move): string {
  const [worst] = [...threats].sort(([, a], [, b]) => b.odds - a.odds);
  const taken = threats.get(chosen);
  if (taken) return `; risky: ${seatsOf(taken)} could trap me in ${taken.turns}`;
  return worst ? `; not ${formatMove(worst[0])}: ${seatsOf(worst[1])} could trap me in ${worst[1].turns}` : '';
}

/** The log's lines that draw the plan in green, its bombs in orange, and in red the steps that risk a trap. */
export function drawingOf(window: Window, seat: number, intent: MovePlan, threats: ReadonlyMap<Move, Trap>): string[] {
  const { state } = window;
  const cells = intent.walk.filter((cell, index) => cell !== intent.walk[index - 1]);
  const drawings: Drawing[] = [{ type: 'path', cells: cells.map((cell) => window.pointOf(cell)), colour: 'green' }];
  for (const [index, cell] of intent.drops.entries()) {
    drawings.push({ type: 'mark', at: window.pointOf(cell), colour: 'orange', text: `b${index + 1}` });
  }
  for (const [move, trap] of threats) {
    const at = window.pointOf(state.destination(state.position[seat], move));
    const text = `!${trap.turns} ${seatsOf(trap)} could trap me after ${formatMove(move)}`;
    drawings.push({ type: 'mark', at, colour: 'red', text });
  }
  return drawings.map(formatDrawing);
}
