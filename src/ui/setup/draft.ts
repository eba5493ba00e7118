import type { ContestPlan } from '../../contest/plan.js';

export const KINDS = ['match', 'duel', 'tournament'] as const;
export type Kind = (typeof KINDS)[number];

/** What has been chosen on the set-up screen. A setting that was not is undefined. A match has one map. */
export interface Draft extends Omit<ContestPlan, 'format'> {
  readonly games?: number;
  /** Of a match. Without it, a match with one's own bot is watched. */
  readonly watch?: boolean;
}
