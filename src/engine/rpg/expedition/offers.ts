import type { FightRole } from '../fight/roles.js';
import { FIGHT_ROLES } from '../fight/roles.js';
import { atRank, censusOf } from '../mission/census.js';
import { strengthOf } from '../stats.js';
import type { Recruit, Run, World } from '../world.js';
import type { CharmName } from './charms.js';
import { CHARM_NAMES } from './charms.js';
import { diceFor, raised, recruitFighter } from './run.js';

/** What can be taken after a win. */
export type Prize =
  | { readonly type: 'level' | 'rest' }
  | { readonly type: 'monster'; readonly recruit: Recruit }
  | { readonly type: 'charm'; readonly charm: CharmName };

const OFFERS = 3;
/** Each role is sampled at these ranks, from 0 for its weakest species to 1. */
const SAMPLED_RANKS = [0.1, 0.3, 0.5, 0.7, 0.9];
/** A player picks a role's stronger species, so they count for more: the average is that of this power. */
const CARE = 4;
/** A new monster is this far above the team's average level. */
const NEWCOMER_LEAD = 2;

function averageOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function candidatesOf(world: World, role: FightRole): readonly Recruit['kind'][] {
  const members = censusOf(world).byRole[role];
  return members.length > 0 ? members : [role];
}

/** One of each role. A role's species come in the seed's order, so that none comes twice while there are others. */
export function draftOffers(world: World, run: Run): Recruit[] {
  return FIGHT_ROLES.map((role, index) => {
    const order = diceFor(run, 'draft', index).shuffled(candidatesOf(world, role));
    return { kind: order[run.team.length % order.length], level: 1, damage: 0 };
  });
}

/** The strength that a well-chosen monster of this level has in this world. */
export function expectedStrength(world: World, level: number): number {
  const byRole = FIGHT_ROLES.map((role) => {
    const kinds = SAMPLED_RANKS.map((rank) => atRank(candidatesOf(world, role), rank));
    const strengths = kinds.map((kind) => strengthOf(recruitFighter(world, { kind, level, damage: 0 }).stats));
    return averageOf(strengths.map((strength) => strength ** CARE)) ** (1 / CARE);
  });
  return averageOf(byRole);
}

export function prizesOf(world: World, run: Run): Prize[] {
  const dice = diceFor(run, 'rewards');
  const average = averageOf(run.team.map(({ level }) => level));
  const kind = dice.pick(candidatesOf(world, dice.pick(FIGHT_ROLES)));
  const charms = dice.shuffled(CHARM_NAMES).filter((charm) => !run.charms.includes(charm));
  const all: Prize[] = [
    { type: 'level' },
    { type: 'monster', recruit: { kind, level: Math.round(average) + NEWCOMER_LEAD, damage: 0 } },
    { type: 'rest' },
    ...charms.slice(0, 2).map((charm): Prize => ({ type: 'charm', charm })),
  ];
  const offered = dice.shuffled(all).slice(0, OFFERS);
  return all.filter((prize) => offered.includes(prize));
}

/** The team and the charms once a prize is taken. A new monster replaces the one in `slot`. */
export function withPrize(world: World, run: Run, prize: Prize, slot: number): Run {
  const { team, charms } = run;
  if (prize.type === 'charm') return { ...run, charms: [...charms, prize.charm] };
  if (prize.type === 'monster') return { ...run, team: team.with(slot, prize.recruit) };
  const changed = team.map((one) => (prize.type === 'rest' ? { ...one, damage: 0 } : raised(world, one)));
  return { ...run, team: changed };
}
