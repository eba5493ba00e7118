import type { Random } from '../random.js';
import { damageOf, drink, type Fighter, HIGHEST_ROLL, LOWEST_ROLL, newFighter } from './fighter.js';
import type { Fight, GameEvent, Side } from './state.js';
import type { Potion, World } from './world.js';

/** A fight that the player's monster has joined. */
export type Joined = Fight & { player: Fighter };

export function isJoined(fight: Fight): fight is Joined {
  return fight.player !== undefined;
}

export function newFight(kind: Fight['kind'], enemy: Fighter): Fight {
  return { kind, mission: undefined, player: undefined, enemy, tally: { reward: 0, stagesWon: 0, dealt: 0, taken: 0 } };
}

export function randomEnemy(world: World, random: Random, level: number): Fighter {
  return newFighter({ species: random.pick(world.species), level });
}

/** The monster in the fight if it stands, or else the first of its team that does. */
export function nextStanding(fight: Joined, side: Side): Fighter | undefined {
  return fight[side].hp > 0 ? fight[side] : fight.mission?.teams[side].find(({ hp }) => hp > 0);
}

export function enter(fight: Fight, side: Side, fighter: Fighter): GameEvent {
  fight[side] = fighter;
  return { type: 'entered', side, fighter: { ...fighter } };
}

export function givePotion(fight: Joined, side: Side, potion: Potion): GameEvent {
  drink(fight[side], potion);
  return { type: 'drank', side, potion, fighter: { ...fight[side] } };
}

/** One attack on the monster of `side`. */
export function hit(fight: Joined, side: Side, random: Random): GameEvent {
  const target = fight[side];
  const attacker = side === 'enemy' ? fight.player : fight.enemy;
  const damage = damageOf(attacker, target, random.between(LOWEST_ROLL, HIGHEST_ROLL));
  target.hp = Math.max(0, target.hp - damage);
  fight.tally[side === 'enemy' ? 'dealt' : 'taken'] += damage;
  return { type: 'hit', side, damage, fighter: { ...target } };
}
