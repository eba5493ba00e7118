import type { Fight } from '../state.js';
import type { Fighter } from './fighter.js';
import { advantageOf } from './roles.js';

export type Intent = 'attack' | 'wind-up' | 'heavy' | 'guard' | 'heal' | 'switch';

/** The power of the enemy's blow, in percent of a plain attack. */
export const INTENT_POWER: Record<Intent, number> = {
  attack: 100,
  'wind-up': 0,
  heavy: 240,
  guard: 0,
  heal: 0,
  switch: 0,
};

export const ENEMY_HEAL_PERCENT = 30;
/** So that every fight ends. */
const MAX_ENEMY_HEALS = 2;

export type HabitName =
  'plain' | 'wild' | 'brawler' | 'boxer' | 'scrapper' | 'medic' | 'trickster' | 'berserker' | 'champion';

/** The patterns that enemies repeat. */
export const HABITS: Record<HabitName, readonly Intent[]> = {
  plain: ['attack'],
  wild: ['attack', 'attack', 'wind-up', 'heavy'],
  brawler: ['attack', 'wind-up', 'heavy'],
  boxer: ['attack', 'guard', 'wind-up', 'heavy'],
  scrapper: ['attack', 'attack', 'guard'],
  medic: ['attack', 'attack', 'heal', 'wind-up', 'heavy'],
  trickster: ['attack', 'switch', 'wind-up', 'heavy', 'attack'],
  berserker: ['wind-up', 'heavy', 'heavy', 'attack'],
  champion: ['guard', 'wind-up', 'heavy', 'attack', 'heal', 'attack', 'wind-up', 'heavy', 'heavy'],
};

/** Whom the enemy would switch to: the one whose role does best against the player's monster. */
export function substituteOf({ mission, enemy, player }: Fight): Fighter | undefined {
  let best: Fighter | undefined;
  for (const other of mission?.teams.enemy ?? []) {
    if (other === enemy || other.hp === 0) continue;
    if (!best || advantageOf(other.role, player?.role) > advantageOf(best.role, player?.role)) best = other;
  }
  return best;
}

function stepOf({ habit, habitStep }: Fighter): Intent {
  return HABITS[habit][habitStep % HABITS[habit].length];
}

/** The next step of the enemy's pattern, or an attack in place of one that it cannot take. */
export function intentOf(fight: Fight): Intent {
  const { enemy } = fight;
  const step = stepOf(enemy);
  if (step === 'heal' && (enemy.hp === enemy.stats.hp || enemy.timesHealed === MAX_ENEMY_HEALS)) return 'attack';
  return step === 'switch' && !substituteOf(fight) ? 'attack' : step;
}

/** An interrupted wind-up takes its heavy blows with it. */
export function advanceHabit(enemy: Fighter, wasInterrupted: boolean): void {
  do enemy.habitStep++;
  while (wasInterrupted && stepOf(enemy) === 'heavy');
}
