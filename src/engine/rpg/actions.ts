import { planAccount, planLogin, planLogout, planStarter } from './accounts.js';
import { planArena } from './arena.js';
import { planBattle, planSend } from './battle.js';
import type { RpgCommand } from './commands.js';
import { commandRefusal, roleRefusal } from './commands.js';
import type { RunChoice } from './expedition/choices.js';
import { planRunChoice } from './expedition/choices.js';
import { isJoined } from './fight/fight.js';
import { planFlight, planPlayOut, planPractice, planTurn } from './fight-actions.js';
import { planUpgrade } from './laboratory.js';
import { planMission } from './mission/campaign.js';
import type { Target } from './mission/target.js';
import type { Member } from './mission/team.js';
import { planListing, planPurchase, planRelisting, planUnlisting } from './shop.js';
import { planSpecies } from './species.js';
import type { ActionPlan, Game, Joined, Refusal, RpgEvent, TurnMove } from './state.js';
import { refuse } from './state.js';
import type { Goods, Monster, Password, Species, Stats, User } from './world.js';

type GuestAction =
  | { type: 'register'; name: string; password: string; starter: Species }
  | { type: 'create-admin'; name: string; password: string }
  | { type: 'login'; name: string; attempt: Password };

type AgentAction =
  | { type: 'take-starter'; species: Species }
  | { type: 'battle' }
  | { type: 'arena'; monster: Monster }
  | { type: 'mission'; target: Target; team: readonly Member[] }
  | { type: 'practice'; before: Joined }
  | { type: 'expedition'; choice: RunChoice }
  | { type: 'upgrade'; monster: Monster }
  | { type: 'buy'; goods: Goods; quantity: number };

type AdminAction =
  | { type: 'list'; goods: Goods; stock: number; price: number }
  | { type: 'relist'; goods: Goods; stock?: number; price?: number }
  | { type: 'unlist'; goods: Goods }
  | { type: 'add-species'; name: string; stats: Stats };

export type FightAction = TurnMove | { type: 'send'; monster: Monster } | { type: 'play-out' } | { type: 'flee' };

export type Action = GuestAction | AgentAction | AdminAction | FightAction | { type: 'logout' };

export type ActionOutcome = { ok: true; events: RpgEvent[] } | ({ ok: false } & Refusal);

/** The command under which each action falls. The others belong to the fight. */
const COMMAND_OF: Record<Exclude<Action, FightAction>['type'], RpgCommand> = {
  register: 'register',
  'create-admin': 'admin',
  login: 'login',
  logout: 'logout',
  'take-starter': 'inventory',
  battle: 'battle',
  arena: 'arena',
  mission: 'mission',
  practice: 'mission',
  expedition: 'expedition',
  upgrade: 'laboratory',
  buy: 'shop',
  list: 'shop',
  relist: 'shop',
  unlist: 'shop',
  'add-species': 'monster',
};

function isFightAction(action: Action): action is FightAction {
  return !(action.type in COMMAND_OF);
}

function planFightAction(game: Game, move: FightAction): ActionPlan {
  const { user, fight } = game;
  if (!user || !fight) return refuse('invalid', 'There is no fight.');
  if (move.type === 'flee') return planFlight(game, user, fight);
  if (move.type === 'send') return planSend(fight, move.monster);
  if (!isJoined(fight)) return refuse('invalid', 'Choose a monster first.');
  return move.type === 'play-out' ? planPlayOut(game, user, fight) : planTurn(game, user, fight, move);
}

function planCommand(game: Game, action: Exclude<Action, FightAction>): ActionPlan {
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
      return planArena(game, user, action.monster);
    case 'mission':
      return planMission(game, user, action.target, action.team);
    case 'practice':
      return planPractice(game, action.before);
    case 'expedition':
      return planRunChoice(game, user, action.choice);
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

function plan(game: Game, action: Action): ActionPlan {
  const forbidden = isFightAction(action) ? undefined : commandRefusal(game, COMMAND_OF[action.type]);
  if (forbidden) return forbidden;
  if ('monster' in action && !game.user?.monsters.includes(action.monster)) {
    return refuse('unknown', 'That monster is not yours.');
  }
  return isFightAction(action) ? planFightAction(game, action) : planCommand(game, action);
}

const SAVED_EVENTS: ReadonlySet<RpgEvent['type']> = new Set([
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
  'given',
  'progressed',
] as const);

/** Why an action would be refused, without taking it. */
export function refusalOf(game: Game, action: Action): Refusal | undefined {
  const planned = plan(game, action);
  return typeof planned === 'function' ? undefined : planned;
}

export function act(game: Game, action: Action): ActionOutcome {
  const planned = plan(game, action);
  if (typeof planned !== 'function') return { ok: false, ...planned };
  const spendsPotion = action.type === 'potion' && !game.fight?.mission;
  const events = planned();
  if (spendsPotion || events.some(({ type }) => SAVED_EVENTS.has(type))) game.revision++;
  return { ok: true, events };
}
