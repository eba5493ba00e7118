import { describe, expect, it } from 'vitest';
import { dataPath } from '../../../src/repository/places.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { plus, saveFolder, textIn, useQuickHashes } from '../../support/rpg.js';
import { enter, fightOn, loggedIn, ocShown, openGame } from './keys.js';

useQuickHashes();

it('a newcomer plays from registering to reloading, by keys alone', async () => {
  const screen = await openGame();
  await enter(screen, '', 'Kim');
  await screen.press('q:?;');
  expect(screen.text()).toMatch(/Password +\*{4} /);
  await screen.press('enter', 'down', 'enter');
  expect(screen.text()).toContain('Agent Kim. Puddlepop is');
  await enter(screen, '', ':battle');
  expect(screen.text()).toMatch(/Wild \w+ +Lv \d/);
  await screen.press('enter', 'z');
  expect(screen.text()).toMatch(/HP █+ 710\/710.*Attack +\d+-\d+ damage.*Monster ball +\d+%/s);
  await fightOn(screen);
  while (ocShown(screen) < 350) {
    await enter(screen, ':arena', '');
    await fightOn(screen);
    expect(screen.text()).toMatch(/Total reward +\d+ OC.*Stages won +\d of 5.*Damage dealt +\d+.*Damage taken +\d+/s);
  }
  const earned = ocShown(screen);
  await enter(screen, ':shop', '');
  await screen.press('2');
  expect(screen.text()).toContain(`That is 40 OC, which leaves you ${earned - 40}.`);
  await enter(screen, '', ':lab', '');
  expect(screen.text()).toMatch(/Upgrade\?.*HP +710 → 781.*Price +300 OC/s);
  await screen.press('y');
  expect(screen.lines()[0]).toMatch(new RegExp(`Kim +${earned - 340} OC +unsaved`));
  await enter(screen, ':save', '');
  await screen.shows('Saved in');
  expect(screen.lines()[0]).toMatch(/ saved/);
  await enter(screen, ':load', '');
  expect(screen.lines()[0]).toContain('guest');
  await enter(screen, ':login', 'kim', 'q:?;', ':inventory');
  expect(ocShown(screen)).toBe(earned - 340);
  expect(screen.text()).toMatch(/Puddlepop +2 +137 +22 +781.*Strength potion +2/s);
  await enter(screen, ':exit');
  expect(screen.exitStatus()).toBe(0);

  const next = await openGame();
  expect(next.text()).toContain('> Continue danville');
  await next.press('enter');
  expect(next.text()).toContain('> Login');
});

it("an admin's work is done by keys alone", async () => {
  const screen = await openGame();
  await enter(screen, ':admin', 'Root', 'pw', ':monster');
  await screen.press('a');
  await enter(screen, '=Sum;1', 'many');
  expect(screen.text()).toMatch(/=Sum;1.*many.*ATK must be a whole number from 1 to 99999/s);
  await screen.press('ctrl-u');
  await enter(screen, '70', '5', '300');
  expect(screen.text()).toMatch(/every agent, this one changes.*ATK \d+ → \d+/s);
  await enter(screen, '', ':shop');
  await screen.press('a', 'enter');
  await enter(screen, '4', '90');
  expect(screen.text()).toMatch(/In battle and arena.*70, DEF 5, HP 300.*> =Sum;1 +109 +5 +561 +4 +90/s);
  await enter(screen, '', '', '95');
  await screen.press('home', 'd', 'n', 'down', 'd', 'y');
  await enter(screen, ':save', 'shopfront');
  await screen.shows('Saved in');
  const folder = dataPath('saves', 'shopfront');
  expect(textIn(folder, 'monster.csv')).toContain(`15;"'=Sum;1";70;5;300`);
  expect(textIn(folder, 'monster_shop.csv')).toContain('15;4;95');
  expect(loadSave(folder).world.itemShop.map(({ goods }) => goods)).toEqual(['strength', 'healing', 'monster_ball']);
});

describe('the command bar', () => {
  it('takes any case, completes, and says why a command cannot be used', async () => {
    const screen = await loggedIn(saveFolder());
    await screen.press(':INV', 'tab');
    expect(screen.text()).toContain(':inventory');
    await enter(screen, '', ':monster');
    expect(screen.text()).toMatch(/Inventory.*MONSTER is for admins, and you are an agent/s);
    await enter(screen, ':shpo');
    expect(screen.text()).toContain('Did you mean "shop"?');
  });

  it('allows only help and exit in a fight', async () => {
    const screen = await loggedIn(saveFolder());
    await enter(screen, ':battle', '', ':save');
    expect(screen.text()).toContain('During a fight only HELP and EXIT work.');
    await enter(screen, ':help');
    expect(screen.text()).toContain('Commands of the agent');
  });
});

describe('screens', () => {
  it('a wrong password keeps the name, and typing starts the password again', async () => {
    const screen = await openGame(saveFolder());
    await enter(screen, ':login', 'Ann', 'nope');
    expect(screen.text()).toMatch(/Name +Ann.*That password is wrong/s);
    await enter(screen, 'ann-pw');
    expect(screen.lines()[0]).toMatch(/Ann +5000 OC +saved/);
  });

  it('an agent with no monster is offered a starter at login', async () => {
    const screen = await loggedIn(saveFolder(plus('user.csv', '3;Cy;cy-pw;agent;0')), 'Cy');
    expect(screen.text()).toContain('Choose your starter');
  });

  it('a choice that cannot be taken says why, and empty or wordy input is refused', async () => {
    const screen = await loggedIn(saveFolder());
    await enter(screen, ':shop');
    await screen.press('down');
    expect(screen.text()).toContain('It is sold out.');
    await screen.press('up', 'enter', 'backspace', 'enter', 'two', 'enter');
    expect(screen.text()).toContain('The quantity must be a whole number');
    expect(ocShown(screen)).toBe(5000);
  });

  it('a fight plays out by itself, and the arena can be left between stages', async () => {
    const screen = await loggedIn(saveFolder({ 'monster.csv': 'id;type;atk_power;def_power;hp\n1;Jab;999;0;9' }));
    await enter(screen, ':arena', '', '');
    await screen.shows('Stage 1 won!');
    await screen.press('f');
    expect(screen.text()).toMatch(/Total reward +30 OC/);
  });

  it('a wild monster is caught with a ball, and joins the inventory', async () => {
    const screen = await loggedIn(saveFolder(plus('item_inventory.csv', '2;monster_ball;500')));
    while (!screen.text().includes('Caught!')) {
      await screen.press('f');
      await enter(screen, ':battle', '');
      await screen.press('bz');
    }
    const [, name, level] = screen.text().match(/(\w+) joins you, at level (\d)/);
    await enter(screen, ':inventory');
    expect(screen.text()).toMatch(new RegExp(`${name} +${level} `));
  });

  it("a save's warnings can be read", async () => {
    const screen = await openGame(saveFolder(plus('item_shop.csv', 'sword;1;1')));
    expect(screen.text()).toContain('This save has 1 warning');
    await screen.press('w');
    expect(screen.text()).toContain('item_shop.csv: line 5: the item "sword" is unknown');
  });

  it('without colour or Unicode a fight is plain ASCII, pictures included', async () => {
    const screen = await loggedIn(saveFolder(), 'Ann', { env: { NO_COLOR: '1', LANG: 'C' } });
    await enter(screen, ':battle', '');
    await screen.press('z');
    expect(screen.text()).toMatch(/^[ -~\n]+$/);
    expect(screen.lines().slice(2, 10).join('')).toContain('###');
  });
});
