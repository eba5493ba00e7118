import { ladderRefusal } from './mission/ladder.js';
import { type Game, type Refusal, refuse } from './state.js';
import type { Role } from './world.js';

/** In the order of the menus. */
export const COMMANDS = [
  'register',
  'login',
  'admin',
  'mission',
  'forest',
  'ladder',
  'battle',
  'arena',
  'inventory',
  'laboratory',
  'shop',
  'guide',
  'monster',
  'save',
  'load',
  'help',
  'logout',
  'exit',
] as const;
export type RpgCommand = (typeof COMMANDS)[number];

export type UserKind = Role | 'guest';

const ANYONE: readonly UserKind[] = ['guest', 'agent', 'admin'];

const ALLOWED: Record<RpgCommand, readonly UserKind[]> = {
  register: ['guest'],
  login: ['guest'],
  admin: ['guest'],
  mission: ['agent'],
  forest: ['agent'],
  ladder: ['agent'],
  battle: ['agent'],
  arena: ['agent'],
  inventory: ['agent'],
  laboratory: ['agent'],
  shop: ['agent', 'admin'],
  guide: ['agent'],
  monster: ['admin'],
  save: ANYONE,
  load: ANYONE,
  help: ANYONE,
  logout: ['agent', 'admin'],
  exit: ANYONE,
};

const NEED_SPECIES: readonly RpgCommand[] = ['register', 'mission', 'forest', 'ladder'];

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
  if (game.fight && command !== 'help' && command !== 'exit') {
    return refuse('busy', 'During a fight only HELP and EXIT work.');
  }
  if (command === 'admin' && game.world.users.some((user) => user.role === 'admin')) {
    return refuse('taken', 'This world has an admin already.');
  }
  if (NEED_SPECIES.includes(command) && game.world.species.length === 0) {
    return refuse('unknown', 'This world has no species yet. An admin must add one.');
  }
  const wrongRole = roleRefusal(game, command.toUpperCase(), ALLOWED[command]);
  return wrongRole ?? (command === 'ladder' && game.user ? ladderRefusal(game.user) : undefined);
}

/** The commands of the current role, fight or no fight. */
export function commandsOf(game: Game): RpgCommand[] {
  return COMMANDS.filter((command) => !commandRefusal({ ...game, fight: undefined }, command));
}
