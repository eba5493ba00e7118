import { enter, newFight, randomEnemy } from './fight/fight.js';
import { newFighter } from './fight/fighter.js';
import type { ActionPlan, Game, Joined, RpgEvent } from './state.js';
import type { Monster, User } from './world.js';

/** Stage N is fought against level N. */
export const STAGE_REWARDS: readonly number[] = [30, 50, 100, 160, 250];

/** Playing out spares the keys of a long stage. From the first turn, it would pay 590 OC for doing nothing. */
export const TURNS_BEFORE_PLAY_OUT = 5;

/** HP and potions are reset. */
export function nextStage({ world, random }: Game, fight: Joined): RpgEvent[] {
  const enemy = randomEnemy(world, random, fight.tally.stagesWon + 1);
  fight.turn = 0;
  return [enter(fight, 'player', newFighter(fight.player)), enter(fight, 'enemy', enemy)];
}

export function planArena(game: Game, user: User, monster: Monster): ActionPlan {
  return () => {
    const fight = newFight('arena', randomEnemy(game.world, game.random, 1), user.items);
    game.fight = fight;
    return [enter(fight, 'player', newFighter(monster)), enter(fight, 'enemy', fight.enemy)];
  };
}
