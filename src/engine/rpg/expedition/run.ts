import { deriveSeed, Random } from '../../random.js';
import type { Fighter } from '../fight/fighter.js';
import { fighterOf } from '../mission/team.js';
import type { Refusal } from '../state.js';
import { refuse } from '../state.js';
import type { Recruit, Run, User, World } from '../world.js';

/** The last is the boss. */
export const FIGHTS_A_RUN = 10;
export const CHAPTERS_BEFORE_EXPEDITION = 2;
type Purpose = 'draft' | 'ways' | 'rolls' | 'rewards';
const PURPOSES: readonly Purpose[] = ['draft', 'ways', 'rolls', 'rewards'];
const KEPT_RUNS = 5;
/** The first fights can be won by only attacking, so they pay nothing. */
const UNPAID_FIGHTS = 3;
const PAY_FACTOR = 40;

export function expeditionRefusal(user: User): Refusal | undefined {
  if (user.chaptersWon >= CHAPTERS_BEFORE_EXPEDITION) return undefined;
  return refuse('locked', `The expedition opens after chapter ${CHAPTERS_BEFORE_EXPEDITION}.`);
}

export function newRun(seed: number): Run {
  return { seed, state: 'way', fightsWon: 0, turns: 0, team: [], charms: [] };
}

export function isOver({ state }: Run): boolean {
  return state === 'won' || state === 'lost';
}

export function runUnderWay({ runs }: User): Run | undefined {
  return runs.find((run) => !isOver(run));
}

/** What a run pays when it ends after so many wins. */
export function payFor(fightsWon: number): number {
  return PAY_FACTOR * Math.max(0, fightsWon - UNPAID_FIGHTS) ** 2;
}

/** Sorts the better run first. */
export function byMerit(one: Run, other: Run): number {
  return other.fightsWon - one.fightsWon || one.turns - other.turns;
}

/** The runs to keep: the best few, and of one seed only its best. */
export function bestRuns(runs: readonly Run[]): Run[] {
  const sorted = runs.filter(isOver).sort(byMerit);
  return sorted.filter((run) => run === sorted.find(({ seed }) => seed === run.seed)).slice(0, KEPT_RUNS);
}

/** A robot has the stats of the world's first species. */
export function recruitFighter(world: World, { kind, level, damage }: Recruit): Fighter {
  const isRobot = typeof kind === 'string';
  const monster = { species: isRobot ? world.species[0] : kind, level };
  const fighter = fighterOf(world, { monsters: [monster] }, isRobot ? kind : monster);
  fighter.hp = Math.max(0, fighter.stats.hp - damage);
  return fighter;
}

/** A level higher. One that has fainted stays so. */
export function raised(world: World, recruit: Recruit): Recruit {
  const grown = { ...recruit, level: recruit.level + 1 };
  return recruitFighter(world, recruit).hp > 0 ? grown : { ...grown, damage: recruitFighter(world, grown).stats.hp };
}

/** Dice for one thing that a run offers at one point, so that no choice changes what the seed has in store. */
export function diceFor({ seed, fightsWon }: Run, purpose: Purpose, ...parts: number[]): Random {
  return new Random(deriveSeed(seed, fightsWon, PURPOSES.indexOf(purpose), ...parts));
}
