import crypto from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { dataPath } from '../../../src/repository/places.js';
import { listRecoveries } from '../../../src/repository/saves/recovery.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { CONVERTED, saveFolder as originalFolder, SMALL_SAVE, textIn, useQuickHashes } from '../../support/rpg.js';
import { scratchFile, scratchFolder } from '../../support/scratch.js';
import { enter, loggedIn, openGame } from './keys.js';

useQuickHashes();

afterEach(() => vi.restoreAllMocks());

const saveFolder = (changes = {}) => originalFolder({ ...CONVERTED, ...changes });
const savedOc = (folder) => loadSave(folder).world.users[1].oc;

/** Ann has spent 300 of her 5000 OC, and not saved. */
async function afterSpending(folder) {
  const screen = await loggedIn(folder);
  await enter(screen, ':laboratory', '', '');
  return screen;
}

it('quitting with nothing unsaved asks nothing', async () => {
  const screen = await loggedIn(saveFolder());
  await screen.press('q');
  expect(screen.exitStatus()).toBe(0);
});

it.each(['q', 'ctrl-c', ':exit\r'])('%j with unsaved progress offers to save', async (key) => {
  const folder = saveFolder();
  const screen = await afterSpending(folder);
  await screen.press(key);
  expect(screen.text()).toContain('You have unsaved progress.');
  await screen.press('escape', key, 'enter', 'enter');
  await vi.waitFor(() => expect(screen.exitStatus()).toBe(0), 60_000);
  expect(savedOc(folder)).toBe(4700);
});

it('quitting without saving leaves no trace', async () => {
  const folder = saveFolder();
  const screen = await afterSpending(folder);
  await screen.press('q', 'n');
  expect([screen.exitStatus(), textIn(folder, 'user.csv'), listRecoveries()]).toEqual([0, CONVERTED['user.csv'], []]);
});

it('a second Ctrl-C leaves a recovery copy, which the next start offers and a save retires', async () => {
  const folder = saveFolder();
  await (await afterSpending(folder)).press('ctrl-c', 'ctrl-c');
  expect((await openGame(saveFolder())).text()).not.toContain('Recover');
  const screen = await openGame(folder);
  expect(screen.text()).toContain('Recover unsaved progress?');
  await screen.press('enter');
  expect(screen.lines()[0]).toContain('unsaved');
  await enter(screen, ':save', '');
  await screen.shows('Saved in');
  expect([savedOc(folder), listRecoveries()]).toEqual([4700, []]);
});

it('loading warns of unsaved progress, and a bad folder leaves the game as it was', async () => {
  const screen = await afterSpending(saveFolder());
  await enter(screen, ':load', saveFolder({ 'user.csv': 'id' }));
  expect(screen.text()).toContain('user.csv');
  expect(screen.lines()[0]).toContain('4700 OC');
  await screen.press('ctrl-u');
  await enter(screen, saveFolder());
  expect(screen.text()).toContain('You have unsaved progress.');
  await screen.press('n');
  expect(screen.lines()[0]).toMatch(/guest +saved/);
});

it('of two copies on one save, the second to save is asked first', async () => {
  const folder = saveFolder();
  const [first, second] = [await afterSpending(folder), await loggedIn(folder)];
  await enter(first, ':save', '');
  await first.shows('Saved in');
  await enter(second, ':save', '');
  await second.shows('Overwrite?');
  await second.press('enter');
  expect(savedOc(folder)).toBe(4700);
  await second.press('enter', 'y');
  expect(savedOc(folder)).toBe(5000);
});

