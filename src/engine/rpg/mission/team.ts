import { isWholeNumber } from '../../whole-numbers.js';
import { type Fighter, newFighter } from '../fight/fighter.js';
import { advantageOf, FIGHT_ROLES, type FightRole } from '../fight/roles.js';
import { type Refusal, refuse } from '../state.js';
import { strengthOf } from '../stats.js';
import type { Monster, User, World } from '../world.js';
import { censusOf, missionStatsOf, roleOf } from './census.js';

export const TEAM_SIZE = 3;

/** One of the agent's monsters, or the robot that O.W.C.A. lends for a role that no species of the world has. */
export type Member = Monster | FightRole;

type Owner = Pick<User, 'monsters'>;

export function membersOf(world: World, { monsters }: Owner): Member[] {
  const { byRole } = censusOf(world);
  return monsters.length === 0 ? [] : [...monsters, ...FIGHT_ROLES.filter((role) => byRole[role].length === 0)];
}

/** A robot copies the stats of the agent's monster of the highest level. */
export function fighterOf(world: World, { monsters }: Owner, member: Member): Fighter {
  if (typeof member !== 'string') {
    return newFighter(member, { stats: missionStatsOf(world, member), role: roleOf(world, member.species) });
  }
  const model = monsters.reduce((best, monster) => (monster.level > best.level ? monster : best));
  const species = { ...model.species, name: `Robo-${member}` };
  return newFighter({ species, level: model.level }, { stats: missionStatsOf(world, model), role: member });
}

export function teamRefusal(world: World, user: User, team: readonly Member[], size: number): Refusal | undefined {
  const members = membersOf(world, user);
  if (!team.every((member) => members.includes(member))) return refuse('unknown', 'That monster is not yours.');
  if (isWholeNumber(team.length, 1, size) && new Set(team).size === team.length) return undefined;
  return refuse('invalid', size === 1 ? 'This fight is for one monster.' : `A team has 1 to ${size} monsters.`);
}

export interface TeamLineup {
  readonly team: readonly Member[];
  /** The members' strength, each counted with its edge over the opponent that it was picked for. */
  readonly strength: number;
}

/** For each opponent in turn, the best answer that is still free; then the strongest of the rest. */
export function bestLineup(world: World, owner: Owner, opponents: readonly Fighter[], size: number): TeamLineup {
  const free = new Map(membersOf(world, owner).map((member) => [member, fighterOf(world, owner, member)]));
  const team: Member[] = [];
  let strength = 0;
  while (team.length < size && free.size > 0) {
    const against = opponents[team.length]?.role;
    const rated = [...free].map(([member, { stats, role }]) => ({
      member,
      value: strengthOf(stats) * advantageOf(role, against),
    }));
    const best = rated.reduce((one, other) => (other.value > one.value ? other : one));
    team.push(best.member);
    strength += best.value;
    free.delete(best.member);
  }
  return { team, strength };
}
