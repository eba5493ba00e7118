import { type Fighter, newFighter } from '../fight/fighter.js';
import type { FightRole } from '../fight/roles.js';
import { type Refusal, refuse } from '../state.js';
import { MAX_LEVEL } from '../stats.js';
import { owns, type Species, type Trail, type User, type World } from '../world.js';
import { censusOf, missionStatsOf, roleOf } from './census.js';
import type { Encounter } from './opponents.js';

const TRAIL_ROLES: Record<Trail, FightRole> = { ridge: 'striker', quarry: 'wall', marsh: 'giant' };

/** By chapters won: the level of a trail's monsters, their rank in their role from 0 to 1, and what a win pays. */
const DEPTHS = [
  { level: 1, rank: 0.75, pays: 90 },
  { level: 1, rank: 1, pays: 135 },
  { level: 2, rank: 1, pays: 180 },
  { level: 2, rank: 1, pays: 225 },
  { level: 2, rank: 1, pays: 270 },
  { level: 4, rank: 1, pays: 270 },
];
const RESIDENTS = 3;
/** Between two wins in the story. A wild monster is easy to beat, so repeating that must not be the best way to earn. */
const PAID_KNOCKOUTS = 8;

/** A trail's bounties open one a chapter. They pit the trail's role against the agent under some rule. */
// biome-ignore format: a table
const BOUNTIES: Record<Trail, readonly Encounter[]> = {
  ridge: [
    { level: 1, might: 1.4, pays: 150, opponents: [['striker', 'boxer', 1.5]] },
    { level: 2, might: 1.1, pays: 195, teamSize: 1, opponents: [['striker', 'scrapper', 1.2]] },
    { level: 3, might: 2.1, pays: 240, opponents: [['striker', 'brawler', 0.7], ['striker', 'boxer', 0.7], ['giant', 'scrapper', 0.7]] },
    { level: 4, might: 1.8, pays: 285, teamSize: 1, opponents: [['striker', 'berserker', 1.3]] },
    { level: 5, might: 2.3, pays: 330, teamSize: 2, opponents: [['striker', 'trickster', 0.8], ['wall', 'berserker', 0.8]] },
  ],
  quarry: [
    { level: 1, might: 1.4, pays: 150, opponents: [['wall', 'boxer', 1.5]] },
    { level: 2, might: 1.8, pays: 195, opponents: [['wall', 'scrapper'], ['giant', 'brawler']] },
    { level: 3, might: 1.4, pays: 240, teamSize: 1, opponents: [['wall', 'medic', 1.2]] },
    { level: 4, might: 2.3, pays: 285, teamSize: 2, opponents: [['wall', 'trickster', 0.8], ['giant', 'boxer', 0.8]] },
    { level: 5, might: 1.8, pays: 330, teamSize: 1, opponents: [['wall', 'champion', 1.3]] },
  ],
  marsh: [
    { level: 1, might: 1.4, pays: 150, opponents: [['giant', 'boxer', 0.8], ['giant', 'brawler', 0.8]] },
    { level: 2, might: 1.4, pays: 195, teamSize: 1, opponents: [['giant', 'medic', 1.3]] },
    { level: 3, might: 2.3, pays: 240, teamSize: 2, opponents: [['giant', 'trickster', 0.7], ['striker', 'brawler', 0.7]] },
    { level: 4, might: 2.3, pays: 285, opponents: [['giant', 'boxer', 1.7]] },
    { level: 5, might: 2.3, pays: 330, opponents: [['giant', 'medic', 0.8], ['striker', 'scrapper', 0.7], ['wall', 'brawler', 0.7]] },
  ],
};

export const BOUNTIES_A_TRAIL: number = BOUNTIES.ridge.length;

function depthOf(user: User): (typeof DEPTHS)[number] {
  return DEPTHS[Math.min(user.chaptersWon, DEPTHS.length - 1)];
}

/** The species that can be met on a trail now, weakest first: new ones, for as long as the agent lacks any. */
export function residentsOf(world: World, user: User, trail: Trail): Species[] {
  const members = censusOf(world).byRole[TRAIL_ROLES[trail]];
  const all = members.length > 0 ? members : world.species;
  const unowned = all.filter((species) => !owns(user, species));
  const pool = unowned.length > 0 ? unowned : all;
  const first = Math.round(depthOf(user).rank * Math.max(0, pool.length - RESIDENTS));
  return pool.slice(first, first + RESIDENTS);
}

export function paidKnockoutsLeft({ progress }: User): number {
  return Math.max(0, PAID_KNOCKOUTS - progress.trailWins);
}

export function trailEncounter(user: User): Encounter {
  const { level, pays } = depthOf(user);
  return { level, might: 1, pays, opponents: [] };
}

/** Unlike the doctor's monsters, it has just the stats that it would have on the agent's team. */
export function wildFighter(world: World, user: User, species: Species): Fighter {
  const monster = { species, level: depthOf(user).level };
  return newFighter(monster, { stats: missionStatsOf(world, monster), role: roleOf(world, species), habit: 'wild' });
}

/** The trail's next bounty, or its last once all are collected. One that is left for later grows, to stay a fight. */
export function bountyEncounter(user: User, trail: Trail): Encounter {
  const bounty = BOUNTIES[trail][Math.min(user.progress.bounties[trail], BOUNTIES_A_TRAIL - 1)];
  return { ...bounty, level: Math.max(bounty.level, Math.min(user.chaptersWon, MAX_LEVEL)) };
}

export function bountyRefusal(user: User, trail: Trail): Refusal | undefined {
  const collected = user.progress.bounties[trail];
  if (collected >= BOUNTIES_A_TRAIL) return refuse('limit', 'Every bounty of this trail is collected.');
  return collected > user.chaptersWon
    ? refuse('locked', `The next bounty comes after chapter ${collected}.`)
    : undefined;
}
