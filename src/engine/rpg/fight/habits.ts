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
