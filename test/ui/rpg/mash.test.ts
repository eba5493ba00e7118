import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { listSaves } from '../../../src/repository/saves/library.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { CONVERTED, plus, saveFolder, useQuickHashes } from '../../support/rpg.js';
import { scratchFolder } from '../../support/scratch.js';
import { enter, loggedIn, openGame } from './keys.js';

useQuickHashes();

const KEYS_A_SCREEN = Number(process.env.FUZZ_RUNS ?? 100);
const SEED = Number(process.env.FUZZ_SEED ?? 2024);
const AWKWARD = {
  'user.csv': CONVERTED['user.csv'].replace('5000;0', '5000;2'),
  ...plus('monster.csv', `5;${'Long '.repeat(60)};9007199254740991;999;9007199254740991`, '6;漢😀{a,b}\x1b[2J;1;0;1'),
  ...plus('monster_inventory.csv', '2;5;5', '2;6;1', '9;1;1'),
  ...plus('monster_shop.csv', '5;9007199254740991;9007199254740991'),
};

// Random text can be typed as a path to save in, so the app under test may write in scratch folders alone.
const realMkdir = fs.mkdirSync;
beforeEach(() => {
  const scratch = path.join(path.dirname(scratchFolder()), 'blastdeck-test-');
  fs.mkdirSync = (place, options) => {
    if (String(place).startsWith(scratch)) return realMkdir(place, options);
    throw Object.assign(new Error('outside the scratch folders'), { code: 'EACCES' });
  };
});
afterEach(() => {
  fs.mkdirSync = realMkdir;
});

it.each([
  ...['register', 'login', 'load', 'save', 'help'].map((command) => ['', command]),
  ...['mission', 'forest', 'guide', 'battle', 'arena', 'inventory', 'laboratory', 'shop'].map((command) => [
    'Ann',
    command,
  ]),
  ...['expedition\r\r\r\r', 'mission\r\r\r', 'forest\r\r', 'battle\r', 'arena\r'].map((intoFight) => [
    'Ann',
    intoFight,
  ]),
  ...['shop', 'monster'].map((command) => ['Boss', command]),
])('random keys, pastes and resizes from %j on %j break nothing', async (name, command) => {
  const folder = saveFolder(AWKWARD);
  for (let round = 0; round * 50 < KEYS_A_SCREEN; round++) {
    const screen = name ? await loggedIn(folder, name) : await openGame(folder);
    await enter(screen, `:${command}`);
    await screen.mash(SEED + round, 50, [...'aaagxpishrbfdyn12 ']);
    for (let tries = 0; tries < 8 && screen.exitStatus() === undefined; tries++) await screen.press('ctrl-c');
    expect([0, 130]).toContain(screen.exitStatus());
    fs.rmSync(path.join(process.env.BLASTDECK_HOME, 'recovery'), { recursive: true, force: true });
  }
  for (const saved of [folder, ...listSaves().map((save) => save.folder)]) {
    expect(loadSave(saved).world.species.length).toBeGreaterThanOrEqual(6);
  }
});
