import { expect, it } from 'vitest';
import { dataPath } from '../../../src/repository/places.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { headerOf } from '../../../src/repository/saves/sheets.js';
import { SCRIPT } from '../../../src/ui/rpg/mission/script.js';
import { CONVERTED, plus, saveFolder, useQuickHashes } from '../../support/rpg.js';
import { enter, fightOn, loggedIn, ocShown, openGame } from './keys.js';

useQuickHashes();

const TEAM = plus('monster_inventory.csv', '2;2;1', '2;3;1', '2;4;1');
const afterChapters = (count) => ({ 'user.csv': CONVERTED['user.csv'].replace('5000;0', `5000;${count}`) });

/** A move by rules of thumb, from nothing but the text of the screen. */
function moveOn(text) {
  const [edge] = text.match(/\d(?= [▲◆■] .{11}\d+% edge)/) ?? [];
  const signature = text.match(/x (\w+) +(?:hit|take|knocks)/)?.[1];
  const [, hp, full] = text.match(/(\d+)\/(\d+)/);
  if (text.includes('Who goes in?')) return edge ?? '\r';
  if (/b Monster ball +([89]\d)%, [1-9]/.test(text) && !text.includes('HEAVY')) return 'b';
  if (/a Attack +knocks out/.test(text)) return 'a';
  if (/x \w+ +knocks out/.test(text)) return 'x';
  if (text.includes('HEAVY')) return signature === 'Counter' ? 'x' : 'g';
  if (signature === 'Stomp' && /Next: (wind up|heal)/.test(text)) return 'x';
  if (!text.includes('Next: attack') && !text.includes('has the edge ') && edge) return edge;
  if (!text.includes('Next: attack') && hp < 0.7 * full && /h Healing/.test(text)) return 'h';
  return signature === 'Pierce' ? 'x' : 'a';
}

/** `z` is no key of the fight's: it only skips the animation. */
async function fight(screen) {
  await screen.press('z');
  while (!screen.text().includes('enter continue')) {
    const before = screen.text();
    await screen.press(`${moveOn(before)}z`);
    if (screen.text() === before) await screen.press('az');
  }
}

it('a new agent wins the first chapter by what the screens say, and goes on from a save in the middle of the second', async () => {
  const screen = await openGame();
  await enter(screen, ':register', 'Kim', 'pw', '', '', ':mission', '', '');
  await screen.shows(/Striker, brawler.*Played well, with no potions +\d+%.*Only attacking +\d+%.*Ready\./s);
  await screen.press('enter', 'aaz');
  expect(screen.text()).toMatch(/Next: HEAVY BLOW!.*Guard +take \d+-\d+.*A heavy blow is coming/s);
  await screen.press('w');
  expect(screen.text()).toMatch(/> g Guard.*I would choose Guard: g/s);
  const seen = new Set();
  while (!screen.text().includes('The foreman is in Warehouse 9')) {
    if (screen.text().includes('Choose your team')) await screen.shows(/Ready\.|Press a to/);
    const [place] =
      screen.text().match(/Your move|Spend\?|Choose a way|Press a to go to the \w+ trail|Press a to|Caught!/) ?? [];
    seen.add(place?.replace(/ \w+ trail/, ' trail'));
    if (place === 'Your move') await fight(screen);
    else await screen.press(place?.startsWith('Press a') ? 'a' : 'enter');
  }
  expect([...seen]).toEqual(expect.arrayContaining(['Choose a way', 'Press a to go to the trail', 'Caught!']));
  await enter(screen, ':save', '', ':load', '', ':login', 'Kim', 'pw', ':mission');
  expect(screen.text()).toMatch(/Bakery +✓ won.*Docks +fight 2 of 3/s);
  expect(loadSave(dataPath('saves', 'danville')).world.users[0].progress.fightsWon).toBe(1);
});

it('the last boss leads to the ending', async () => {
  const screen = await loggedIn(
    saveFolder({
      ...afterChapters(4),
      'monster_inventory.csv': 'user_id;monster_id;level\n2;1;5\n2;2;5\n2;3;5\n2;4;5',
      'blastdeck_mission.csv':
        'user_id;chapter;fights_won;way;ridge_bounties;quarry_bounties;marsh_bounties;streak;best_streak\n2;4;2;bold;0;0;0;0;0',
    }),
  );
  await enter(screen, ':mission', '');
  expect(screen.text()).toContain('ninetieth');
  for (let tries = 0; tries < 20 && !screen.text().includes('You won!'); tries++) {
    while (!screen.text().includes('Your move')) await screen.press('enter');
    await fight(screen);
  }
  await enter(screen, '', '', '');
  expect(screen.text()).toMatch(/Good work, Agent.*THE END/s);
});

