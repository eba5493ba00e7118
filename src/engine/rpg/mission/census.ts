import { FIGHT_ROLES, type FightRole, ROLE_RULES } from '../fight/roles.js';
import { MAX_DEF, MAX_LEVEL, statsOf, strengthOf } from '../stats.js';
import type { Monster, Species, Stats, World } from '../world.js';

/**
 * The mission measures ATK and HP against the world's median, and puts that median here. So its fights are equally long
 * in every world. These are the starter world's medians, and it is inside the limits: its stats stay as they are.
 */
const MEDIAN_STATS: Stats = { atk: 130, def: 20, hp: 670 };
const STAT_RATIOS = [2 / 3, 1.5] as const;
const STRENGTH_RATIOS = [0.59, 1.45] as const;
const HIGHEST_BASE_DEF = 40;

export interface Profile {
  readonly role: FightRole;
  /** At level 1. */
  readonly stats: Stats;
}

/** A world's species as the mission sees them. */
export interface Census {
  readonly profiles: ReadonlyMap<Species, Profile>;
  /** Weakest first. A role is empty only in a world of one or two species. */
  readonly byRole: Record<FightRole, readonly Species[]>;
}

const known = new WeakMap<readonly Species[], Census>();

function limited(value: number, [lowest, highest]: readonly [number, number]): number {
  return Math.max(lowest, Math.min(value, highest));
}

function sortedValues(all: readonly Species[], stat: keyof Stats): number[] {
  return all.map((species) => (stat === 'def' ? Math.min(MAX_DEF, species.def) : species[stat])).sort((a, b) => a - b);
}

function scaledStats(species: Species, medians: Pick<Stats, 'atk' | 'hp'>): Stats {
  const scale = (stat: 'atk' | 'hp'): number =>
    MEDIAN_STATS[stat] * limited(species[stat] / medians[stat], STAT_RATIOS);
  const stats = { atk: scale('atk'), def: Math.min(HIGHEST_BASE_DEF, species.def), hp: scale('hp') };
  const ratio = strengthOf(stats) / strengthOf(MEDIAN_STATS);
  const correction = Math.sqrt(limited(ratio, STRENGTH_RATIOS) / ratio);
  return { atk: Math.round(stats.atk * correction), def: stats.def, hp: Math.round(stats.hp * correction) };
}

/** For each species, its place among the others in one stat. Equal values share a place. */
function placesIn(all: readonly Species[], stat: keyof Stats): number[] {
  const spans = new Map<number, [first: number, last: number]>();
  for (const [place, value] of sortedValues(all, stat).entries())
    spans.set(value, [spans.get(value)?.[0] ?? place, place]);
  return all.map((species) => {
    const [first, last] = spans.get(species[stat]) ?? spans.get(MAX_DEF) ?? [0, 0];
    return (first + last) / 2;
  });
}

/** Each takes the role of the stat in which it is placed highest. A role that is left empty gets the nearest spare one. */
function rolesOf(all: readonly Species[]): FightRole[] {
  const places = FIGHT_ROLES.map((role) => placesIn(all, ROLE_RULES[role].stat));
  const roles = all.map((_, at) => places.reduce((best, row, role) => (row[at] > places[best][at] ? role : best), 0));
  for (const empty of FIGHT_ROLES.keys()) {
    if (roles.includes(empty)) continue;
    const isSpare = FIGHT_ROLES.map((_, role) => roles.indexOf(role) !== roles.lastIndexOf(role));
    const gapOf = (at: number): number => places[roles[at]][at] - places[empty][at];
    const [nearest] = [...roles.keys()]
      .filter((at) => isSpare[roles[at]])
      .sort((one, other) => gapOf(one) - gapOf(other));
    if (nearest !== undefined) roles[nearest] = empty;
  }
  return roles.map((role) => FIGHT_ROLES[role]);
}

/** The entry at a rank from 0, the first, to 1, the last. */
export function atRank<T>(sorted: readonly T[], rank: number): T {
  return sorted[Math.round(rank * (sorted.length - 1))];
}

function takeCensus(all: readonly Species[]): Census {
  const medians = { atk: atRank(sortedValues(all, 'atk'), 0.5), hp: atRank(sortedValues(all, 'hp'), 0.5) };
  const roles = rolesOf(all);
  const profiles = new Map(
    all.map((species, at) => [species, { role: roles[at], stats: scaledStats(species, medians) }]),
  );
  const strength = (species: Species): number => strengthOf((profiles.get(species) as Profile).stats);
  const membersOf = (role: FightRole): Species[] =>
    all.filter((_, at) => roles[at] === role).sort((one, other) => strength(one) - strength(other));
  const byRole = { striker: membersOf('striker'), giant: membersOf('giant'), wall: membersOf('wall') };
  return { profiles, byRole };
}

export function censusOf({ species }: World): Census {
  const kept = known.get(species);
  // Species are only ever added.
  const census = kept?.profiles.size === species.length ? kept : takeCensus(species);
  known.set(species, census);
  return census;
}

function profileOf(world: World, species: Species): Profile {
  return censusOf(world).profiles.get(species) as Profile;
}

export function roleOf(world: World, species: Species): FightRole {
  return profileOf(world, species).role;
}

/** A species whose role or stats in the mission are not what they were. */
export interface ProfileChange {
  readonly species: Species;
  readonly before: Profile;
  readonly after: Profile;
}

/** What one more species would do to the others, since each is measured against all. */
export function changesFrom(world: World, stats: Stats): ProfileChange[] {
  const grown = { ...world, species: [...world.species, { ...stats, id: 0, name: '' }] };
  return world.species
    .map((species) => ({ species, before: profileOf(world, species), after: profileOf(grown, species) }))
    .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
}

/** Strongest first, when fully trained. */
export function speciesByStrength(world: World): Species[] {
  const strength = (species: Species): number => strengthOf(missionStatsOf(world, { species, level: MAX_LEVEL }));
  return world.species.toSorted((one, other) => strength(other) - strength(one));
}

export function missionStatsOf(world: World, { species, level }: Monster): Stats {
  return statsOf({ species: profileOf(world, species).stats, level });
}
