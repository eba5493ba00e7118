import { enter } from '../fight/fight.js';
import { pay } from '../purse.js';
import type { ActionPlan, Fight, FightEnding, Game, RpgEvent } from '../state.js';
import { ITEMS, type Item, MAX_AMOUNT, POTIONS, type User, type World } from '../world.js';
import { advanceStory, isNext } from './chapters.js';
import { fightMaker, rewardOf, targetRefusal, teamSizeOf } from './encounters.js';
import type { Target } from './target.js';
import { type Member, teamRefusal } from './team.js';

const PROGRESSED: RpgEvent = { type: 'progressed' };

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
  if (target.kind === 'ladder') progress.bestStreak = Math.max(progress.bestStreak, ++progress.streak);
}

/** What the end of a mission fight does to the agent. A loss or a flight costs no potions, only a ladder streak. */
export function settleMission(world: World, user: User, fight: Fight, ending: FightEnding): RpgEvent[] {
  const target = fight.mission?.target;
  if (!target) return [];
  if (ending === 'lost' || ending === 'fled') {
    if (target.kind !== 'ladder' || user.progress.streak === 0) return [];
    user.progress.streak = 0;
    return [PROGRESSED];
  }
  const spent = spendPotions(user, fight);
  if (ending === 'caught' || (target.kind === 'story' && !isNext(user, target))) return spent;
  const { pays, gives } = rewardOf(world, user, target);
  fight.tally.reward = pays;
  recordWin(user, target);
  const gifts = ITEMS.flatMap((item) => (gives[item] ? [give(user, item, gives[item])] : []));
  return [PROGRESSED, pay(user, pays), ...gifts];
}
