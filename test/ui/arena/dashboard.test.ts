import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import type { LogLine, Match } from '../../../src/engine/bomber/match.js';
import { prepareMatch } from '../../../src/referee/plan.js';
import { readHistory } from '../../../src/repository/history.js';
import { LogStore } from '../../../src/ui/arena/logs/store.js';
import { showReplay, watchMatch } from '../../../src/ui/arena/open.js';
import { game } from '../../support/bomber.js';
import { STAY, scriptedBot, shellBotFile } from '../../support/bots.js';
import { scratchFile } from '../../support/scratch.js';
import { openScreen, type Screen } from '../../support/screen.js';

const SIZES = [
  { columns: 80, rows: 24 },
  { columns: 160, rows: 50 },
];

function replay(match: Match, turn: number, lines: LogLine[] = [], size = {}) {
  const logs = new LogStore();
  for (const line of lines) logs.log(line);
  logs.narrate(match);
  return openScreen((app) => showReplay(app, { match, logs }, turn), size);
}

async function live(bots: string[], { map = 'small', size = {} } = {}) {
  const plan = { start: map, bots, seed: 7, timeoutMs: 0, turnLimit: 1000 };
  const prepared = await prepareMatch(plan);
  return openScreen((app) => watchMatch(app, plan, prepared), size);
}

