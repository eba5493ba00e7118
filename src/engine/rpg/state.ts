import type { Random } from '../random.js';
import type { Fighter } from './fight/fighter.js';
import type { Intent } from './fight/habits.js';
import type { MoveName } from './fight/moves.js';
import type { Edge } from './fight/roles.js';
import type { FightRules } from './fight/rules.js';
import type { Target } from './mission/target.js';
import type { Goods, Item, Listing, Monster, Potion, Species, User, Way, World } from './world.js';

export type Side = 'player' | 'enemy';
export type FightEnding = 'won' | 'lost' | 'fled' | 'caught';

export interface Tally {
  reward: number;
  stagesWon: number;
  dealt: number;
  taken: number;
}

/** What a fight of teams has, and `battle` and `arena` do not. */
export interface Mission {
  readonly target: Target | { readonly kind: 'expedition'; readonly way: Way | 'boss' } | { readonly kind: 'practice' };
  readonly teams: Record<Side, readonly Fighter[]>;
}

export type TurnMove =
  { type: MoveName } | { type: 'potion'; potion: Potion } | { type: 'throw' } | { type: 'switch'; slot: number };

/** A move that the player made, and a copy of the fight as it stood then. */
export interface Decision {
  readonly before: Joined;
  readonly move: TurnMove;
}

export interface Fight {
  readonly kind: 'battle' | 'arena' | 'mission';
  readonly mission: Mission | undefined;
  /** Nobody, while the player looks at the enemy and chooses. */
  player: Fighter | undefined;
  enemy: Fighter;
  /** What the enemy does after the player's move. */
  intent: Intent;
  /** For one turn after its heavy blow was guarded. */
  isEnemyOffBalance: boolean;
  /** The potions left. The mission works on a copy, so that only a win costs any. */
  readonly potions: Record<Potion, number>;
  readonly tally: Tally;
  readonly rules: FightRules;
  /** The turns played. The arena counts each stage's. */
  turn: number;
  /** The player's moves in a fight of teams. Copies have none. */
  decisions?: Decision[];
  /** An expedition's fight has dice of its own, so that its seed decides every roll. */
  dice?: Random;
}

/** A fight that the player's monster has joined. */
export type Joined = Fight & { player: Fighter };

/** Why a blow did more or less damage than usual. */
export interface BlowDetails {
  readonly move: MoveName | Intent | 'thorns';
  readonly edge: Edge;
  readonly isOffBalance: boolean;
}

export interface Game {
  readonly world: World;
  readonly random: Random;
  /** Nobody, for a guest. */
  user: User | undefined;
  fight: Fight | undefined;
  /** Grows whenever something that a save holds has changed. */
  revision: number;
}

/** Fighters in events are copies, as they stood just after the event. */
export type RpgEvent =
  | { type: 'registered' | 'logged-in' | 'logged-out'; user: User }
  | { type: 'adopted' | 'levelled'; monster: Monster }
  | { type: 'bought'; goods: Goods; quantity: number; cost: number }
  | { type: 'listed' | 'relisted' | 'unlisted'; listing: Listing }
  | { type: 'species-added'; species: Species }
  | { type: 'entered'; side: Side; fighter: Fighter }
  | { type: 'hit'; side: Side; fighter: Fighter; damage: number; blow: BlowDetails }
  | { type: 'guarded' | 'wound-up' | 'healed' | 'lost-balance'; side: Side; fighter: Fighter }
  | { type: 'interrupted'; intent: Intent }
  | { type: 'given'; item: Item; quantity: number }
  | { type: 'progressed' }
  | { type: 'drank'; side: Side; fighter: Fighter; potion: Potion }
  | { type: 'thrown'; caught: boolean }
  | { type: 'stage-won'; stage: number }
  | { type: 'paid'; oc: number }
  | { type: 'ended'; ending: FightEnding; tally: Tally };

export const PROGRESSED: RpgEvent = { type: 'progressed' };

export type RefusalCode =
  | 'role'
  | 'busy'
  | 'invalid'
  | 'taken'
  | 'unknown'
  | 'password'
  | 'owned'
  | 'stock'
  | 'funds'
  | 'useless'
  | 'locked'
  | 'limit';

export interface Refusal {
  readonly code: RefusalCode;
  readonly reason: string;
}

/** A rule only looks, and answers with a refusal or with the change to make. So a refused action changes nothing. */
export type ActionPlan = Refusal | (() => RpgEvent[]);

export function refuse(code: RefusalCode, reason: string): Refusal {
  return { code, reason };
}

export function newGame(world: World, random: Random): Game {
  return { world, random, user: undefined, fight: undefined, revision: 0 };
}
