import { bindingsIn, type KeyContext } from '../../key-contexts.js';
import type { Binding } from '../../view.js';
import type { DashboardState } from '../dashboard/state.js';
import { BOARD, CURSOR, HUMAN } from './board.js';
import { FILTERS, LINE, LOG, TYPING } from './log.js';
import { MATCH, RESULT } from './match.js';
import { JUMPS, TIME } from './time.js';

/** Every key of the match screen, in the order of the help. */
export const MATCH_KEYS: readonly KeyContext<DashboardState>[] = [
  TIME,
  JUMPS,
  LOG,
  FILTERS,
  LINE,
  BOARD,
  CURSOR,
  HUMAN,
  MATCH,
  RESULT,
];

export function dashboardKeys(dashboard: DashboardState): Binding[] {
  return bindingsIn(dashboard.log.prompt ? [TYPING] : MATCH_KEYS, dashboard);
}

/** Those that the result's panel offers. */
export function resultKeys(dashboard: DashboardState): Binding[] {
  return bindingsIn([MATCH, RESULT], dashboard).filter(({ keys }) => ['r', 'R', 'p', 'enter'].includes(keys[0]));
}
