import type { Species } from '../../engine/rpg/world.js';
import { AGENT_P } from './art/cast.js';
import type { Scene } from './scene.js';
import { shortened } from './wording.js';

export function openingScene(agent: string, starter: Species): Scene {
  return {
    title: 'Welcome to O.W.C.A.',
    portrait: AGENT_P,
    paragraphs: [
      'Danville used to be a quiet town. Then Dr. Asep Spakbor began building monsters, and stopped counting them.',
      'A platypus in a hat slides a folder across the desk. This is Purry, known as Agent P. He has never said a word, so it is all on index cards.',
      `"Welcome, Agent ${agent}. ${shortened(starter.name)} is yours now. Catch monsters in the forest, earn OC in the arena, and train in the laboratory. Then we go after the doctor."`,
    ],
  };
}
