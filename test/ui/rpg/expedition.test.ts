import { expect, it } from 'vitest';
import { loadSave } from '../../../src/repository/saves/save.js';
import { headerOf } from '../../../src/repository/saves/sheets.js';
import { CONVERTED, saveFolder, useQuickHashes } from '../../support/rpg.js';
import { enter, loggedIn } from './keys.js';

useQuickHashes();

const OPEN = { 'user.csv': `${CONVERTED['user.csv'].replace('5000;0', '5000;2')}3;Cy;cy-pw;agent;0;5\n` };
const sheet = (name, row) => ({ [name]: `${headerOf(name).join(';')}\n${row}\n` });
const UNDER_WAY = sheet('blastdeck_expedition.csv', '2;7;way;4;40;hat;1;9;0;2;9;0;3;9;0');
const savedRuns = (folder) =>
  loadSave(folder).world.users[1].runs.map(({ state, fightsWon }) => `${state} ${fightsWon}`);

/** Does what `w` says. */
async function fight(screen) {
  while (!screen.text().includes('enter continue')) await screen.press('zw\rz');
}

it('a run is started from a typed seed, drafted, fought, rewarded, saved and continued', async () => {
  const folder = saveFolder(OPEN);
  const screen = await loggedIn(folder);
  await enter(screen, ':expedition');
  expect(screen.text()).toMatch(/Seed of the day: 2\d{7}/);
  await screen.press('down', 'down');
  await enter(screen, '', 'seven');
  expect(screen.text()).toContain('A seed is a whole number');
  await screen.press('ctrl-u');
  await enter(screen, '7', '', '', '');
  await screen.shows(/Expedition 7: fight 1 of 10.*The safe way +. +\d+% +\d+%/s);
  await screen.press('enter');
  await fight(screen);
  await screen.press('enter');
  expect(screen.text()).toContain('Take one reward');
  const offers = screen.lines().slice(1, -2);
  await enter(screen, ':save', '');
  const later = await loggedIn(folder);
  await enter(later, ':expedition', '');
  expect(later.lines().slice(1, -2)).toEqual(offers);
});

it.each([
  ['without saving', ['q', 'n']],
  ['with saving', ['q', 'y', 'enter']],
])('quitting in a fight, %s, loses a saved run', async (_, keys) => {
  const folder = saveFolder({ ...OPEN, ...UNDER_WAY });
  const screen = await loggedIn(folder);
  await enter(screen, ':expedition', '', '');
  await screen.press(...keys);
  expect([screen.exitStatus(), savedRuns(folder)]).toEqual([0, ['lost 4']]);
});

it('a saved run keeps a fight that it has won, and nothing else is saved unasked', async () => {
  const folder = saveFolder({ ...OPEN, ...UNDER_WAY });
  const screen = await loggedIn(folder);
  await enter(screen, ':laboratory', '', '', ':expedition', '', '');
  await fight(screen);
  await screen.press('q');
  expect(screen.text()).toContain('You have unsaved progress');
  await screen.press('n');
  expect([savedRuns(folder), loadSave(folder).world.users[1].oc]).toEqual([['reward 5'], 5000]);
});

it("fleeing asks first, and the table has every agent's runs and a ladder's streak", async () => {
  const streak = sheet('blastdeck_mission.csv', '3;5;0;;0;0;0;2;13');
  const screen = await loggedIn(saveFolder({ ...OPEN, ...UNDER_WAY, ...streak }));
  await enter(screen, ':expedition', '', '');
  await screen.press('f');
  expect(screen.text()).toContain('Leaving a fight loses the run');
  await screen.press('y', 'enter');
  expect(screen.text()).toMatch(/5040 OC.*Run 7 ended after 4 wins/s);
  await screen.press('end', 'enter');
  expect(screen.text()).toMatch(/Ann +4 of 10 +40 +7.*Cy +ladder 13/s);
});

it('a run in which nobody stands shows no chance, and says why it cannot fight', async () => {
  const fallen = sheet('blastdeck_expedition.csv', '2;7;way;4;40;;1;1;9999;2;1;9999;3;1;9999');
  const screen = await loggedIn(saveFolder({ ...OPEN, ...fallen }));
  await enter(screen, ':expedition', '', '');
  await screen.shows(/safe way.* 0%.*It has fainted/s);
});
