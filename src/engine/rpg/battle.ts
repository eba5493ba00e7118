import type { Random } from '../random.js';
import { enter, newFight, randomEnemy } from './fight/fight.js';
import { type Fighter, newFighter } from './fight/fighter.js';
import { type ActionPlan, type Fight, type Game, refuse } from './state.js';
import { MAX_LEVEL } from './stats.js';
import type { Monster, User, World } from './world.js';

export const BATTLE_REWARD = { least: 5, most: 30 } as const;

export function wildEnemy(world: World, random: Random): Fighter {
  return randomEnemy(world, random, random.between(1, MAX_LEVEL));
}

export function planBattle(game: Game, user: User): ActionPlan {
  if (user.monsters.length === 0) return refuse('unknown', 'You have no monster to fight with.');
  return () => {
    const enemy = wildEnemy(game.world, game.random);
    game.fight = newFight('battle', enemy, user.items);
    return [enter(game.fight, 'enemy', enemy)];
  };
}

export function planSend(fight: Fight, monster: Monster): ActionPlan {
  if (fight.player) return refuse('busy', 'Your monster is fighting already.');
  return () => [enter(fight, 'player', newFighter(monster))];
}
