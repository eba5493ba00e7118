import type { Random } from '../random.js';
import { enter, givePotion, hit, type Joined, nextStanding } from './fight.js';
import { damageOf, damageRange, type Fighter, healingOf, whyUseless } from './fighter.js';
import type { GameEvent } from './state.js';
import type { Potion } from './world.js';

const AVERAGE_ROLL = 100;

function carries({ mission, enemy }: Joined, potion: Potion): boolean {
  return mission?.enemyPotions.includes(potion) === true && !enemy.drunk.includes(potion);
}

/** The HP at or below which the enemy thinks of healing; 0 when it cannot. */
export function healingThreshold(fight: Joined): number {
  return carries(fight, 'healing') ? Math.floor(fight.enemy.stats.hp / 2) : 0;
}

/** Healing gives up an attack: it must win back more than the next hit takes, and not pass up a sure knockout. */
function isWorthHealing(enemy: Fighter, player: Fighter): boolean {
  return healingOf(enemy) > damageOf(player, enemy, AVERAGE_ROLL) && damageRange(enemy, player)[0] < player.hp;
}

/** The enemy's side must have a monster standing. Like the player, it replaces a fallen one without losing the turn. */
export function enemyTurn(fight: Joined, random: Random): GameEvent[] {
  const events: GameEvent[] = [];
  if (fight.enemy.hp === 0) events.push(enter(fight, 'enemy', nextStanding(fight, 'enemy') as Fighter));
  for (const boost of fight.mission?.enemyPotions ?? []) {
    if (boost !== 'healing' && !whyUseless(fight.enemy, boost)) events.push(givePotion(fight, 'enemy', boost));
  }
  const heals = fight.enemy.hp <= healingThreshold(fight) && isWorthHealing(fight.enemy, fight.player);
  events.push(heals ? givePotion(fight, 'enemy', 'healing') : hit(fight, 'player', random));
  return events;
}
