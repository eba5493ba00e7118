import { type Fighter, newFighter } from '../fight/fighter.js';
import type { HabitName } from '../fight/habits.js';
import { FIGHT_ROLES, type FightRole, ROLE_RULES } from '../fight/roles.js';
import { strengthOf } from '../stats.js';
import type { Item, Monster, Species, User, World } from '../world.js';
import { censusOf, missionStatsOf, roleOf } from './census.js';

/** A role, or one named by how it stands to the agent's first monster, so that no starter has an easier story. */
export type Casting = FightRole | 'same' | 'threat' | 'prey';

/** A row of the tables of chapters and bounties. */
export interface Encounter {
  readonly level: number;
  /** Each opponent's strength, as a multiple of what the agent can expect to have at that level. */
  readonly might: number;
  /** In order of entry. `size` makes one last longer, and so makes it stronger. */
  readonly opponents: readonly (readonly [casting: Casting, habit: HabitName, size?: number])[];
  readonly pays: number;
  readonly gives?: Partial<Record<Item, number>>;
  /** The most monsters that the agent may bring, when that is not a full team. */
  readonly teamSize?: number;
  /** Measured against the agent's first monster alone, since there may be no other yet. */
  readonly isForStarter?: boolean;
}

/** How a role spends its strength: the share that goes into lasting long rather than hitting hard. */
const TOUGHNESS: Record<FightRole, number> = { striker: 0.16, wall: 0.17, giant: 0.19 };
/** Most of its might goes into ATK, which makes a fight dangerous without making it long. */
const MIGHT_IN_HP = 0.35;
/** How likely the agent is to find a role's best species, and not another of a trail's three. */
const BEST_SHARE = 0.55;
/** By level: how likely the agent is to still use its first monster. */
const STARTER_SHARES = [1, 0.9, 0.8, 0.7, 0.6];

function castRole(casting: Casting, own: FightRole): FightRole {
  const prey = ROLE_RULES[own].beats;
  return (
    FIGHT_ROLES.find((role) => role === casting) ??
    { same: own, prey, threat: ROLE_RULES[prey].beats }[casting as 'same']
  );
}

/** Higher levels get stronger species, and `variety` tells one fight from another. */
function castSpecies(world: World, role: FightRole, level: number, variety: number): Species {
  const members = censusOf(world).byRole[role];
  const pool = members.length > 0 ? members : world.species;
  const choices = Math.min(pool.length, Math.max(3, Math.ceil(pool.length / 3)));
  return pool[Math.round(((level - 1) / 4) * (pool.length - choices)) + (variety % choices)];
}

/** The strength that the agent can expect of a monster of this role: a mix of the world's best, its third best, and the agent's first. */
function expectedStrength(world: World, first: Species, role: FightRole, level: number): number {
  const strength = (species: Species): number => strengthOf(missionStatsOf(world, { species, level }));
  const members = censusOf(world).byRole[role];
  const [third, best] = [members.at(-3) ?? members[0], members.at(-1)].map((species) => strength(species ?? first));
  const share = role === roleOf(world, first) ? STARTER_SHARES[level - 1] : 0;
  return share * strength(first) + (1 - share) * (BEST_SHARE * best + (1 - BEST_SHARE) * third);
}

/** What the doctor asks of one monster, as in an `Encounter`. */
export interface Blueprint {
  readonly role: FightRole;
  readonly habit: HabitName;
  readonly might: number;
  readonly size: number;
}

/** `measure` is the strength of the monster that it is expected to meet. Only its DEF is its species' own. */
export function builtOpponent(
  world: World,
  monster: Monster,
  { role, habit, might, size }: Blueprint,
  measure: number,
): Fighter {
  const { def } = missionStatsOf(world, monster);
  const toughness = TOUGHNESS[role] * Math.sqrt(measure) * might ** MIGHT_IN_HP;
  const stats = { atk: Math.ceil((measure * might) / toughness), def, hp: Math.ceil(size * toughness * (100 - def)) };
  return newFighter(monster, { stats, role, habit });
}

/** The doctor builds his monsters to measure: their ATK and HP follow what this agent can get in this world. */
export function opponentsOf(world: World, user: User, encounter: Encounter, variety: number): Fighter[] {
  const { level, might, opponents, isForStarter } = encounter;
  const first = user.monsters[0]?.species ?? world.species[0];
  const own = roleOf(world, first);
  const expected = (role: FightRole): number => expectedStrength(world, first, isForStarter ? own : role, level);
  const teamAverage = FIGHT_ROLES.reduce((sum, role) => sum + expected(role), 0) / FIGHT_ROLES.length;
  return opponents.map(([casting, habit, size = 1], place) => {
    const role = castRole(casting, own);
    const species = castSpecies(world, role, level, variety + place);
    return builtOpponent(
      world,
      { species, level },
      { role, habit, might, size },
      (teamAverage + expected(castRole('threat', role))) / 2,
    );
  });
}
