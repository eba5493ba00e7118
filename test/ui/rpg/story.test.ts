import { expect, it } from 'vitest';
import { dataPath } from '../../../src/repository/places.js';
import { STARTER_WORLD } from '../../../src/repository/saves/library.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { generatedSprite } from '../../../src/ui/rpg/art/generated.js';
import { DRAWN_MONSTERS } from '../../../src/ui/rpg/art/monsters.js';
import { plus, saveFolder } from '../../support/rpg.js';
import { enter, fightOn, loggedIn, ocShown, openGame } from './keys.js';

it('the story is played from a new game to its ending by keys, saving and reloading after each chapter', async () => {
  const screen = await openGame();
  const earn = async (oc) => {
    while (ocShown(screen) < oc) {
      await enter(screen, ':arena', '');
      await fightOn(screen);
    }
  };
  const train = async (name, prices) => {
    for (const price of prices) {
      await earn(price);
      await enter(screen, ':laboratory', `/${name}`, '', '');
    }
  };
  const buy = async (name, price, quantity = '') => {
    await earn(price);
    await enter(screen, ':shop', `/${name}`, '', quantity);
  };
  const preparations = [
    async () => {},
    () => train('Puddlepop', [300, 500, 800, 1000]),
    () => buy('Drakonator', 950),
    () => train('Drakonator', [300, 500, 800, 1000]).then(() => buy('Cogsworm', 650)),
    () => train('Cogsworm', [300, 500, 800, 1000]),
  ];
  await enter(screen, ':register', 'Kim', 'pw', 'j', '');
  for (const [chapter, prepare] of preparations.entries()) {
    await prepare();
    do {
      if (chapter === 4) for (const potion of ['Strength', 'Resilience', 'Healing']) await buy(potion, 75, '3');
      await enter(screen, ':mission', '', '');
      await screen.shows(/This team wins \d+% of the time/);
      await screen.press('enter');
      await fightOn(screen, 'srh');
    } while (!screen.text().includes('You won!'));
    await enter(screen, '', '');
    if (chapter === 4) {
      await screen.press('enter');
      expect(screen.text()).toMatch(/Good work, Agent Kim.*THE END/s);
      await screen.press('enter');
    }
    await enter(screen, ':save', '');
    await screen.shows('Saved in');
    await enter(screen, ':load', '', ':login', 'Kim', 'pw', ':mission');
    expect(screen.text().match(/✓ won/g)).toHaveLength(chapter + 1);
  }
  expect(screen.text()).toMatch(/collar in the bakery.*Danville is safe.*The mission is complete/s);
  expect(loadSave(dataPath('saves', 'danville')).world.users[0].chaptersWon).toBe(5);
});

it('a team is chosen with the space bar, in order, and switched in the fight', async () => {
  const screen = await loggedIn(saveFolder(plus('monster_inventory.csv', '2;2;1', '2;3;1', '2;4;1')));
  await enter(screen, ':mission', '', '');
  await screen.press('down', 'down', ' ');
  expect(screen.text()).toContain('A team has 1 to 3 monsters.');
  await screen.press('up', ' ', 'down', ' ');
  expect(screen.text()).toMatch(/\[1\] Jab.*\[ \] Wall.*\[3\] Glass.*\[2\] Mid/s);
  await screen.press('enter', 't', '2', 'x');
  expect(screen.text()).toMatch(/Go, Mid!.*Enemy Glass hits for/s);
});

it('the odds are shown wherever a monster is chosen or trained', async () => {
  const screen = await loggedIn(saveFolder());
  await enter(screen, ':arena');
  await screen.shows(/Jab clears all five stages \d+% of the time/);
  await enter(screen, ':laboratory');
  await screen.shows(/forest +\d+% → \d+%.*arena stages +\d+% → \d+%.*Chapter 1, alone +\d+% → \d+%/s);
  await enter(screen, ':battle');
  await screen.shows(/Jab wins \d+% of the time/);
});

it('any key skips the animation of a level-up', async () => {
  const screen = await loggedIn(saveFolder());
  await enter(screen, ':laboratory', '');
  await screen.press('\rx');
  expect(screen.text()).toMatch(/Level +2 → 3/);
});

it('the field guide tells which species are owned', async () => {
  const screen = await loggedIn(saveFolder());
  await enter(screen, ':guide');
  expect(screen.text()).toMatch(/You own 1 of 4 species.*Jab +125 +10 +600 +✓ Lv 1.*Wall +50 +50 +1200 +┃/s);
});

it('every species of the starter world is drawn', () => {
  const names = loadSave(STARTER_WORLD).world.species.map(({ name }) => name.toLowerCase());
  expect([...DRAWN_MONSTERS.keys()]).toEqual(names);
});

it('any other name has a shape of its own, which is always the same', () => {
  const names = ['漢', '', 'ab', 'ba', ...Array.from({ length: 500 }, (_, number) => `Species${number}`)];
  expect(new Set(names.map((name) => generatedSprite(name).pixels.join())).size).toBe(names.length);
  expect(generatedSprite('Zuko')).toEqual(generatedSprite('Zuko'));
});
