import { nextChapter } from '../../engine/rpg/campaign.js';
import type { Species, User } from '../../engine/rpg/world.js';
import { AGENT_P, DR_SPAKBOR } from './art/cast.js';
import type { Sprite } from './art/sprite.js';
import type { Scene } from './scene.js';
import { shortened } from './wording.js';

interface ChapterText {
  readonly title: string;
  /** What to do to get ready for it. */
  readonly advice: string;
  readonly speaker: Sprite;
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** One short line, for the story so far. */
  readonly recap: string;
}

export const STORY: readonly ChapterText[] = [
  {
    title: 'Trouble at the Bakery',
    advice: 'Next: the mission begins at the bakery. One monster may be enough.',
    speaker: AGENT_P,
    before: [
      'Something has broken into the Danville bakery and eaten everything but the bagels.',
      'Agent P holds up a card: "Small monster. Probably." He turns it over. "You first."',
    ],
    after: [
      'The monster sits down in the flour and sneezes. Its collar has a tag: PROTOTYPE 1. IF FOUND, FEAR ME. Below that is a return address at the docks.',
      '"He will have better ones," says the next card. "Earn OC in the arena: even one stage pays. Then buy a level in the laboratory."',
    ],
    recap: 'A collar in the bakery led to the docks.',
  },
  {
    title: 'Night Shift at the Docks',
    advice:
      'Next: two guards at the docks. Earn OC in the arena, and raise a monster to level 3 or 4 in the laboratory.',
    speaker: AGENT_P,
    before: [
      'Fog, rope, and forty crates stencilled NOT PARTS FOR A SECRET MACHINE.',
      'Two monsters are on guard, each with a healing potion in its lunch box.',
      '"Two in a row, and no rest in between," warns the card. "You may bring up to three."',
    ],
    after: [
      'The crates hold loudspeakers, hundreds of them, and a delivery note for the top of the radio mast.',
      'Agent P looks at it for a long time. He draws a worried face on a card, and files it.',
    ],
    recap: 'The crates were bound for the radio mast.',
  },
  {
    title: 'The Radio Mast',
    advice: 'Next: the radio mast. Bring a second monster, caught in the forest or bought with arena winnings.',
    speaker: DR_SPAKBOR,
    before: [
      'Three hundred steps up, a screen flickers on.',
      '"A platypus and an intern? I am Dr. Asep Spakbor, and this mast will carry my Obey-o-Phone to every monster in the land. One hum, and they all do as I say. Somebody finally will!"',
      '"Guards! Drink your vitamins and throw these two off."',
    ],
    after: [
      'You pull the plug, and the mast falls silent. So does the doctor, but only to find his other microphone.',
      '"That was the spare! The real one is somewhere you will never look!" Behind him, a window shows the inside of a waterwheel.',
    ],
    recap: 'The mast fell silent, but it was the spare.',
  },
  {
    title: 'Under the Old Mill',
    advice:
      'Next: three veterans under the mill. Fill your team with strong species from the field guide, and train them on arena pay.',
    speaker: AGENT_P,
    before: [
      'Under the mill is a factory, and in the factory are rows of empty pens. Each has a name on it, a blanket, and a bowl.',
      'Three veterans block the lift. They look less fierce than tired.',
      '"He takes good care of them," says the card. "They will still flatten you. Bring potions."',
    ],
    after: [
      'By the lift hangs a framed poster: MY FIRST MONSTER SHOW, BY ASEP, AGE 9. Pinned to it are fifty tickets. None has been torn.',
      'Agent P takes one and tucks it into his hat. The lift has a single button, marked ME.',
    ],
    recap: 'Under the mill: a lift, and unsold tickets.',
  },
  {
    title: "The Doctor's Finest",
    advice:
      "Next: Dr. Spakbor's finest. Bring three strong species at level 5, with every potion for each. The arena will pay for it.",
    speaker: DR_SPAKBOR,
    before: [
      'The lift opens on a stage with a red curtain. The Obey-o-Phone hums in the wings, a minute from full power.',
      '"Thirty years I have waited for an audience, and I get you. Very well! Sit anywhere."',
      'He hauls on a rope. "Behold the three strongest monsters in all of Danville!"',
    ],
    after: [
      "The last of the doctor's monsters topples backwards, straight through the Obey-o-Phone. The hum sinks to a burp, and stops.",
      'All over Danville, monsters blink, put down whatever they were chewing, and wander home to the forest.',
    ],
    recap: 'The Obey-o-Phone is scrap. Danville is safe.',
  },
];

export function chapterTitle(chapter: number): string {
  return `Chapter ${chapter + 1}: ${STORY[chapter].title}`;
}

export function adviceFor(user: User): string {
  const chapter = nextChapter(user);
  if (chapter !== undefined) return STORY[chapter].advice;
  return 'The mission is complete. There is still a field guide to fill, and any chapter can be played again.';
}

export function openingScene(agent: string, starter: Species): Scene {
  return {
    title: 'Welcome to O.W.C.A.',
    portrait: AGENT_P,
    paragraphs: [
      'Danville used to be a quiet town. Then Dr. Asep Spakbor began building monsters, and stopped counting them.',
      'A platypus in a hat slides a folder across the desk. This is Purry, known as Agent P. He has never said a word, so it is all on index cards.',
      `"Welcome, Agent ${shortened(agent, 32)}. ${shortened(starter.name)} is yours now. Catch monsters in the forest, earn OC in the arena, and train in the laboratory. Then we go after the doctor."`,
    ],
  };
}

export function sceneBefore(chapter: number): Scene {
  return { title: chapterTitle(chapter), portrait: STORY[chapter].speaker, paragraphs: STORY[chapter].before };
}

function endingFor(agent: string): Scene[] {
  const show = [
    'Dr. Spakbor sits on the edge of the stage. "I only wanted somebody to come and see them," he says.',
    'Agent P reaches into his hat, and holds out a ticket. The doctor stares at it. Then, very carefully, he tears it in half.',
    'He is sentenced to repair the bakery, and to put on a monster show every Saturday. It sells out.',
  ];
  const farewell = [
    `On Monday there is a hat on your desk, and a card in the band: "Danville is safe. Good work, Agent ${shortened(agent, 32)}."`,
    'You turn it over. "Front row, Saturday. Bring bagels."',
    'THE END',
  ];
  return [
    { title: 'The Monster Show', portrait: DR_SPAKBOR, paragraphs: show },
    { title: 'Mission complete', portrait: AGENT_P, paragraphs: farewell },
  ];
}

export function scenesAfter(chapter: number, agent: string): Scene[] {
  const aftermath = { ...sceneBefore(chapter), paragraphs: STORY[chapter].after };
  return chapter === STORY.length - 1 ? [aftermath, ...endingFor(agent)] : [aftermath];
}
