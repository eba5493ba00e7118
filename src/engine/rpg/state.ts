import type { Random } from '../random.js';
import type { Fighter } from './fighter.js';
import type { Goods, Listing, Monster, Potion, Species, User, World } from './world.js';

export type Side = 'player' | 'enemy';
export type Ending = 'won' | 'lost' | 'fled' | 'caught';

export interface Tally {
  reward: number;
  stagesWon: number;
  dealt: number;
  taken: number;
}

export interface Mission {
  /** Counted from 0. */
  readonly chapter: number;
  readonly teams: Record<Side, readonly Fighter[]>;
  /** What each of the enemy's monsters carries. */
  readonly enemyPotions: readonly Potion[];
}

export interface Fight {
  readonly kind: 'battle' | 'arena' | 'mission';
  readonly mission: Mission | undefined;
  /** Nobody, while the player looks at the enemy and chooses. */
  player: Fighter | undefined;
  enemy: Fighter;
  readonly tally: Tally;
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
export type GameEvent =
  | { type: 'registered' | 'logged-in' | 'logged-out'; user: User }
  | { type: 'adopted' | 'levelled'; monster: Monster }
  | { type: 'bought'; goods: Goods; quantity: number; cost: number }
  | { type: 'listed' | 'relisted' | 'unlisted'; listing: Listing }
  | { type: 'species-added'; species: Species }
  | { type: 'entered'; side: Side; fighter: Fighter }
  | { type: 'hit'; side: Side; fighter: Fighter; damage: number }
  | { type: 'drank'; side: Side; fighter: Fighter; potion: Potion }
  | { type: 'thrown'; caught: boolean }
  | { type: 'stage-won'; stage: number }
  | { type: 'paid'; oc: number }
  | { type: 'ended'; ending: Ending; tally: Tally };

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
export type Plan = Refusal | (() => GameEvent[]);

export function refuse(code: RefusalCode, reason: string): Refusal {
  return { code, reason };
}

export function newGame(world: World, random: Random): Game {
  return { world, random, user: undefined, fight: undefined, revision: 0 };
}
