import { type Refusal, refuse } from '../state.js';
import type { User } from '../world.js';
import type { Encounter } from './opponents.js';
import type { Part, StoryTarget } from './target.js';

/** The safe way gives supplies. The bold way is harder, pays more, and leaves the boss's last monster with this much HP. */
export const SABOTAGED_HP_PERCENT = 75;
export const FIGHTS_A_CHAPTER = 3;

const PLACE_OF: Record<Part, number> = { opening: 0, safe: 1, bold: 1, boss: 2 };

// biome-ignore format: a table
export const CHAPTERS: readonly Record<Part, Encounter>[] = [
  {
    opening: { level: 1, might: 1, pays: 30, isForStarter: true, gives: { monster_ball: 3 }, opponents: [['same', 'brawler', 1.2]] },
    safe: { level: 1, might: 1.15, pays: 30, isForStarter: true, gives: { healing: 2 }, opponents: [['same', 'boxer', 1.3]] },
    bold: { level: 1, might: 1.1, pays: 120, opponents: [['same', 'boxer'], ['threat', 'brawler', 0.8]] },
    boss: { level: 1, might: 1.8, pays: 90, gives: { monster_ball: 2 }, opponents: [['threat', 'brawler'], ['prey', 'boxer', 0.8], ['same', 'brawler', 0.8]] },
  },
  {
    opening: { level: 2, might: 2.35, pays: 60, opponents: [['threat', 'medic'], ['same', 'brawler']] },
    safe: { level: 2, might: 2.6, pays: 60, gives: { healing: 2, monster_ball: 1 }, opponents: [['prey', 'boxer'], ['threat', 'brawler']] },
    bold: { level: 2, might: 2, pays: 180, opponents: [['same', 'scrapper'], ['threat', 'medic', 1.3]] },
    boss: { level: 2, might: 2, pays: 120, gives: { monster_ball: 2 }, opponents: [['prey', 'boxer', 0.8], ['same', 'scrapper', 0.8], ['threat', 'medic', 1.3]] },
  },
  {
    opening: { level: 3, might: 2.6, pays: 60, opponents: [['prey', 'trickster', 1.2], ['threat', 'trickster', 1.2]] },
    safe: { level: 3, might: 2.7, pays: 60, gives: { healing: 2, strength: 1 }, opponents: [['same', 'medic'], ['prey', 'boxer']] },
    bold: { level: 3, might: 2.8, pays: 210, opponents: [['threat', 'brawler', 2.2]] },
    boss: { level: 3, might: 2.65, pays: 150, gives: { monster_ball: 2 }, opponents: [['same', 'trickster'], ['threat', 'boxer'], ['prey', 'brawler', 1.3]] },
  },
  {
    opening: { level: 4, might: 2.8, pays: 90, opponents: [['same', 'berserker', 1.2], ['prey', 'berserker', 1.2]] },
    safe: { level: 4, might: 2.8, pays: 90, gives: { healing: 3 }, opponents: [['threat', 'boxer'], ['same', 'medic']] },
    bold: { level: 4, might: 2.6, pays: 240, teamSize: 2, opponents: [['prey', 'trickster'], ['threat', 'berserker']] },
    boss: { level: 4, might: 2.2, pays: 180, gives: { monster_ball: 2 }, opponents: [['threat', 'medic'], ['prey', 'trickster'], ['same', 'berserker', 1.3]] },
  },
  {
    opening: { level: 5, might: 2.9, pays: 120, opponents: [['prey', 'scrapper', 0.6], ['same', 'trickster', 0.6], ['threat', 'berserker', 0.6]] },
    safe: { level: 5, might: 2.35, pays: 120, gives: { healing: 3, strength: 3 }, opponents: [['same', 'boxer'], ['threat', 'medic']] },
    bold: { level: 5, might: 1.5, pays: 300, teamSize: 1, opponents: [['prey', 'champion', 1.6]] },
    boss: { level: 5, might: 2.15, pays: 2000, opponents: [['prey', 'trickster'], ['same', 'berserker'], ['threat', 'champion', 1.7]] },
  },
];

/** Counted from 0. None once the story is won. */
export function nextChapter(user: User): number | undefined {
  return user.chaptersWon < CHAPTERS.length ? user.chaptersWon : undefined;
}

/** The fight at a place in a chapter: two for the second place, where the agent chooses a way. */
export function fightsAt(chapter: number, place: number): StoryTarget[] {
  const parts = (Object.keys(PLACE_OF) as Part[]).filter((part) => PLACE_OF[part] === place);
  return parts.map((part) => ({ kind: 'story', chapter, part }));
}

export function placeOf({ part }: StoryTarget): number {
  return PLACE_OF[part];
}

export function nextFights(user: User): StoryTarget[] {
  const chapter = nextChapter(user);
  return chapter === undefined ? [] : fightsAt(chapter, user.progress.fightsWon);
}

/** Whether a win would move the story on, rather than repeat a part of it. */
export function isNext(user: User, target: StoryTarget): boolean {
  return target.chapter === user.chaptersWon && placeOf(target) === user.progress.fightsWon;
}

export function storyRefusal(user: User, target: StoryTarget): Refusal | undefined {
  if (!CHAPTERS[target.chapter]?.[target.part]) return refuse('unknown', 'There is no such chapter.');
  if (target.chapter > user.chaptersWon) return refuse('locked', `Win chapter ${user.chaptersWon + 1} first.`);
  const isAhead = target.chapter === user.chaptersWon && placeOf(target) > user.progress.fightsWon;
  return isAhead ? refuse('locked', 'Win the fights before it first.') : undefined;
}

export function advanceStory(user: User, { part }: StoryTarget): void {
  const { progress } = user;
  if (part === 'boss') user.chaptersWon++;
  progress.trailWins = 0;
  progress.fightsWon = (progress.fightsWon + 1) % FIGHTS_A_CHAPTER;
  progress.way = part === 'safe' || part === 'bold' ? part : undefined;
}
