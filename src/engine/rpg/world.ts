import type { CharmName } from './expedition/charms.js';
import type { FightRole } from './fight/roles.js';

export const POTIONS = ['strength', 'resilience', 'healing'] as const;
export type Potion = (typeof POTIONS)[number];

export const ITEMS = ['strength', 'resilience', 'healing', 'monster_ball'] as const;
export type Item = (typeof ITEMS)[number];

const ITEM_NAMES: Record<Item, string> = {
  strength: 'Strength potion',
  resilience: 'Resilience potion',
  healing: 'Healing potion',
  monster_ball: 'Monster ball',
};

export const ROLES = ['admin', 'agent'] as const;
export type Role = (typeof ROLES)[number];

/** The most that a save can hold of anything: OC, stock, a quantity, an id. */
export const MAX_AMOUNT: number = Number.MAX_SAFE_INTEGER;

export interface Stats {
  readonly atk: number;
  readonly def: number;
  readonly hp: number;
}

/** Its stats are those of level 1. */
export interface Species extends Stats {
  readonly id: number;
  readonly name: string;
}

export interface Monster {
  readonly species: Species;
  level: number;
}

/** Plain until the next save hashes it. */
export interface Password {
  readonly form: 'plain' | 'hash';
  readonly text: string;
}

/** The two ways through a chapter's second fight. */
export const WAYS = ['safe', 'bold'] as const;
export type Way = (typeof WAYS)[number];

export const TRAILS = ['ridge', 'quarry', 'marsh'] as const;
export type Trail = (typeof TRAILS)[number];

/** How far an agent is in the mission, beyond the chapters won. */
export interface MissionProgress {
  /** In the chapter that is not won yet. */
  fightsWon: number;
  /** The way taken in that chapter, once its second fight is won. */
  way: Way | undefined;
  /** How many of each trail's bounties are collected. */
  readonly bounties: Record<Trail, number>;
  /** The knockouts on trails that were paid since the last new win in the story. */
  trailWins: number;
  /** On the ladder, which saves may hold. Nothing changes them. */
  streak: number;
  bestStreak: number;
}

/** A monster on an expedition. A role stands for the robot of that role. */
export interface Recruit {
  readonly kind: Species | FightRole;
  readonly level: number;
  /** The HP that it has lost. It has fainted when that is all of them. */
  readonly damage: number;
}

/** What a run waits for. Before its first way, the team is drafted. */
export type RunState = 'way' | 'fight' | 'reward' | 'won' | 'lost';

/** An expedition. Everything that it offers follows from these. */
export interface Run {
  readonly seed: number;
  state: RunState;
  fightsWon: number;
  /** Played in the fights that were won. Fewer is better. */
  turns: number;
  team: readonly Recruit[];
  charms: readonly CharmName[];
}

export interface User {
  readonly id: number;
  readonly username: string;
  password: Password;
  readonly role: Role;
  oc: number;
  chaptersWon: number;
  readonly progress: MissionProgress;
  /** The best expeditions, and the one under way. */
  runs: Run[];
  readonly monsters: Monster[];
  readonly items: Record<Item, number>;
}

export type Goods = Species | Item;

export interface Listing<Kind extends Goods = Goods> {
  readonly goods: Kind;
  stock: number;
  price: number;
}

/** The ids and names that unplayable rows use, so that a newcomer never inherits one. */
export interface Reserved {
  userId: number;
  speciesId: number;
  readonly usernames: string[];
  readonly speciesNames: string[];
}

export interface World {
  readonly users: User[];
  readonly species: Species[];
  readonly monsterShop: Listing<Species>[];
  readonly itemShop: Listing<Item>[];
  readonly reserved: Reserved;
}

export function emptyWorld(): World {
  const reserved = { userId: 0, speciesId: 0, usernames: [], speciesNames: [] };
  return { users: [], species: [], monsterShop: [], itemShop: [], reserved };
}

export function newUser(account: Pick<User, 'id' | 'username' | 'password' | 'role'>): User {
  const { id, username, password, role } = account;
  const items = { strength: 0, resilience: 0, healing: 0, monster_ball: 0 };
  const progress = {
    fightsWon: 0,
    way: undefined,
    bounties: { ridge: 0, quarry: 0, marsh: 0 },
    trailWins: 0,
    streak: 0,
    bestStreak: 0,
  };
  return { id, username, password, role, oc: 0, chaptersWon: 0, progress, runs: [], monsters: [], items };
}

export function isItem(goods: Goods): goods is Item {
  return typeof goods === 'string';
}

export function nameOf(goods: Goods): string {
  return isItem(goods) ? ITEM_NAMES[goods] : goods.name;
}

export function owns(user: User, species: Species): boolean {
  return user.monsters.some((monster) => monster.species === species);
}

export function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

export function nextId(holders: readonly { id: number }[], reserved: number): number {
  return holders.reduce((highest, { id }) => Math.max(highest, id), reserved) + 1;
}