it('after a full disk the game goes on, and can save elsewhere', async () => {
  const folder = saveFolder();
  const screen = await afterSpending(folder);
  vi.spyOn(fs, 'writeFileSync').mockImplementationOnce(() => {
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  await screen.press('q', 'y', 'enter');
  await screen.shows(/disk[\s┃│]+.*full/s);
  expect([screen.exitStatus(), savedOc(folder)]).toEqual([undefined, 5000]);
  const other = scratchFolder();
  await enter(screen, other);
  expect([screen.exitStatus(), savedOc(other)]).toEqual([0, 4700]);
});

it('a data folder that cannot be written stops neither play nor a save by path', async () => {
  process.env.BLASTDECK_HOME = path.join(scratchFile('file', ''), 'home');
  const screen = await openGame();
  await enter(screen, ':register', 'Kim', 'pw', '', '', ':save', '');
  await screen.shows('Cannot save in');
  await screen.press('escape', 'ctrl-c', 'ctrl-c');
  expect(screen.text()).toContain('No recovery copy could be written');
  const folder = scratchFolder();
  await enter(screen, '', folder);
  expect(loadSave(folder).world.users[0].username).toBe('Kim');
});

it('hashing many passwords shows progress, and can be cancelled', async () => {
  const crowd = { 'user.csv': `${CONVERTED['user.csv']}3;Cy;pw;agent;0;0\n` };
  const { scrypt } = crypto;
  // The first hash ends, and the others never do.
  let hashes = 0;
  crypto.scrypt = (...args) => hashes++ === 0 && scrypt(...args);
  const folder = saveFolder(crowd);
  const screen = await openGame(folder);
  await enter(screen, ':save', '');
  await screen.shows('1 of 3 passwords protected');
  await screen.press('escape', 'escape');
  expect(screen.text()).not.toContain('protected');
  expect(textIn(folder, 'user.csv')).toBe(crowd['user.csv']);
});

it.each([
  ['overwritten by another game', async (folder) => enter(await afterSpending(folder), ':save', '')],
  ['deleted', (folder) => fs.rmSync(path.join(folder, 'user.csv'))],
])('a game whose folder was %s stops saying "saved", and asks before it quits', async (_, change) => {
  const folder = saveFolder();
  const [idle, quitting] = [await loggedIn(folder), await loggedIn(folder)];
  await change(folder);
  await quitting.press('q');
  expect(quitting.text()).toContain('Another game or program has changed the folder');
  await idle.shows('unsaved: folder changed');
  await quitting.press('ctrl-c');
  expect(listRecoveries()).toHaveLength(1);
});

it('the first save of a 2024 folder says so, and makes a copy unless told to convert', async () => {
  const folder = originalFolder();
  const screen = await afterSpending(folder);
  await enter(screen, ':save');
  expect(screen.text()).toContain('This save is from the 2024 game');
  await screen.press('enter');
  expect([textIn(folder, 'user.csv'), savedOc(dataPath('saves', path.basename(folder)))]).toEqual([
    SMALL_SAVE['user.csv'],
    4700,
  ]);

  const other = await openGame(folder);
  await other.press('n');
  await enter(other, ':login', 'Ann', 'ann-pw', ':laboratory', '', '');
  await enter(other, ':save', folder);
  expect(other.text()).toContain('Convert in place?');
  await other.press('n', 'tab', 'y');
  expect(savedOc(folder)).toBe(4700);
  await enter(other, ':save');
  expect(other.text()).not.toContain('2024');
});

it.each([
  ['the name that was offered', () => ''],
  ['a path of its own', scratchFolder],
])('a 2024 folder that was saved under %s offers to continue that copy', async (_, place) => {
  const folder = originalFolder();
  await enter(await afterSpending(folder), ':save', place());
  const screen = await openGame(folder);
  expect(screen.text()).toContain('Continue the copy?');
  await enter(screen, '', ':login', 'Ann', 'ann-pw');
  expect(screen.lines()[0]).toContain('4700 OC');
  await enter(screen, ':load', folder);
  expect(screen.text()).toContain('Continue the copy?');
});

it('a recovery copy of a 2024 folder does not convert it unasked either', async () => {
  const folder = originalFolder();
  await (await afterSpending(folder)).press('ctrl-c', 'ctrl-c');
  const screen = await openGame(folder);
  await enter(screen, '', ':save', '');
  await screen.shows('Saved in');
  expect(textIn(folder, 'user.csv')).toBe(SMALL_SAVE['user.csv']);
});

it('a password of release 1.0.0 is renewed by logging in', async () => {
  const salt = 'A'.repeat(22);
  const key = crypto.scryptSync('ann-pw', Buffer.from(salt, 'base64url'), 32, { p: 1 }).toString('base64url');
  const folder = saveFolder({
    'user.csv': CONVERTED['user.csv'].replace('ann-pw', () => `scrypt$16384$8$1$${salt}$${key}`),
  });
  await enter(await loggedIn(folder), ':save', '');
  expect(textIn(folder, 'user.csv')).toContain('Ann;scrypt$16384$8$5$');
  expect((await loggedIn(folder)).lines()[0]).toContain('Ann');
});
