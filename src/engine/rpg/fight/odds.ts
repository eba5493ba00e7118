import { Random } from '../../random.js';
import { STAGE_REWARDS } from '../arena.js';
import { wildEnemy } from '../battle.js';
import type { Joined } from '../state.js';
import type { Monster, World } from '../world.js';
import { copyOf, NO_POTIONS, newFight, randomEnemy } from './fight.js';
import type { Fighter } from './fighter.js';
import { newFighter } from './fighter.js';
import type { FightStrategy } from './play.js';
import { AutoPlayer } from './play.js';

/** From this chance on, a fight counts as decided. */
export const DECIDED_PERCENT = 97;

/** Rehearsing goes on in batches until the standard error is small enough. Long fights settle for `tolerated`. */
interface Precision {
  readonly batch: number;
  readonly wanted: number;
  readonly tolerated: number;
}

/** One batch for a sure thing; 7,000 trials for an even chance, or 3,500 long ones. */
const FINE: Precision = { batch: 500, wanted: 0.006, tolerated: 0.0085 };
/** For odds that look ahead at every move, or are asked at every turn: 100 to 400 trials. */
const ROUGH: Precision = { batch: 100, wanted: 0.025, tolerated: 0.025 };
const LONG_REHEARSAL_MOVES = 150_000;
const ARENA_PAY_TRIALS = 200;

/** Plays fights by the game's own rules, with dice of its own. */
class Rehearsal extends AutoPlayer {
  constructor() {
    super(new Random(0));
  }

  /** The percentage of trials that succeed. */
  percent({ batch, wanted, tolerated }: Precision, trial: () => boolean): number {
    let wins = 0;
    for (let trials = batch; ; trials += batch) {
      for (let count = 0; count < batch; count++) if (trial()) wins++;
      const share = wins / trials;
      const error = Math.sqrt((share * (1 - share)) / trials);
      if (error <= (this.moves < LONG_REHEARSAL_MOVES ? wanted : tolerated)) return Math.round(100 * share);
    }
  }

  beats(monster: Monster, enemy: Fighter): boolean {
    const fight = newFight('battle', enemy, NO_POTIONS);
    fight.player = newFighter(monster);
    return this.finish(fight as Joined) === 'won';
  }

  stagesWon(world: World, monster: Monster, stages: number): number {
    let won = 0;
    while (won < stages && this.beats(monster, randomEnemy(world, this.random, won + 1))) won++;
    return won;
  }
}

export function battleOdds(monster: Monster, enemy: Monster): number {
  const rehearsal = new Rehearsal();
  return rehearsal.percent(FINE, () => rehearsal.beats(monster, newFighter(enemy)));
}

/** Against whatever `battle` sends. */
export function wildOdds(world: World, monster: Monster): number {
  const rehearsal = new Rehearsal();
  return rehearsal.percent(FINE, () => rehearsal.beats(monster, wildEnemy(world, rehearsal.random)));
}

/** Of clearing that many stages. */
export function arenaOdds(world: World, monster: Monster, stages: number = STAGE_REWARDS.length): number {
  const rehearsal = new Rehearsal();
  return rehearsal.percent(FINE, () => rehearsal.stagesWon(world, monster, stages) === stages);
}

/** The OC that the arena pays this monster, on average, for each stage that it begins. */
export function arenaPayPerStage(world: World, monster: Monster): number {
  const rehearsal = new Rehearsal();
  let [oc, begun] = [0, 0];
  for (let trial = 0; trial < ARENA_PAY_TRIALS; trial++) {
    const won = rehearsal.stagesWon(world, monster, STAGE_REWARDS.length);
    for (const reward of STAGE_REWARDS.slice(0, won)) oc += reward;
    begun += Math.min(won + 1, STAGE_REWARDS.length);
  }
  return oc / begun;
}

/** Of winning the fights that `begin` makes. Without a strategy, by only attacking. */
export function oddsOf(begin: (random: Random) => Joined, strategy?: FightStrategy): number {
  const rehearsal = new Rehearsal();
  return rehearsal.percent(ROUGH, () => rehearsal.finish(begin(rehearsal.random), strategy) === 'won');
}

/** Whether the odds may be as high as `percent`. It gives up after a few losses, and so is quick to rule a team out. */
export function mayReach(percent: number, begin: (random: Random) => Joined, strategy: FightStrategy): boolean {
  const rehearsal = new Rehearsal();
  for (let trials = 1, losses = 0; trials <= ROUGH.batch / 2; trials++) {
    if (rehearsal.finish(begin(rehearsal.random), strategy) !== 'won') losses++;
    if (losses > 4 + (trials * (100 - percent)) / 100) return false;
  }
  return true;
}

/** Of winning a fight that is under way, by only attacking. */
export function oddsFromHere(fight: Joined): number {
  return oddsOf(() => copyOf(fight));
}
