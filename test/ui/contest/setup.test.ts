import { expect, it, onTestFinished, vi } from 'vitest';
import { Contest } from '../../../src/contest/contest.js';
import { InputError } from '../../../src/engine/errors.js';
import { TournamentSetup } from '../../../src/ui/contest/setup.js';
import { manualFiles } from '../../support/class.js';
import { scratchFolder } from '../../support/scratch.js';
import { openScreen } from '../../support/screen.js';

it('amends with a download, and gives no setting that was not typed', async () => {
  const prepare = vi.spyOn(Contest, 'prepare').mockRejectedValue(new InputError('started'));
  const before = process.cwd();
  process.chdir(scratchFolder(manualFiles()));
  onTestFinished(() => {
    prepare.mockRestore();
    process.chdir(before);
  });
  const screen = await openScreen((app) => app.push(new TournamentSetup(app, () => {})));
  await screen.press('enter');
  await screen.click('later.zip');
  await screen.press('enter', 'end', 'up', 'enter');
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
