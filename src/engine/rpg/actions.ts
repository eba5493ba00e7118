import { planAccount, planLogin, planLogout, planStarter } from './accounts.js';
import { planArena } from './arena.js';
import { planBattle, planSend } from './battle.js';
import { planMission } from './campaign.js';
import { type Command, commandRefusal, roleRefusal } from './commands.js';
import { isJoined } from './fight.js';
import { planUpgrade } from './laboratory.js';
import { planAttack, planFlight, planPotion, planSwitch, planThrow } from './moves.js';
import { planListing, planPurchase, planRelisting, planUnlisting } from './shop.js';
import { planSpecies } from './species.js';
import { type Game, type GameEvent, type Plan, type Refusal, refuse } from './state.js';
import type { Goods, Monster, Password, Potion, Species, Stats, User } from './world.js';

type GuestAction =
  | { type: 'register'; name: string; password: string; starter: Species }
  | { type: 'create-admin'; name: string; password: string }
  | { type: 'login'; name: string; attempt: Password };

type AgentAction =
  | { type: 'take-starter'; species: Species }
  | { type: 'battle' }
  | { type: 'arena'; monster: Monster }
  | { type: 'mission'; chapter: number; team: readonly Monster[] }
  | { type: 'upgrade'; monster: Monster }
  | { type: 'buy'; goods: Goods; quantity: number };

type AdminAction =
  | { type: 'list'; goods: Goods; stock: number; price: number }
  | { type: 'relist'; goods: Goods; stock?: number; price?: number }
  | { type: 'unlist'; goods: Goods }
  | { type: 'add-species'; name: string; stats: Stats };

export type Move =
  | { type: 'send'; monster: Monster }
  | { type: 'attack' }
  | { type: 'potion'; potion: Potion }
  | { type: 'throw' }
  | { type: 'switch'; slot: number }
  | { type: 'flee' };

export type Action = GuestAction | AgentAction | AdminAction | Move | { type: 'logout' };

export type Outcome = { ok: true; events: GameEvent[] } | ({ ok: false } & Refusal);

/** The command under which each action falls. Moves belong to the fight. */
const COMMAND_OF: Record<Exclude<Action, Move>['type'], Command> = {
  register: 'register',
  'create-admin': 'admin',
  login: 'login',
  logout: 'logout',
  'take-starter': 'inventory',
  battle: 'battle',
  arena: 'arena',
  mission: 'mission',
  upgrade: 'laboratory',
  buy: 'shop',
  list: 'shop',
  relist: 'shop',
  unlist: 'shop',
  'add-species': 'monster',
};

function isMove(action: Action): action is Move {
  return !(action.type in COMMAND_OF);
}

function planMove(game: Game, move: Move): Plan {
  const { user, fight } = game;
  if (!user || !fight) return refuse('invalid', 'There is no fight.');
  if (move.type === 'flee') return planFlight(game, fight);
  if (move.type === 'send') return planSend(fight, move.monster);
  if (!isJoined(fight)) return refuse('invalid', 'Choose a monster first.');
  if (move.type === 'switch') return planSwitch(game, user, fight, move.slot);
  if (fight.player.hp === 0) return refuse('invalid', 'Send in another monster first.');
  if (move.type === 'potion') return planPotion(game, user, fight, move.potion);
  return move.type === 'attack' ? planAttack(game, user, fight) : planThrow(game, user, fight);
}

function planCommand(game: Game, action: Exclude<Action, Move>): Plan {
  const { world } = game;
  // The role was checked, so every action that needs a user has one.
  const user = game.user as User;
  const notAdmin = roleRefusal(game, 'Managing the shop', ['admin']);
  switch (action.type) {
    case 'register':
      return planAccount(game, 'agent', action.name, action.password, action.starter);
    case 'create-admin':
      return planAccount(game, 'admin', action.name, action.password);
    case 'login':
      return planLogin(game, action.name, action.attempt);
    case 'logout':
      return planLogout(game, user);
    case 'take-starter':
      return planStarter(game, user, action.species);
    case 'battle':
      return planBattle(game, user);
    case 'arena':
      return planArena(game, action.monster);
    case 'mission':
      return planMission(game, user, action.chapter, action.team);
    case 'upgrade':
      return planUpgrade(user, action.monster);
    case 'buy':
      return roleRefusal(game, 'Buying', ['agent']) ?? planPurchase(world, user, action.goods, action.quantity);
    case 'list':
      return notAdmin ?? planListing(world, action.goods, action.stock, action.price);
    case 'relist':
      return notAdmin ?? planRelisting(world, action.goods, action);
    case 'unlist':
      return notAdmin ?? planUnlisting(world, action.goods);
    case 'add-species':
      return planSpecies(world, action.name, action.stats);
  }
}

function plan(game: Game, action: Action): Plan {
  const forbidden = isMove(action) ? undefined : commandRefusal(game, COMMAND_OF[action.type]);
  if (forbidden) return forbidden;
  if ('monster' in action && !game.user?.monsters.includes(action.monster)) {
    return refuse('unknown', 'That monster is not yours.');
  }
  return isMove(action) ? planMove(game, action) : planCommand(game, action);
}

const SAVED_EVENTS: ReadonlySet<GameEvent['type']> = new Set([
  'registered',
  'adopted',
  'levelled',
  'bought',
  'listed',
  'relisted',
  'unlisted',
  'species-added',
  'thrown',
  'paid',
] as const);

function changesWorld(event: GameEvent): boolean {
  return SAVED_EVENTS.has(event.type) || (event.type === 'drank' && event.side === 'player');
}

/** Why an action would be refused, without taking it. */
export function refusalOf(game: Game, action: Action): Refusal | undefined {
  const planned = plan(game, action);
  return typeof planned === 'function' ? undefined : planned;
}

export function act(game: Game, action: Action): Outcome {
  const planned = plan(game, action);
  if (typeof planned !== 'function') return { ok: false, ...planned };
  const events = planned();
  if (events.some(changesWorld)) game.revision++;
  return { ok: true, events };
}
