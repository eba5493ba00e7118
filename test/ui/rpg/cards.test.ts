import { expect, it } from 'vitest';
import { STARTER_WORLD } from '../../../src/repository/saves/library.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { generatedSprite } from '../../../src/ui/rpg/art/generated.js';
import { DRAWN_MONSTERS } from '../../../src/ui/rpg/art/monsters.js';
import { saveFolder, useQuickHashes } from '../../support/rpg.js';
import { enter, loggedIn } from './keys.js';

useQuickHashes();

it('the odds are shown wherever a monster is chosen or trained', async () => {
  const screen = await loggedIn(saveFolder());
  await enter(screen, ':arena');
  await screen.shows(/Jab clears all five stages \d+% of the time/);
  await enter(screen, ':laboratory');
  await screen.shows(/battle +\d+% → \d+%.*arena stages +\d+% → \d+%.*story fight, played well +\d+% → \d+%/s);
  await enter(screen, ':battle');
  await screen.shows(/Jab wins \d+% of the time/);
});

it('any key skips the animation of a level-up', async () => {
  const screen = await loggedIn(saveFolder());
  await enter(screen, ':laboratory', '');
  await screen.press('\rx');
  expect(screen.text()).toMatch(/Level +2 → 3/);
});

it('the field guide tells which species are owned, with the stats that the mission uses', async () => {
  const screen = await loggedIn(saveFolder());
  await enter(screen, ':guide');
  expect(screen.text()).toMatch(
    /You own 1 of 4 species.*Jab +130 +10 +574 +✓ Lv 1.*Wall +87 +40 +1005 +┃.*125, DEF 10, HP 600/s,
  );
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
