import type { FightRules } from '../fight/rules.js';
import { USUAL_RULES } from '../fight/rules.js';

export interface Charm {
  readonly name: string;
  /** The one rule that it bends, and its new value. A blow must still do damage, or a fight could go on for ever. */
  readonly rule: keyof FightRules;
  readonly value: number;
  /** `#` stands for the value. */
  readonly effect: string;
}

// biome-ignore format: a table
const TABLE = {
  hat: { name: 'Hard Hat', rule: 'guarded', value: 22, effect: 'Your guard lets #% of a blow through.' },
  banana: { name: 'Banana Peel', rule: 'offBalance', value: 350, effect: 'Your blow on an enemy that is off balance does #%.' },
  pin: { name: 'Hatpin', rule: 'onWindUp', value: 165, effect: 'Your blow on an enemy that is winding up does #%.' },
  notes: { name: 'Field Notes', rule: 'edge', value: 165, effect: 'With the better role, your blows do #%.' },
  megaphone: { name: 'Megaphone', rule: 'signature', value: 135, effect: 'Signature moves have #% of their power.' },
  earplugs: { name: 'Earplugs', rule: 'heavy', value: 25, effect: 'Heavy blows do #% of their damage.' },
  cactus: { name: 'Cactus Vest', rule: 'thorns', value: 30, effect: 'Each blow that you take strikes back with #% of its power.' },
  straw: { name: 'Bendy Straw', rule: 'drain', value: 15, effect: 'Your blows heal you by #% of their damage.' },
  dice: { name: 'Loaded Dice', rule: 'lowestRoll', value: 115, effect: 'You never roll under #%.' },
  watch: { name: 'Stopwatch', rule: 'turnsSaved', value: 2, effect: 'Moves recharge # turns sooner.' },
  smoke: { name: 'Smoke Bomb', rule: 'onSwitch', value: 10, effect: 'A monster that you switch in takes #% of a blow.' },
  lunch: { name: 'Lunch Box', rule: 'recovery', value: 25, effect: 'After a win, each monster that stands heals #% of its HP.' },
} as const;

/** Saves hold these. */
export type CharmName = keyof typeof TABLE;

export const CHARMS: Readonly<Record<CharmName, Charm>> = TABLE;
export const CHARM_NAMES = Object.keys(TABLE) as readonly CharmName[];

export function rulesWith(charms: readonly CharmName[]): FightRules {
  return { ...USUAL_RULES, ...Object.fromEntries(charms.map((charm) => [CHARMS[charm].rule, CHARMS[charm].value])) };
}
