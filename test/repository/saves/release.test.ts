import path from 'node:path';
import { expect, it } from 'vitest';
import { formatSave } from '../../../src/repository/saves/format.js';
import { attemptAt } from '../../../src/repository/saves/passwords.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { textIn } from '../../support/rpg.js';

const FOLDER = path.resolve(import.meta.dirname, '../../fixtures/save/1.0.0');

it('a save written by release 1.0.0 opens, logs in, and is written again byte for byte', async () => {
  const save = loadSave(FOLDER);
  const kim = save.world.users[1];
  expect(kim).toMatchObject({ username: 'Kim', oc: 110, chaptersWon: 1, items: { strength: 2 } });
  expect([kim.monsters[0].species.name, save.world.species.at(-1).name]).toEqual(['Emberkit', '=Zoë, "the" 1st']);
  expect(await attemptAt(kim.password, 'a;b c')).toEqual(kim.password);
  for (const [name, text] of Object.entries(formatSave(save))) expect(text).toBe(textIn(FOLDER, name));
});
