import { FIGHTS_A_CHAPTER, nextChapter, placeOf } from '../../../engine/rpg/mission/chapters.js';
import type { StoryTarget, Target } from '../../../engine/rpg/mission/target.js';
import type { Species, User, Way } from '../../../engine/rpg/world.js';
import { shortened } from '../display/wording.js';
import type { Scene } from '../shell/scene.js';
import { SCRIPT } from './script.js';

export function chapterTitle(chapter: number): string {
  return `Chapter ${chapter + 1}: ${SCRIPT[chapter].title}`;
}

export function titleOf(target: Target): string {
  if (target.kind !== 'story') return `Forest: ${target.trail} ${target.kind}`;
  return `Chapter ${target.chapter + 1}, fight ${placeOf(target) + 1}: ${SCRIPT[target.chapter].fights[target.part]}`;
}

export function nextStepText(user: User): string {
  const chapter = nextChapter(user);
  if (chapter === undefined) return 'The mission is complete. The expedition has a new seed every day.';
  return `Next in the mission: ${SCRIPT[chapter].title}, fight ${user.progress.fightsWon + 1} of ${FIGHTS_A_CHAPTER}.`;
}

export function openingScene(agent: string, starter: Species): Scene {
  return {
    title: 'Welcome to O.W.C.A.',
    lines: [
      'Danville used to be a quiet town. Then Dr. Asep Spakbor began building monsters, and stopped counting them.',
      'A platypus in a hat slides a folder across the desk. This is Purry, known as Agent P. He has never said a word, so it is all on index cards.',
      [
        'p',
        `"Welcome, Agent ${shortened(agent, 32)}. ${shortened(starter.name)} is yours now. Sari keeps the forest, and Bo the laboratory. They agree on nothing, so you decide."`,
      ],
      ['bo', 'Open Mission when you are ready. We will be in the van.'],
    ],
  };
}

/** The page before a fight. `way` is the one that led to the boss. */
export function sceneBefore(target: StoryTarget, way: Way | undefined): Scene {
  const { opening, plan, outcomes, boss } = SCRIPT[target.chapter];
  const pages = [opening, plan, [...(way ? [outcomes[way]] : []), ...boss]];
  return { title: chapterTitle(target.chapter), lines: pages[placeOf(target)] };
}

function endingFor(agent: string): Scene[] {
  const show: Scene['lines'] = [
    'Dr. Spakbor sits on the edge of the stage.',
    ['doctor', 'I only wanted somebody to come and see them.'],
    'Agent P reaches into his hat, and holds out a ticket. The doctor stares at it. Then, very carefully, he tears it in half.',
    ['p', '"Sentence: repair the bakery, and put on a monster show every Saturday."'],
    'It sells out.',
  ];
  const farewell: Scene['lines'] = [
    'On Monday there is a hat on your desk, with a card in the band.',
    [
      'p',
      `"Danville is safe. Good work, Agent ${shortened(agent, 32)}." You turn it over. "Front row, Saturday. Bring bagels."`,
    ],
    [
      'bo',
      'Half of his monsters are still out in the hills, and he wants them for the show. That is an expedition. I said that you would lead it.',
    ],
    'THE END',
  ];
  return [
    { title: 'The Monster Show', lines: show },
    { title: 'Mission complete', lines: farewell },
  ];
}

export function scenesAfter(chapter: number, agent: string): Scene[] {
  const aftermath = { title: chapterTitle(chapter), lines: SCRIPT[chapter].after };
  return chapter === SCRIPT.length - 1 ? [aftermath, ...endingFor(agent)] : [aftermath];
}
