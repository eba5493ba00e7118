import fs from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Contest } from '../../../src/contest/contest.js';
import { InputError } from '../../../src/engine/errors.js';
import { openHome } from '../../../src/ui/home.js';
import type { Kind } from '../../../src/ui/setup/draft.js';
import { SetupScreen } from '../../../src/ui/setup/screen.js';
import { manualFiles } from '../../support/class.js';
import { scratchFolder } from '../../support/scratch.js';
import { openScreen, type Screen } from '../../support/screen.js';

function enterFolder(files: Record<string, string | Buffer> = {}) {
  const before = process.cwd();
  process.chdir(scratchFolder(files));
  onTestFinished(() => process.chdir(before));
}

function holdContests() {
  const prepare = vi.spyOn(Contest, 'prepare').mockRejectedValue(new InputError('started'));
  onTestFinished(() => prepare.mockRestore());
  return prepare;
}

const setUp = (kind: Kind) => openScreen((app) => app.push(new SetupScreen(app, kind)));

async function open(screen: Screen, row: string, ...keys: string[]) {
  await screen.click(row);
  await screen.press('enter', ...keys);
}

it('takes an author from a new bot through the editor to a watched match, and remembers the line-up for a duel', async () => {
  enterFolder();
  const screen = await openScreen(openHome, { env: { EDITOR: `echo "console.log('edited');" >>` } });
  await open(screen, 'Write a bot');
  await open(screen, 'javascript');
  await screen.press('enter', 'Rocket', 'enter', 'i');
  expect(fs.readFileSync('Rocket.mjs', 'utf8')).toMatch(/edited'\);\n$/);
  await open(screen, 'Seed', '5', 'enter');
  await open(screen, 'Move time', '0', 'enter');
  await open(screen, 'Turns', '2', 'enter', 's');
  await screen.shows(/seed 5 +watching Rocket.mjs +turn 2\/2/);
  await screen.press('q');

  const prepare = holdContests();
  process.chdir('..');
  const duel = await setUp('duel');
  await duel.press('s');
  await duel.shows('started');
  expect(prepare.mock.calls[0][0]).toMatchObject({
    bots: [expect.stringMatching(/^blastdeck-test-.*Rocket\.mjs$/), 'greedy'],
    format: { noun: 'duel' },
  });
});

it('takes several bots at once, one of them twice, and says who gets no seat', async () => {
  enterFolder({ 'a.py': '', 'class/b.py': '' });
  const screen = await setUp('tournament');
  await screen.press('enter', '  ', 'end', ' ', 'up', 'up', ' ', 'enter');
  expect(screen.text()).toMatch(/champion.*\n.*champion.*\n.*class.*\n.*a\.py/);
  await screen.press('tab');
  await open(screen, 'Map ', '/duel', 'enter', 'enter');
  expect(screen.text()).toMatch(/There are 2 seats, so none for class,[\s\S]*a\.py/);
});

it('amends with a download, and gives no setting that was not typed', async () => {
  const prepare = holdContests();
  enterFolder(manualFiles());
  const screen = await setUp('tournament');
  await screen.press('enter');
  await open(screen, 'later.zip', 'end', 'enter');
  expect(screen.text()).toMatch(/Turns +as it was/);
  await screen.press('up', 'enter', ...'results', 'enter', 's');
  await screen.shows('started');
  expect(prepare.mock.calls[0][0]).toEqual({
    bots: ['later.zip'],
    out: 'results',
    amend: true,
    format: expect.objectContaining({ games: undefined }),
  });
});
