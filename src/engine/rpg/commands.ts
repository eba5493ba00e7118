import { secondAdminRefusal } from './accounts.js';
import { expeditionRefusal } from './expedition/run.js';
import type { Game, Refusal } from './state.js';
import { refuse } from './state.js';
import type { Role } from './world.js';

export type UserKind = Role | 'guest';

interface CommandRules {
  readonly for: readonly UserKind[];
  readonly needsSpecies?: boolean;
  readonly worksInFight?: boolean;
  /** Why somebody of the right role may not use it now. */
  refusal?(game: Game): Refusal | undefined;
}

const TABLE = {
  register: { for: ['guest'], needsSpecies: true },
  login: { for: ['guest'] },
  admin: { for: ['guest'], refusal: (game: Game): Refusal | undefined => secondAdminRefusal(game.world) },
  mission: { for: ['agent'], needsSpecies: true },
  forest: { for: ['agent'], needsSpecies: true },
  expedition: {
    for: ['agent'],
    needsSpecies: true,
    refusal: (game: Game): Refusal | undefined => game.user && expeditionRefusal(game.user),
  },
  battle: { for: ['agent'] },
  arena: { for: ['agent'] },
  inventory: { for: ['agent'] },
  laboratory: { for: ['agent'] },
  shop: { for: ['agent', 'admin'] },
  guide: { for: ['agent'] },
  monster: { for: ['admin'] },
  save: { for: ['guest', 'agent', 'admin'] },
  load: { for: ['guest', 'agent', 'admin'] },
  help: { for: ['guest', 'agent', 'admin'], worksInFight: true },
  logout: { for: ['agent', 'admin'] },
  exit: { for: ['guest', 'agent', 'admin'], worksInFight: true },
} as const;

export type RpgCommand = keyof typeof TABLE;

/** In the order of the menus. */
export const COMMANDS = Object.keys(TABLE) as readonly RpgCommand[];

export function userKindOf(game: Game): UserKind {
  return game.user?.role ?? 'guest';
}

/** `subject` names what was tried, as the subject of a sentence. */
export function roleRefusal(game: Game, subject: string, allowed: readonly UserKind[]): Refusal | undefined {
  const kind = userKindOf(game);
  if (allowed.includes(kind)) return undefined;
  const whom = allowed.map((role) => `${role}s`).join(' and ');
  if (kind === 'guest') return refuse('role', `${subject} is for ${whom}. Log in first.`);
  if (allowed.includes('guest')) return refuse('role', `${subject} is for ${whom}. Log out first.`);
  return refuse('role', `${subject} is for ${whom}, and you are an ${kind}.`);
}

export function commandRefusal(game: Game, command: RpgCommand): Refusal | undefined {
  const rules: CommandRules = TABLE[command];
  if (game.fight && !rules.worksInFight) return refuse('busy', 'During a fight only HELP and EXIT work.');
  if (rules.needsSpecies && game.world.species.length === 0) {
    return refuse('unknown', 'This world has no species yet. An admin must add one.');
  }
  return roleRefusal(game, command.toUpperCase(), rules.for) ?? rules.refusal?.(game);
}

/** The commands of the current role, fight or no fight. */
export function commandsOf(game: Game): RpgCommand[] {
  return COMMANDS.filter((command) => !commandRefusal({ ...game, fight: undefined }, command));
}
