import { EDGE_PERCENT } from './roles.js';

export const LOWEST_ROLL = 70;
export const HIGHEST_ROLL = 130;

/** The numbers of a fight that a charm can bend, all for the player's side. Percentages of a blow, unless they say more. */
export interface FightRules {
  /** How much gets through your guard. */
  readonly guarded: number;
  /** Your blow on an enemy that is off balance. */
  readonly offBalance: number;
  /** Your blow on an enemy that is winding up. */
  readonly onWindUp: number;
  /** Your blow with the better role. */
  readonly edge: number;
  /** Of a signature move's own power. */
  readonly signature: number;
  /** Of a heavy blow's own power. */
  readonly heavy: number;
  /** Of the enemy's blow, how much strikes back at it. */
  readonly thorns: number;
  /** Of the damage that you deal, how much heals you. */
  readonly drain: number;
  /** Your rolls start here. */
  readonly lowestRoll: number;
  /** Taken off every move's recharge. */
  readonly turnsSaved: number;
  /** How much gets through to a monster that is switched in. */
  readonly onSwitch: number;
  /** Of its full HP, how much each monster that stands gets back after a win. */
  readonly recovery: number;
}

export const USUAL_RULES: FightRules = {
  guarded: 30,
  offBalance: 150,
  onWindUp: 100,
  edge: EDGE_PERCENT.strong,
  signature: 100,
  heavy: 100,
  thorns: 0,
  drain: 0,
  lowestRoll: LOWEST_ROLL,
  turnsSaved: 0,
  onSwitch: 100,
  recovery: 0,
};
