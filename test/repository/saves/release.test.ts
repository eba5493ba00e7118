import path from 'node:path';
import { expect, it } from 'vitest';
import { nextFights } from '../../../src/engine/rpg/mission/chapters.js';
import { formatSave } from '../../../src/repository/saves/format.js';
import { attemptAt, isWeak, renewIfWeak } from '../../../src/repository/saves/passwords.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { textIn } from '../../support/rpg.js';

const FOLDER = path.resolve(import.meta.dirname, '../../fixtures/save/1.0.0');

it('a save written by release 1.0.0 opens, logs in, and is written again byte for byte', async () => {
  const save = loadSave(FOLDER);
  const kim = save.world.users[1];
  expect(kim).toMatchObject({ username: 'Kim', oc: 110, chaptersWon: 1, items: { strength: 2 } });
  expect([kim.monsters[0].species.name, save.world.species.at(-1).name]).toEqual(['Emberkit', '=Zoë, "the" 1st']);
  expect(await attemptAt(kim.password, 'a;b c')).toEqual(kim.password);
  expect(nextFights(kim)).toEqual([{ kind: 'story', chapter: 1, part: 'opening' }]);
  for (const [name, text] of Object.entries(formatSave(save))) expect(text).toBe(textIn(FOLDER, name));
});

it('a hash of release 1.0.0 is renewed at full strength', async () => {
  const kim = loadSave(FOLDER).world.users[1];
  expect(isWeak(kim.password)).toBe(true);
  await renewIfWeak(kim, 'a;b c');
  expect([kim.password.text.slice(0, 17), isWeak(kim.password)]).toEqual(['scrypt$16384$8$5$', false]);
});

it('a save written by release 1.1.0 opens in the middle of a chapter, logs in, and is written again byte for byte', async () => {
  const folder = path.join(FOLDER, '../1.1.0');
  const save = loadSave(folder);
  const [kim] = save.world.users;
  expect([kim.chaptersWon, kim.progress, save.warnings]).toEqual([
    1,
    { fightsWon: 2, way: 'bold', bounties: { ridge: 2, quarry: 1, marsh: 0 }, trailWins: 0, streak: 0, bestStreak: 0 },
    [],
  ]);
  expect(await attemptAt(kim.password, 'a;b c')).toEqual(kim.password);
  const files = Object.entries(formatSave(save));
  expect(files).toHaveLength(7);
  for (const [name, text] of files) expect(text).toBe(textIn(folder, name));
});

it('a save written by release 2.0.0 opens with its best run and the one under way, and is written again byte for byte', () => {
  const folder = path.join(FOLDER, '../2.0.0');
  const save = loadSave(folder);
  const [{ runs, progress }] = save.world.users;
  expect([save.warnings, progress.trailWins, progress.bestStreak]).toEqual([[], 3, 4]);
  expect(runs).toMatchObject([
    { seed: 417254, state: 'won', fightsWon: 10, turns: 100, charms: ['dice', 'lunch', 'watch', 'cactus'] },
    { seed: 7, state: 'reward', fightsWon: 1, team: [{ kind: { name: 'Emberkit' }, level: 1, damage: 296 }, {}, {}] },
  ]);
  const files = Object.entries(formatSave(save));
  expect(files).toHaveLength(8);
  for (const [name, text] of files) expect(text).toBe(textIn(folder, name));
});
