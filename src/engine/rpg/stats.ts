import type { Monster, Stats } from './world.js';

export const MAX_LEVEL = 5;
export const MAX_DEF = 50;

/** `value * factor / divisor` for whole numbers, rounded with no floating-point error. */
export function scaled(value: number, factor: number, divisor: number, rounding: 'down' | 'up'): number {
  const nudge = rounding === 'up' ? divisor - 1 : 0;
  const product = value * factor + nudge;
  // Below 2^52 a quotient cannot round up to the next whole number.
  if (product < 2 ** 52) return Math.floor(product / divisor);
  return Number((BigInt(value) * BigInt(factor) + BigInt(nudge)) / BigInt(divisor));
}

/** The stats that a monster fights with. */
export function statsOf({ species, level }: { species: Stats; level: number }): Stats {
  const grown = (base: number): number => scaled(base, 9 + level, 10, 'down');
  return { atk: grown(species.atk), def: Math.min(MAX_DEF, grown(species.def)), hp: grown(species.hp) };
}

/** Of two monsters, the one with more ATK times HP over damage let through wins a long fight. */
export function strengthOf({ atk, def, hp }: Stats): number {
  return (atk * hp) / (100 - def);
}

/** Strongest first. */
export function byStrength(monsters: readonly Monster[]): Monster[] {
  const rated = monsters.map((monster) => ({ monster, strength: strengthOf(statsOf(monster)) }));
  return rated.sort((one, other) => other.strength - one.strength).map(({ monster }) => monster);
}