const turnOn = (screen: Screen) => Number(/turn (\d+)\//.exec(screen.lines()[0])?.[1]);
/** bravo goes offline on turn 3, and alfa's bomb kills it on turn 8. */
const story = () => game('01.X/..../2..3').play(`BDR${'.'.repeat(27)}`, '...-').match;
const chatter = Array.from({ length: 30 }, (_, turn): LogLine[] => [
  { turn, seat: 0, kind: 'stdout', text: `plan ${turn}${turn % 10 === 5 ? ' needle' : ''}` },
  { turn, seat: 2, kind: 'stderr', text: `${'wide '.repeat(40)}tail${turn}` },
]).flat();

describe.each(SIZES)('the live dashboard at $columns x $rows', (size) => {
  it('shows the board, scores, chart and hostile logs as text, across resizes', async () => {
    const noisy = shellBotFile('noisy', `printf '{foo,bar}{red-fg} \\033[2J\\033]0;x\\007 漢字😀\\n'; ${STAY}`);
    const screen = await live(['greedy', noisy], { map: 'classic', size });
    await screen.shows(/turn [1-9]\d*\/1000 +LIVE +8 turns\/s/);
    await screen.press(' ', '1');
    for (const { columns, rows } of [size, { columns: 97, rows: 31 }, ...SIZES]) {
      await screen.resize(20, 5);
      await screen.resize(columns, rows);
      await screen.shows('{foo,bar}{red-fg} ^[[2J^[]0;x^G 漢字😀');
      expect(screen.text()).toMatch(
        /Arena.*Scores[\s\S]*0 +greedy[\s\S]*Points[\s\S]*[\u2801-\u28ff][\s\S]*Logs: noisy/,
      );
      for (let y = 1; y < rows - 1; y++)
        expect(
          screen.emulator.buffer.active
            .getLine(y)
            ?.getCell(columns - 1)
            ?.getChars(),
        ).toMatch(/[│┐┘]/);
    }
    await screen.press('q');
    expect(screen.exitStatus()).toBe(0);
  });

  it('ends with the ranking, how each went out, a rematch and a line in the history', async () => {
    const screen = await live([scriptedBot('rash', ['DROP BOMB']), 'idle'], { size });
    await screen.press('++++');
    await screen.shows(
      /Match over[\s\S]*rash +0 +killed by its own bomb on turn 8[\s\S]*idle +0 +survived[\s\S]*r rematch/,
    );
    await screen.press('r');
    await screen.shows('Match over');
    expect(screen.lines()[0]).not.toContain('seed 7 ');
    expect(readHistory().map(({ turns, recording }) => [turns, fs.existsSync(recording)])).toEqual(
      Array(2).fill(['9', true]),
    );
  });
});

describe('a live match', () => {
  it('pauses, steps, rewinds and returns to live, at 1 turn a second up to unpaced', async () => {
    const screen = await live(['idle', 'idle']);
    await screen.press('-----');
    expect(screen.lines()[0]).toContain('1 turn/s');
    await screen.press(' ');
    const paused = turnOn(screen);
    for (const turn of [1, 2, 3]) {
      await screen.press('right');
      await screen.shows(`turn ${paused + turn}/1000  PAUSED`);
    }
    await screen.press('left', 'left');
    expect([turnOn(screen), screen.lines()[23]]).toEqual([paused + 1, expect.stringContaining('L live')]);
    await screen.press('L');
    expect(screen.lines()[0]).toContain('LIVE');
    await screen.press('+++++++++');
    await screen.shows('turn 1000/1000  ENDED  unpaced');
  });

  it('answers keys under a flood, and counts what was dropped', async () => {
    const screen = await live([shellBotFile('flood', STAY, 'yes >&2 &'), 'idle']);
    await screen.shows(/[\d,]+ lines dropped/);
    await screen.press('?');
    expect(screen.text()).toContain('Keys');
  });

  it('rebuilds a changed bot and plays the same seed, or shows why it cannot', async () => {
    const source = (words: string) => `process.stdin.on('data', () => console.log('${words}\\n>> STAY'));`;
    const bot = scratchFile('bot.js', source('first draft'));
    const screen = await live([bot, 'idle']);
    await screen.shows('first draft');
    fs.writeFileSync(bot, 'let = = ;');
    await screen.press('R');
    expect(screen.text()).toContain('SyntaxError');
    fs.writeFileSync(bot, source('second draft'));
    await screen.press('enter', 'R');
    await screen.shows(/seed 7 [\s\S]*second draft/);
  });

  it('lets a human play: paused, a turn a key', async () => {
    const screen = await live(['me=human', 'idle']);
    expect(screen.lines()[0]).toContain('you are player 0');
    await screen.press('0', 'j b');
    await screen.shows(/me +>> MOVE DOWN/);
    await screen.press('right');
    await screen.shows(/me +>> DROP BOMB/);
  });

  it('goes on, and says so, when the data folder cannot be written', async () => {
    process.env.BLASTDECK_HOME = path.join(scratchFile('file', ''), 'home');
    const screen = await live(['idle', 'idle']);
    expect(screen.lines()[0]).toContain('not recorded: part of the path');
    await screen.shows(/turn ([2-9]|\d\d+)\/1000 +LIVE/);
  });
});

describe('the board', () => {
  it('shows a count on a bomb, a player on a bomb, and everyone in a crowd', async () => {
    const { match } = game(`0.1.4${'.'.repeat(8)}/.2${'.'.repeat(11)}/.3${'.'.repeat(11)}`).play(
      'B.R',
      '..L',
      '..U',
      '.UU',
      'BD..',
    );
    expect((await replay(match, 2)).text()).toMatch(/0●7 · {2}1 {2}· \(7\)/);
    expect((await replay(match, 2, [], SIZES[1])).text()).toMatch(/P0.*P1.*●7.*\n(.*\n)?.*\(●7\)/);
    expect((await replay(match, 3)).text()).toMatch(/\(6\)01&[\s\S]*\(1,0\): 0 1 2 3/);
  });

  it('overlays in how many turns each cell burns, chains included', async () => {
    const screen = await replay(game(`01${'.'.repeat(11)}/${'.'.repeat(13)}`).play('BDRRR', '...BD').match, 5);
    await screen.press('d');
    expect(screen.text()).toMatch(/●!4●!4░!5 · /);
  });

  it.for([
    [80, 24],
    [120, 36],
    [160, 50],
  ])('hides no player behind the overlay at %ix%i', async ([columns, rows]) => {
    const map = [`01${'.'.repeat(11)}`, ...Array(10).fill('.'.repeat(13))].join('/');
    const screen = await replay(game(map).play('B', '.').match, 1, [], { columns, rows });
    await screen.press('d');
    expect(screen.text()).toMatch(rows === 24 ? /0●8.?1!8/ : /P0.*P1/);
    expect(screen.text()).toContain('!8');
  });

  it('scrolls when it is too large, and follows the chosen player', async () => {
    const screen = await replay(game(`0${'.'.repeat(98)}1`).wait(2).match, 1);
    expect(screen.text()).toContain('following 0 at (0,0)');
    await screen.press('1');
    expect(screen.text()).toMatch(/ · {2}1 │[\s\S]*following 1 at \(99,0\)/);
  });

  it('is readable in ASCII without colour', async () => {
    const screen = await replay(story(), 9, [], { env: { LANG: 'C', NO_COLOR: '1' } });
    expect(screen.text()).toMatch(/^[ -~\n]*$/);
    expect(screen.text()).toMatch(/\*+x1\*+.*%%%/);
  });
});

describe('time travel', () => {
  it('goes to a turn, refuses one that is not there, and jumps between faults and deaths', async () => {
    const screen = await replay(story(), 0);
    await screen.press('g', '99', 'enter');
    expect(screen.text()).toContain('Type a number from 0 to 30');
    await screen.press('backspace', 'backspace', '20', 'enter');
    const visited = [turnOn(screen)];
    for (const key of ['[', '[', ']', ']']) {
      await screen.press(key);
      visited.push(turnOn(screen));
    }
    expect([visited, screen.lines()[0]]).toEqual([
      [20, 9, 4, 9, 9],
      expect.stringContaining('no later death or fault'),
    ]);
  });

  it('explains a death, and goes to the last turn with an escape', async () => {
    const screen = await replay(story(), 20);
    await screen.press('x');
    expect(screen.text()).toMatch(
      /killed by alfa's bomb on turn 8[\s\S]*dropped at \(0,0\) on turn 0[\s\S]*last escape: STAY on turn 3/,
    );
    await screen.press('enter');
    expect(turnOn(screen)).toBe(3);
  });
});

describe('the logs', () => {
  it("follow the turn on screen, and show a turn's outcome only with its board", async () => {
    const screen = await replay(story(), 8, chatter, SIZES[1]);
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
    await screen.press('escape', 'e');
    expect(screen.text()).toMatch(/bravo +! went offline: slow[\s\S]*charlie E wide/);
    expect(screen.text()).not.toContain('plan');
  });

  it('search all turns, jump the board to each hit, and go round', async () => {
    const screen = await replay(story(), 7, chatter);
    await screen.press('s', 'needle', 'enter');
    const visited = [turnOn(screen)];
    expect(screen.text()).toMatch(/> +15 alfa +plan 15 needle/);
    for (const key of ['n', 'n', 'N']) {
      await screen.press(key);
      visited.push(turnOn(screen));
    }
    expect(visited).toEqual([15, 25, 5, 25]);
  });

  it('stop following when scrolled up, until End', async () => {
    const screen = await replay(story(), 20, chatter);
    await screen.press('home');
    expect(screen.text()).toMatch(/scrolled[\s\S]*plan 0/);
    await screen.press('end');
    expect(screen.text()).toMatch(/following[\s\S]*plan 20/);
  });

  it('wrap or scroll long lines', async () => {
    const screen = await replay(story(), 20, chatter);
    await screen.press('2');
    expect(screen.text()).not.toContain('tail20');
    await screen.press('w');
    expect(screen.text()).toContain('tail20');
    await screen.press('tab', ...Array(10).fill('right'));
    expect([turnOn(screen), screen.text()]).toEqual([20, expect.stringMatching(/from column 161[\s\S]*tail20/)]);
  });

  it('are bounded: the noisiest bot loses its oldest lines, and they are counted', () => {
    const store = new LogStore({ lines: 100, characters: 1e6 });
    store.log({ turn: 0, seat: 1, kind: 'stdout', text: 'quiet' });
    for (let line = 0; line < 1000; line++) store.log({ turn: line, seat: 0, kind: 'stdout', text: `${line}` });
    expect(store.entries.length).toBeLessThanOrEqual(100);
    expect([store.entries[0].text, store.entries.at(-1)?.text, store.entries.length + store.dropped[0]]).toEqual([
      'quiet',
      '999',
      1001,
    ]);
  });
});