it('every page of the story fits 80 by 24, to its last word', async () => {
  for (const [chapter, script] of SCRIPT.entries()) {
    for (const [place, lines] of [script.opening, script.plan, script.boss].entries()) {
      const mission = `user_id;chapter;fights_won;way;ridge_bounties;quarry_bounties;marsh_bounties;streak;best_streak\n2;${chapter};${place};bold;0;0;0;0;0`;
      const screen = await loggedIn(saveFolder({ ...afterChapters(chapter), 'blastdeck_mission.csv': mission }));
      await enter(screen, ':mission', '');
      const words = screen
        .lines()
        .map((line) => line.slice(23, -1))
        .join(' ')
        .replace(/ +/g, ' ');
      expect(words).toContain([lines.at(-1)].flat().at(-1));
      screen.app.quit();
    }
  }
});

it('a team is chosen with the space bar, in order, and switched in the fight', async () => {
  const screen = await loggedIn(saveFolder(TEAM));
  await enter(screen, ':mission', '', '');
  await screen.press(' ', 'down', ' ', 'down', ' ');
  await screen.shows(/Nobody is on the team.*Press a to take a better team/s);
  await enter(screen, '/Mid');
  await screen.press(' ', 'escape');
  await enter(screen, '/Glass');
  await screen.press(' ', 'enter', '2z');
  expect(screen.text()).toMatch(/Go, Mid!.*Go, Glass!.*hits for/s);
});

it('a lost fight gives the potions back, says so, and leads to its briefing', async () => {
  const screen = await loggedIn(saveFolder(afterChapters(4)));
  await enter(screen, ':mission', '', '', '');
  await screen.press('sz');
  while (!screen.text().includes('You lost')) await screen.press('az');
  expect(screen.text()).toContain('your potions are');
  await screen.press('enter');
  expect(screen.text()).toContain('No single move lost this fight');
  await screen.press('enter');
  await screen.shows(/with your 15 potions.*Best step/s);
});

it('a loss at good odds shows its costliest turn, offers practice, and advises no purchase', async () => {
  const screen = await loggedIn(saveFolder(TEAM));
  await enter(screen, ':mission', '', '', '');
  while (!screen.text().includes('You lost')) await screen.press(screen.text().includes('Who goes in') ? '\rz' : 'gz');
  await screen.press('enter');
  expect(screen.text()).toMatch(/Turn \d+ cost most.*You played +Guard +\d+%.*Better +\w.*\d+%.*w shows my move/s);
  await screen.press('t', 'f');
  expect(screen.text()).toMatch(/^ Practice.*That was practice/s);
  await screen.press('enter');
  await screen.shows('Playing well is enough');
  expect([screen.text().includes('Best step'), ocShown(screen)]).toEqual([false, 5000]);
});

it('following the advice asks before it spends', async () => {
  const screen = await loggedIn(saveFolder({ ...afterChapters(4), ...TEAM }));
  await enter(screen, ':mission', '', '');
  await screen.press('a');
  const [, price] = screen.text().match(/It costs (\d+) OC/);
  await screen.press('n');
  expect(ocShown(screen)).toBe(5000);
  await screen.press('a', 'y');
  expect(ocShown(screen)).toBe(5000 - price);
});

it("a chapter's card ticks the way that was taken, and no other", async () => {
  const mission = `${headerOf('blastdeck_mission.csv').join(';')}\n2;1;2;bold;0;0;0;0;0`;
  const screen = await loggedIn(saveFolder({ ...afterChapters(1), 'blastdeck_mission.csv': mission }));
  await enter(screen, ':mission');
  expect(screen.text()).toMatch(/✓ +The gate.*✓ +Up the crane.*> +Warehouse 9/s);
  expect(screen.text()).not.toContain('quay');
  await screen.press('up');
  expect(screen.text()).not.toMatch(/back door|flour chute/);
});

it.each(['n', 'p', 'a', '\r'])('holding %j after the arena does not earn it again', async (key) => {
  const screen = await loggedIn(saveFolder({ 'monster.csv': 'id;type;atk_power;def_power;hp\n1;Jab;999;0;9' }));
  await enter(screen, ':arena', '');
  await fightOn(screen);
  await screen.press(key.repeat(60));
  expect(ocShown(screen) - 5000).toBeGreaterThanOrEqual(590);
  expect(ocShown(screen) - 5000).toBeLessThan(700);
});
