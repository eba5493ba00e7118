import { Random } from '../random.js';
import { STAGE_REWARDS } from './arena.js';
import { wildEnemy } from './battle.js';
import { chapterFight, opponentsOf } from './campaign.js';
import { enemyTurn } from './enemy.js';
import { FastForward } from './fast-forward.js';
import { hit, type Joined, newFight, nextStanding, randomEnemy } from './fight.js';
import { type Fighter, newFighter } from './fighter.js';
import type { Monster, World } from './world.js';

const BATCH = 500;
/** Rehearsing stops at this standard error: after one batch for a sure thing, and 7,000 trials for an even chance. */
const WANTED_ERROR = 0.006;
/** Long fights settle for this one, which takes at most 3,500 trials. */
const TOLERATED_ERROR = 0.0085;
const LONG_REHEARSAL_TURNS = 150_000;

/** Plays fights by the game's own rules, attacking every turn, with dice of its own. */
class Rehearsal {
  readonly random = new Random(0);
  private readonly fastForward = new FastForward(this.random);
  private turns = 0;

  /** The percentage of trials that succeed. */
  percent(trial: () => boolean): number {
    let wins = 0;
    for (let trials = BATCH; ; trials += BATCH) {
      for (let count = 0; count < BATCH; count++) if (trial()) wins++;
      const share = wins / trials;
      const error = Math.sqrt((share * (1 - share)) / trials);
      if (error <= (this.turns < LONG_REHEARSAL_TURNS ? WANTED_ERROR : TOLERATED_ERROR)) return Math.round(100 * share);
    }
  }

  wins(fight: Joined): boolean {
    for (; ; this.turns++) {
      hit(fight, 'enemy', this.random);
      if (!nextStanding(fight, 'enemy')) return true;
      enemyTurn(fight, this.random);
      const standing = nextStanding(fight, 'player');
      if (!standing) return false;
      fight.player = standing;
      this.fastForward.skipQuietTurns(fight);
    }
  }

  beats(monster: Monster, enemy: Fighter): boolean {
    const fight = newFight('battle', enemy);
    fight.player = newFighter(monster);
    return this.wins(fight as Joined);
  }
}

export function battleOdds(monster: Monster, enemy: Monster): number {
  const rehearsal = new Rehearsal();
  return rehearsal.percent(() => rehearsal.beats(monster, newFighter(enemy)));
}

/** Against whatever the forest sends. */
export function forestOdds(world: World, monster: Monster): number {
  const rehearsal = new Rehearsal();
  return rehearsal.percent(() => rehearsal.beats(monster, wildEnemy(world, rehearsal.random)));
}

/** Of clearing that many stages. */
export function arenaOdds(world: World, monster: Monster, stages: number = STAGE_REWARDS.length): number {
  const rehearsal = new Rehearsal();
  const levels = Array.from({ length: stages }, (_, won) => won + 1);
  return rehearsal.percent(() =>
    levels.every((level) => rehearsal.beats(monster, randomEnemy(world, rehearsal.random, level))),
  );
}

/** The team enters in its order, each when the one before has fallen. The opponents use their potions. */
export function missionOdds(world: World, chapter: number, team: readonly Monster[]): number {
  const rehearsal = new Rehearsal();
  const opponents = opponentsOf(world, chapter);
  return rehearsal.percent(() => rehearsal.wins(chapterFight(chapter, team, opponents)));
}
