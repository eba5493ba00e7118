import { formatMove, type Move } from '../../src/engine/bomber/move.js';
import { plural } from '../../src/engine/text.js';
import type { Aim } from './appraisal.js';
import type { Trap } from './tactics.js';
import type { Window } from './window.js';

function seatsOf({ opponents }: Trap): string {
  return opponents.map((seat) => `P${seat}`).join('+');
}

export function describeAim({ kind, amount, cell, turn }: Aim, window: Window): string {
  const wait = turn - window.state.turn;
  const place = `at ${window.describe(cell)} ${wait === 0 ? 'now' : `in ${wait}`}`;
  if (kind === 'walls') return `bomb ${plural(amount, 'wall')} ${place}`;
  if (kind === 'trap') return `trap ${place}, ${Math.min(100, Math.round(100 * amount))}% to catch`;
  return `${kind} ${place}`;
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
