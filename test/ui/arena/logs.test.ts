import { describe, expect, it } from 'vitest';
import { type LogLine, Match } from '../../../src/engine/bomber/match.js';
import { openMatchFile } from '../../../src/repository/recordings/reader.js';
import { Recorder } from '../../../src/repository/recordings/writer.js';
import { LogWindow } from '../../../src/ui/arena/logs/window.js';
import { showReplay } from '../../../src/ui/arena/open.js';
import { scratchFile } from '../../support/scratch.js';
import { openScreen } from '../../support/screen.js';
import { LARGE, replay, story, turnOn } from './open.js';

const chatter = Array.from({ length: 30 }, (_, turn): LogLine[] => [
  { turn, seat: 0, kind: 'stdout', text: `plan ${turn}${turn % 10 === 5 ? ' needle' : ''}` },
  { turn, seat: 2, kind: 'stderr', text: `${'wide '.repeat(40)}tail${turn}` },
]).flat();

describe('the logs', () => {
  it("follow the turn on screen, and show a turn's outcome only with its board", async () => {
    const screen = await replay(story(), 8, chatter, LARGE);
    expect(screen.text()).toContain('plan 8');
    expect(screen.text()).not.toMatch(/plan 9|killed/);
    await screen.press('right');
    expect(screen.text()).toMatch(/alfa +\* killed bravo \(\+500\)[\s\S]*plan 9/);
  });

  it('filter by bot, by text and by standard error, and fill the screen', async () => {
    const screen = await replay(story(), 15, chatter);
    await screen.press('f', '0');
    expect(screen.text()).not.toMatch(/Arena|wide/);
    await screen.press('/', 'NEEDLE', 'enter');
    expect(screen.text().match(/plan \d+/g)).toEqual(['plan 5', 'plan 15']);
    await screen.press('escape');
    expect(screen.text()).toMatch(/alfa, turn 15[\s\S]*plan 14/);
    await screen.press('escape', 'e');
    expect(screen.text()).toMatch(/bravo +! went offline: slow[\s\S]*charlie E wide/);
    expect(screen.text()).not.toContain('plan');
  });

  it('search all turns, jump the board to each hit, and go round', async () => {
    const screen = await replay(story(), 7, chatter);
    await screen.press('s', 'needle', 'enter');
    const visited = [turnOn(screen)];
    expect(screen.text()).toMatch(/> +15 0 +plan 15 needle/);
    for (const key of ['n', 'n', 'N']) {
      await screen.press(key);
      visited.push(turnOn(screen));
    }
    expect(visited).toEqual([15, 25, 5, 25]);
  });

  it('stop following when scrolled up, until End', async () => {
    const screen = await replay(story(), 20, chatter);
    await screen.press('home');
    expect(screen.text()).toMatch(/plan 0[\s\S]*scrolled/);
    await screen.press('end');
    expect(screen.text()).toMatch(/plan 20[\s\S]*following/);
  });

  it('wrap or scroll long lines', async () => {
    const screen = await replay(story(), 20, chatter);
    await screen.press('2');
    expect(screen.text()).not.toContain('tail20');
    await screen.press('w');
    expect(screen.text()).toContain('tail20');
    await screen.press('}'.repeat(12));
    expect([turnOn(screen), screen.text()]).toEqual([20, expect.stringMatching(/tail20[\s\S]*from column 193/)]);
  });

  it('take a pasted filter of two lines as text', async () => {
    const screen = await replay(story(), 15, chatter);
    await screen.press('/');
    await screen.paste('15\rneedle\rq');
    await screen.press('backspace', 'backspace', 'enter');
    expect(screen.text().match(/plan \d+/g)).toEqual(['plan 15']);
  });

  it('of a file too long to hold are read around the turn in view, and searched whole', async () => {
    const [played, file] = [story(), scratchFile('long.jsonl', '')];
    const match = new Match(played.setup);
    const recorder = new Recorder(file, match);
    for (let turn = 0; turn < 30; turn++) {
      for (const line of chatter) if (line.turn === turn) recorder.log(line);
      recorder.turn(played.playedOn(turn));
      match.add(played.playedOn(turn));
    }
    recorder.close();
    const window = new LogWindow(openMatchFile(file), match, { lines: 12, characters: 1e6 });
    const screen = await openScreen((app) => showReplay(app, { match, logs: window.logs, window }, 28));
    await screen.shows('plan 28');
    await screen.press('s', 'needle', 'enter');
    const visited = [turnOn(screen)];
    for (const key of 'nnnNN') {
      await screen.press(key);
      visited.push(turnOn(screen));
      expect(screen.text()).toMatch(`> ${String(turnOn(screen)).padStart(2)} 0`);
      expect([0, 10, 20, 30].filter((turn) => window.holds(turn)).length).toBeLessThanOrEqual(1);
    }
    expect(visited).toEqual([5, 15, 25, 5, 25, 15]);
  });
});
