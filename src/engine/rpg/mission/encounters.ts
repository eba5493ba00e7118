import type { Random } from '../../random.js';
import { newFight } from '../fight/fight.js';
import type { Fighter } from '../fight/fighter.js';
import { copyFighter } from '../fight/fighter.js';
import type { Joined, Refusal } from '../state.js';
import type { User, World } from '../world.js';
import { TRAILS } from '../world.js';
import { CHAPTERS, isNext, placeOf, SABOTAGED_HP_PERCENT, storyRefusal } from './chapters.js';
import {
  bountyEncounter,
  bountyRefusal,
  paidKnockoutsLeft,
  residentsOf,
  trailEncounter,
  wildFighter,
} from './forest.js';
import type { Encounter } from './opponents.js';
import { opponentsOf } from './opponents.js';
import type { Target } from './target.js';
import type { Member } from './team.js';
import { fighterOf, TEAM_SIZE } from './team.js';

export type Reward = Required<Pick<Encounter, 'pays' | 'gives'>>;

function encounterOf(user: User, target: Target): Encounter {
  if (target.kind === 'story') return CHAPTERS[target.chapter][target.part];
  return target.kind === 'trail' ? trailEncounter(user) : bountyEncounter(user, target.trail);
}

export function targetRefusal(user: User, target: Target): Refusal | undefined {
  if (target.kind === 'story') return storyRefusal(user, target);
  return target.kind === 'bounty' ? bountyRefusal(user, target.trail) : undefined;
}

export function teamSizeOf(user: User, target: Target): number {
  return encounterOf(user, target).teamSize ?? TEAM_SIZE;
}

/** A story fight pays once. A world of one or two species pays less, since there are fewer monsters to train. */
export function rewardOf(world: World, user: User, target: Target): Reward {
  if (target.kind === 'story' ? !isNext(user, target) : target.kind === 'trail' && paidKnockoutsLeft(user) === 0)
    return { pays: 0, gives: {} };
  const { pays, gives = {} } = encounterOf(user, target);
  return { pays: Math.round((pays * Math.min(TEAM_SIZE, world.species.length)) / TEAM_SIZE), gives };
}

function varietyOf({ progress }: User, target: Target): number {
  if (target.kind === 'story') return target.chapter + placeOf(target) + Number(target.part === 'bold');
  return progress.bounties[target.trail] + TRAILS.indexOf(target.trail);
}

/** The opponents in order of entry. For a trail: all who live there, of whom one is met. */
export function enemiesOf(world: World, user: User, target: Target): Fighter[] {
  if (target.kind === 'trail')
    return residentsOf(world, user, target.trail).map((one) => wildFighter(world, user, one));
  const enemies = opponentsOf(world, user, encounterOf(user, target), varietyOf(user, target));
  if (target.kind === 'story' && target.part === 'boss' && isNext(user, target) && user.progress.way === 'bold') {
    const last = enemies[enemies.length - 1];
    last.hp = Math.ceil((last.hp * SABOTAGED_HP_PERCENT) / 100);
  }
  return enemies;
}

/** Makes the fight, as often as asked. Each has its own copy of the agent's potions. */
export function fightMaker(
  world: World,
  user: User,
  target: Target,
  team: readonly Member[],
): (random: Random) => Joined {
  const members = team.map((member) => fighterOf(world, user, member));
  const enemies = enemiesOf(world, user, target);
  const { strength, resilience, healing } = user.items;
  return (random) => {
    const met = target.kind === 'trail' ? [random.pick(enemies)] : enemies;
    const teams = { player: members.map(copyFighter), enemy: met.map(copyFighter) };
    return newFight('mission', teams.enemy[0], { strength, resilience, healing }, { target, teams }) as Joined;
  };
}
