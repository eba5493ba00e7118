import type { Intent } from './habits.js';
import type { FightRole } from './roles.js';

export interface MoveRules {
  /** In percent of a plain attack. */
  readonly power: number;
  /** Makes it that role's signature move. Without one, every monster of the mission has it. */
  readonly role?: FightRole;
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

const TABLE = {
  attack: { power: 100 },
  guard: { power: 0, guards: true, unbalances: true },
  pierce: { role: 'striker', power: 180, recharge: 3, ignoresGuard: true },
  stomp: { role: 'giant', power: 150, recharge: 3, interrupts: ['wind-up', 'heal', 'switch'] },
  counter: { role: 'wall', power: 0, recharge: 3, guards: true, returns: 100 },
} as const;

export type MoveName = keyof typeof TABLE;

/** What the player's monster can do. `battle` and `arena` have only the first. */
export const MOVES: Readonly<Record<MoveName, MoveRules>> = TABLE;

export function isMoveName(type: string): type is MoveName {
  return Object.hasOwn(MOVES, type);
}

/** In the order of the menu. */
export function movesOf(role: FightRole): MoveName[] {
  return (Object.keys(MOVES) as MoveName[]).filter((move) => (MOVES[move].role ?? role) === role);
}
