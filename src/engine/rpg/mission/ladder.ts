import { deriveSeed, Random } from '../../random.js';
import type { HabitName } from '../fight/habits.js';
import { FIGHT_ROLES } from '../fight/roles.js';
import { type Refusal, refuse } from '../state.js';
import { MAX_LEVEL } from '../stats.js';
import type { User } from '../world.js';
import { nextChapter } from './chapters.js';
import type { Encounter } from './opponents.js';

/** Fixed, so that every agent climbs the same ladder and streaks can be compared. */
const LADDER_SEED = 2024;
const FIRST_MIGHT = 2;
const MIGHT_A_RUNG = 0.1;
const PAY_A_RUNG = 90;
const HABITS: readonly HabitName[] = ['brawler', 'boxer', 'scrapper', 'medic', 'trickster', 'berserker', 'champion'];

/** Rungs are counted from 0. */
export function ladderEncounter(rung: number): Encounter {
  const random = new Random(deriveSeed(LADDER_SEED, rung));
  return {
    level: MAX_LEVEL,
    might: FIRST_MIGHT + MIGHT_A_RUNG * rung,
    pays: PAY_A_RUNG * (rung + 1),
    opponents: FIGHT_ROLES.map(() => [random.pick(FIGHT_ROLES), random.pick(HABITS)]),
  };
}

export function ladderRefusal(user: User): Refusal | undefined {
  return nextChapter(user) === undefined ? undefined : refuse('locked', 'The ladder opens when the story is won.');
}
