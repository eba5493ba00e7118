import type { Intent } from './habits.js';

export type MoveName = 'attack' | 'guard' | 'pierce' | 'stomp' | 'counter';

export interface MoveRules {
  /** In percent of a plain attack. */
  readonly power: number;
  /** The turns to wait before it can be used again. */
  readonly recharge?: number;
  readonly guards?: boolean;
  /** A heavy blow that it guards leaves the enemy off balance. */
  readonly unbalances?: boolean;
  readonly ignoresGuard?: boolean;
  /** The enemy's intents that it cancels. */
  readonly interrupts?: readonly Intent[];
  /** It answers the enemy's blow with this percentage of that blow's power. */
  readonly returns?: number;
}

/** What the player's monster can do. `battle` and `arena` have only the first. */
export const MOVES: Record<MoveName, MoveRules> = {
  attack: { power: 100 },
  guard: { power: 0, guards: true, unbalances: true },
  pierce: { power: 180, recharge: 3, ignoresGuard: true },
  stomp: { power: 150, recharge: 3, interrupts: ['wind-up', 'heal', 'switch'] },
  counter: { power: 0, recharge: 3, guards: true, returns: 100 },
};

/** How much of a blow gets through a guard. */
export const GUARDED_PERCENT = 30;
/** The power of a blow on an enemy that is off balance. */
export const OFF_BALANCE_PERCENT = 150;
