import { playWell } from '../fight/look-ahead.js';
import { mayReach, oddsOf } from '../fight/odds.js';
import { POTIONS, type User, type World } from '../world.js';
import { enemiesOf, fightMaker, teamSizeOf } from './encounters.js';
import type { Target } from './target.js';
import { bestLineup, fighterOf, type Member, type TeamLineup } from './team.js';

/** Advice asks about the same fights again and again, and good play is slow to rehearse. */
const knownOdds = new Map<string, number>();
const MAX_KNOWN_ODDS = 10_000;

export function lineupFor(world: World, user: User, target: Target): TeamLineup {
  return bestLineup(world, user, enemiesOf(world, user, target), teamSizeOf(user, target));
}

export function advisedTeam(world: World, user: User, target: Target): readonly Member[] {
  return lineupFor(world, user, target).team;
}

/** With good play, and the potions in the bag. */
export function goodPlayOdds(
  world: World,
  user: User,
  target: Target,
  team: readonly Member[] = advisedTeam(world, user, target),
): number {
  const fighters = [...team.map((member) => fighterOf(world, user, member)), ...enemiesOf(world, user, target)];
  const potions = POTIONS.map((potion) => Math.min(team.length, user.items[potion]));
  const key = JSON.stringify([
    target.kind,
    team.length,
    potions,
    fighters.map(({ stats, hp, role, habit }) => [stats, hp, role, habit]),
  ]);
  const odds = knownOdds.get(key) ?? oddsOf(fightMaker(world, user, target, team), playWell);
  if (knownOdds.size === MAX_KNOWN_ODDS) knownOdds.clear();
  knownOdds.set(key, odds);
  return odds;
}

/** Whether good play with the advised team reaches these odds. */
export function reachesOdds(percent: number, world: World, user: User, target: Target): boolean {
  const begin = fightMaker(world, user, target, advisedTeam(world, user, target));
  return mayReach(percent, begin, playWell) && goodPlayOdds(world, user, target) >= percent;
}

export function attackOnlyOdds(world: World, user: User, target: Target, team: readonly Member[]): number {
  return oddsOf(fightMaker(world, user, target, team));
}
