import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { type LogLine, Match } from '../../../src/engine/bomber/match.js';
import { openMatchFile } from '../../../src/repository/recordings/reader.js';
import { Recorder } from '../../../src/repository/recordings/writer.js';
import { LogWindow } from '../../../src/ui/arena/logs/window.js';
import { showReplay } from '../../../src/ui/arena/open.js';
import { scratchFile } from '../../support/scratch.js';
import { openScreen, type Screen } from '../../support/screen.js';
import { LARGE, MEDIUM, replay, story, turnOn, written } from './open.js';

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
    expect(screen.text()).toContain('plan 17');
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
    await screen.press('escape', 'g', '28', 'enter', '/', 'needle', 'enter');
    await screen.shows(/plan 5 needle[\s\S]*plan 15 needle[\s\S]*plan 25 needle[\s\S]*3 of 3/);
  });
});

/** alfa prints a grid, JSON and 40 candidates on each turn, and charlie one line five times. */
const noisy = Array.from({ length: 30 }, (_, turn) => [
  ...written(turn, 0, 'top', '@'.padStart(1 + (turn % 5), '.').padEnd(5, '.'), `state {"best":{"depth":${turn * 3}}}`),
  ...written(turn, 2, ...Array(5).fill('nothing found')),
  ...written(turn, 0, ...Array.from({ length: 40 }, (_, index) => `cand ${index} v=-0.${turn}`)),
]).flat();

function cellAt(screen: Screen, text: string, offset = 0) {
  const y = screen.lines().findIndex((line) => line.includes(text));
  return screen.emulator.buffer.active.getLine(y)?.getCell(screen.lines()[y].indexOf(text) + offset);
}

describe('a noisy log', () => {
  it('shows a turn from its first line, marks what changed, and keeps its offset', async () => {
    const screen = await replay(story(), 11, noisy);
    expect(screen.text()).toMatch(/nothing found ×5[\s\S]*T: \d+ more above/);
    await screen.press('T');
    expect([0, 1, 2].map((x) => Boolean(cellAt(screen, '.@...', x)?.isInverse()))).toEqual([true, true, false]);
    await screen.mouse('wheel-down', 60, 12);
    const rowOf = (text: string) => screen.lines().findIndex((line) => line.includes(text));
    const before = rowOf('cand 0 v=-0.11');
    await screen.press('left', 'left');
    expect([before > 0, rowOf('cand 0 v=-0.9'), rowOf('state')]).toEqual([true, before, -1]);
  });

  it('gives each bot a pane, stacked or side by side, and none to a muted one', async () => {
    const screen = await replay(story(), 11, noisy, MEDIUM);
    await screen.press('S');
    expect(screen.text()).toMatch(/alfa, turn 11.*\n[\s\S]*charlie, turn 11/);
    await screen.press('f', 'tab', 'down');
    expect(screen.text()).toMatch(/alfa, turn 11.*charlie, turn 11.*\n.*top.*> +nothing found/);
    await screen.press('a', '2');
    expect(screen.text()).toContain('[charlie muted]');
    expect(screen.text()).not.toContain('nothing found');
  });

  it('adds filters up, counts their hits, recalls them, and removes one at a time', async () => {
    const screen = await replay(story(), 3, noisy, MEDIUM);
    await screen.press('/', 'v=-0.2\\d$', 'enter', '/', '!cand [1-3]', 'enter');
    await screen.shows('[/v=-0.2\\d$] [!cand [1-3]] none yet; first on turn 20');
    await screen.shows(/(┼─*){10}/);
    await screen.press('n', 'n');
    expect([turnOn(screen), screen.text()]).toEqual([20, expect.stringMatching(/> 20 .*cand 4 [\s\S]*2 of 70/)]);
    await screen.press('escape', 'escape');
    await screen.shows('[/v=-0.2\\d$] 40 of 400');
    await screen.press('/', 'up');
    expect(screen.text()).toContain('filter: !cand [1-3]');
  });

  it('hides a shape, takes the board to the chosen line, opens it, and charts its number', async () => {
    const screen = await replay(story(), 12, noisy, MEDIUM);
    await screen.press('0', 'up', 'H');
    expect(screen.text()).not.toContain('v=-0');
    await screen.press('up', 'up', 'up', 'enter');
    expect([turnOn(screen), screen.text()]).toEqual([
      11,
      expect.stringMatching(/ {3}"best": \{"depth": 33\}[\s\S]*cand 0/),
    ]);
    await screen.press('#');
    await screen.shows(/best.depth: 33[\s\S]*[\u2801-\u28ff]/);
    await screen.press('escape', '>');
    await screen.shows(/best.depth +63/);
  });

  it('copies and pages only text', async () => {
    const [paged, copied] = [scratchFile('paged', ''), [] as string[]];
    const lines = [...written(0, 0, 'a\x1b]0;title\x07$(b)'), ...written(1, 2, 'later')];
    const screen = await replay(story(), 0, lines, { env: { PAGER: `cat > '${paged}'` } });
    screen.emulator.parser.registerOscHandler(52, (data) => copied.push(atob(data.slice(2))) > 0);
    await screen.press('up', 'y', 'a', 'L');
    expect([copied, fs.readFileSync(paged, 'utf8')]).toEqual([
      ['a^[]0;title^G$(b)'],
      expect.stringMatching(/^0\talfa\ta\^\[\]0;title\^G\$\(b\)\n1\tcharlie\tlater\n3\tbravo\twent offline/),
    ]);
    expect(screen.text()).toContain('Arena');
  });

  it('says so when the pager cannot be run', async () => {
    const screen = await replay(story(), 0, noisy, { env: { PAGER: 'no-such-pager 2>/dev/null' } });
    await screen.press('up', 'o');
    expect(screen.text()).toContain('"no-such-pager" could not be run');
  });
});
