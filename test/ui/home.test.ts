import { describe, expect, it, onTestFinished } from 'vitest';
import { openHome } from '../../src/ui/home.js';
import { has } from '../support/command.js';
import { scratchFolder } from '../support/scratch.js';
import { openScreen } from '../support/screen.js';
import { openShell } from '../support/tmux.js';

function enterFolder(files: Record<string, string>) {
  const before = process.cwd();
  process.chdir(scratchFolder(files));
  onTestFinished(() => process.chdir(before));
}

describe('the home screen', () => {
  it('has a match one Enter away, which is then in the history to replay', async () => {
    const screen = await openScreen(openHome);
    expect(screen.text()).toContain('> Watch a match');
    await screen.press('enter');
    await screen.shows(/turn [1-9]\d*\/1000 +LIVE[\s\S]*champion/);
    await screen.press('escape', 'down', 'down', 'enter');
    expect(screen.text()).toMatch(/classic +\d+ cut short/);
    await screen.press('enter');
    await screen.shows(/REPLAY|ENDED/);
  });

  it("picks a map and bots, one's own files among them, and says what is wrong with one", async () => {
    enterFolder({
      'bots/mine.js': `process.stdin.on('data', () => console.log('hello\\n>> STAY'));`,
      'ragged.txt': '0.1\n..',
      'tiny.txt': '0..1',
    });
    const screen = await openScreen(openHome);
    await screen.press('down', 'enter', 'down', 'enter', '/', 'ragged', 'enter', 'enter');
    expect(screen.text()).toContain('ragged.txt: line 2, column 3');
    await screen.press('enter', 'enter', '/', 'tiny', 'enter', 'enter');
    await screen.press('down', 'enter', '/', 'bots/', 'enter', 'enter', '/', 'mine', 'enter', 'enter');
    expect(screen.text()).toMatch(/tiny\.txt[\s\S]*0 +bots\/mine\.js[\s\S]*1 +greedy[\s\S]*up to 2 players/);
    await screen.press('s');
    await screen.shows(/tiny[\s\S]*0 +hello[\s\S]*0 mine/);
  });

  it('opens the RPG', async () => {
    const screen = await openScreen(openHome);
    await screen.press('end', 'up', 'enter');
    expect(screen.text()).toMatch(/register/i);
  });
});

describe.skipIf(!has('tmux'))('in a real terminal', () => {
  it.each([{ TERM: 'screen-256color' }, { TERM: 'unknown', LANG: 'C', NO_COLOR: '1' }])(
    'the command draws cleanly with %j',
    async (env) => {
      const shell = openShell(env);
      await shell.run('blastdeck; echo "status $?"');
      await shell.shows('> Watch a match');
      shell.keys('Enter');
      await shell.shows(env.LANG ? /^[ -~\n]*\+ Arena -+[ -~\n]*$/ : /┌ Arena ─/);
      shell.keys('q');
      await shell.shows('status 0');
      expect(shell.text()).not.toMatch(/error|warning/i);
    },
  );

  it('TERM=dumb gets the transcript', async () => {
    const shell = openShell({ TERM: 'dumb' });
    await shell.run('blastdeck match small idle idle --turns 1');
    await shell.shows('GAME ENDS!');
  });

  it.skipIf(!has('screen'))('the dashboard works inside GNU screen', async () => {
    const shell = openShell();
    await shell.run(
      'SCREENDIR=$PWD/sockets screen -U -q -c /dev/null bash --rcfile rc -ic "blastdeck match small idle idle"; echo "status $?"',
    );
    await shell.shows(/turn [1-9]\d*\/1000[\s\S]*┌ Arena ─/);
    shell.keys('q');
    await shell.shows('status 0');
  });
});
