import { enter, type Joined, newFight } from './fight.js';
import { newFighter } from './fighter.js';
import { type Game, type Plan, type Refusal, refuse } from './state.js';
import { byStrength, speciesByStrength } from './stats.js';
import { isWithin, type Monster, POTIONS, type Potion, type User, type World } from './world.js';

export const TEAM_SIZE = 3;

export interface Chapter {
  readonly reward: number;
  /** In order of entry. `rank` places the species in its world, from 0 for the weakest to 1 for the strongest. */
  readonly opponents: readonly { rank: number; level: number }[];
  /** What each opponent carries. */
  readonly potions: readonly Potion[];
}

// biome-ignore format: a table
export const CHAPTERS: readonly Chapter[] = [
  { reward: 150, potions: [], opponents: [{ rank: 0, level: 2 }] },
  { reward: 300, potions: ['healing'], opponents: [{ rank: 0.05, level: 1 }, { rank: 0.15, level: 2 }] },
  { reward: 600, potions: ['strength'], opponents: [{ rank: 0.25, level: 3 }, { rank: 0.3, level: 3 }] },
  { reward: 1000, potions: ['resilience', 'healing'], opponents: [{ rank: 0.45, level: 3 }, { rank: 0.6, level: 3 }, { rank: 0.75, level: 4 }] },
  { reward: 2000, potions: POTIONS, opponents: [{ rank: 1, level: 4 }, { rank: 1, level: 4 }, { rank: 1, level: 5 }] },
];

/** Counted from 0. None once the story is won. */
export function nextChapter(user: User): number | undefined {
  return user.chaptersWon < CHAPTERS.length ? user.chaptersWon : undefined;
}

/** Different species, as far as the world has enough. */
export function opponentsOf(world: World, chapter: number): Monster[] {
  const ladder = speciesByStrength(world).reverse();
  if (ladder.length === 0) return [];
  let rung = ladder.length;
  const fromLast = CHAPTERS[chapter].opponents.toReversed().map(({ rank, level }) => {
    rung = Math.max(0, Math.min(rung - 1, Math.round(rank * (ladder.length - 1))));
    return { species: ladder[rung], level };
  });
  return fromLast.reverse();
}

/** The team to suggest: `leader`, if given, and then the strongest. */
export function strongestTeam(user: User, leader?: Monster): Monster[] {
  return [...new Set([...(leader ? [leader] : []), ...byStrength(user.monsters)])].slice(0, TEAM_SIZE);
}

export function chapterFight(chapter: number, team: readonly Monster[], opponents: readonly Monster[]): Joined {
  const teams = { player: team.map(newFighter), enemy: opponents.map(newFighter) };
  const mission = { chapter, teams, enemyPotions: CHAPTERS[chapter].potions };
  return { ...newFight('mission', teams.enemy[0]), player: teams.player[0], mission };
}

export function chapterRefusal(user: User, chapter: number): Refusal | undefined {
  if (!isWithin(chapter, 0, CHAPTERS.length - 1)) return refuse('unknown', 'There is no such chapter.');
  return chapter > user.chaptersWon ? refuse('locked', `Win chapter ${user.chaptersWon + 1} first.`) : undefined;
}

export function teamRefusal(user: User, team: readonly Monster[]): Refusal | undefined {
  if (!team.every((monster) => user.monsters.includes(monster))) return refuse('unknown', 'That monster is not yours.');
  if (isWithin(team.length, 1, TEAM_SIZE) && new Set(team).size === team.length) return undefined;
  return refuse('invalid', `A team has 1 to ${TEAM_SIZE} monsters.`);
}

export function planMission(game: Game, user: User, chapter: number, team: readonly Monster[]): Plan {
  return (
    chapterRefusal(user, chapter) ??
    teamRefusal(user, team) ??
    (() => {
      const fight = chapterFight(chapter, team, opponentsOf(game.world, chapter));
      game.fight = fight;
      return [enter(fight, 'enemy', fight.enemy), enter(fight, 'player', fight.player)];
    })
  );
}
