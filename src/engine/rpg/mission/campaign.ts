import { enter } from '../fight/fight.js';
import { pay } from '../purse.js';
import type { ActionPlan, Fight, FightEnding, Game, RpgEvent } from '../state.js';
import { PROGRESSED } from '../state.js';
import type { Item, User, World } from '../world.js';
import { ITEMS, MAX_AMOUNT, POTIONS } from '../world.js';
import { advanceStory } from './chapters.js';
import { fightMaker, rewardOf, targetRefusal, teamSizeOf } from './encounters.js';
import type { Target } from './target.js';
import type { Member } from './team.js';
import { teamRefusal } from './team.js';

function give(user: User, item: Item, quantity: number): RpgEvent {
  user.items[item] = Math.min(MAX_AMOUNT, user.items[item] + quantity);
  return { type: 'given', item, quantity };
}

export function planMission(game: Game, user: User, target: Target, team: readonly Member[]): ActionPlan {
  return (
    targetRefusal(user, target) ??
    teamRefusal(game.world, user, team, teamSizeOf(user, target)) ??
    (() => {
      const fight = fightMaker(game.world, user, target, team)(game.random);
      game.fight = fight;
      // Most worlds sell no balls, and nobody may be left without a way to build a team.
      const spare = target.kind === 'trail' && user.items.monster_ball === 0 ? [give(user, 'monster_ball', 1)] : [];
      return [...spare, enter(fight, 'enemy', fight.enemy), enter(fight, 'player', fight.player)];
    })
  );
}

function spendPotions(user: User, fight: Fight): RpgEvent[] {
  const drunk = POTIONS.filter((potion) => fight.potions[potion] < user.items[potion]);
  for (const potion of drunk) user.items[potion] = fight.potions[potion];
  return drunk.length > 0 ? [PROGRESSED] : [];
}

function recordWin(user: User, target: Target): void {
  const { progress } = user;
  if (target.kind === 'story') advanceStory(user, target);
  if (target.kind === 'bounty') progress.bounties[target.trail]++;
  if (target.kind === 'trail') progress.trailWins++;
}

/** What the end of a mission fight does to the agent. A loss or a flight costs no potions. */
export function settleMission(world: World, user: User, fight: Fight, ending: FightEnding): RpgEvent[] {
  const target = fight.mission?.target;
  if (!target || !('trail' in target || 'chapter' in target) || ending === 'lost' || ending === 'fled') return [];
  const spent = spendPotions(user, fight);
  const { pays, gives } = rewardOf(world, user, target);
  if (ending === 'caught' || pays === 0) return spent;
  fight.tally.reward = pays;
  recordWin(user, target);
  const gifts = ITEMS.flatMap((item) => (gives[item] ? [give(user, item, gives[item])] : []));
  return [PROGRESSED, pay(user, pays), ...gifts];
}
