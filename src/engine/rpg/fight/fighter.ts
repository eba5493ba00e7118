import { MAX_DEF, scaled, statsOf } from '../stats.js';
import type { Monster, Potion, Species, Stats } from '../world.js';
import type { HabitName } from './habits.js';
import type { MoveName } from './moves.js';
import type { FightRole } from './roles.js';
import { HIGHEST_ROLL, LOWEST_ROLL } from './rules.js';

export const BOOST_PERCENT = 5;

/** A monster in a fight. */
export interface Fighter {
  readonly species: Species;
  readonly level: number;
  readonly stats: Stats;
  hp: number;
  /** Replaced, never changed in place, so that a shallow copy of a fighter stands still. */
  drunk: readonly Potion[];
  /** None outside the mission. */
  readonly role: FightRole | undefined;
  /** For each move that it has used and that recharges, the turn from which it is ready. Replaced, like `drunk`. */
  readyOn: Readonly<Partial<Record<MoveName, number>>>;
  /** What it does as an enemy, and how far it is in that pattern. */
  readonly habit: HabitName;
  habitStep: number;
  timesHealed: number;
}

export function newFighter(monster: Monster, traits: Partial<Pick<Fighter, 'stats' | 'role' | 'habit'>> = {}): Fighter {
  const { species, level } = monster;
  const { stats = statsOf(monster), role, habit = 'plain' } = traits;
  return { species, level, stats, hp: stats.hp, drunk: [], role, readyOn: {}, habit, habitStep: 0, timesHealed: 0 };
}

export function copyFighter(fighter: Fighter): Fighter {
  const { species, level, stats, hp, drunk, role, readyOn, habit, habitStep, timesHealed } = fighter;
  return { species, level, stats, hp, drunk, role, readyOn, habit, habitStep, timesHealed };
}

function percentWith(fighter: Fighter, potion: Potion): number {
  return fighter.drunk.includes(potion) ? 100 + BOOST_PERCENT : 100;
}

/** In hundredths, since a potion's boost is not rounded. */
function defenceOf(fighter: Fighter): number {
  return Math.min(MAX_DEF * 100, fighter.stats.def * percentWith(fighter, 'resilience'));
}

/** ATK and DEF with the potions drunk, to show. */
export function boostedStats(fighter: Fighter): Pick<Stats, 'atk' | 'def'> {
  return { atk: (fighter.stats.atk * percentWith(fighter, 'strength')) / 100, def: defenceOf(fighter) / 100 };
}

/** `power` is a whole percentage of a plain attack. */
export function damageOf(attacker: Fighter, defender: Fighter, roll: number, power: number = 100): number {
  const factor = percentWith(attacker, 'strength') * roll * power * (10_000 - defenceOf(defender));
  return scaled(attacker.stats.atk, factor, 100 * 100 * 100 * 10_000, 'up');
}

export function damageRange(attacker: Fighter, defender: Fighter): [least: number, most: number] {
  return [damageOf(attacker, defender, LOWEST_ROLL), damageOf(attacker, defender, HIGHEST_ROLL)];
}

/** The HP that a healing potion would restore now. */
export function healingOf({ stats, hp }: Fighter): number {
  return Math.min(Math.floor(stats.hp / 4), stats.hp - hp);
}

/** Why a potion would do nothing for this fighter, if so. */
export function whyUseless(fighter: Fighter, potion: Potion): string | undefined {
  const { def, hp } = fighter.stats;
  if (fighter.drunk.includes(potion)) return 'It has had one in this fight.';
  if (potion === 'resilience' && def === 0) return 'It has no DEF to raise.';
  if (potion === 'resilience' && def === MAX_DEF) return `Its DEF is at the limit of ${MAX_DEF}.`;
  if (potion === 'healing' && fighter.hp === hp) return 'It is at full HP.';
  if (potion === 'healing' && healingOf(fighter) === 0) return 'A quarter of its HP is less than 1.';
  return undefined;
}

export function drink(fighter: Fighter, potion: Potion): void {
  if (potion === 'healing') fighter.hp += healingOf(fighter);
  fighter.drunk = [...fighter.drunk, potion];
}
