import { describe, expect, it } from 'vitest';
import { cssColour, PEN_COLOURS, PLOT_COLOURS, SEAT_COLOURS } from '../../../src/engine/bomber/display/colours.js';
import { Theme } from '../../../src/ui/terminal/style.js';
import { game } from '../../support/bomber.js';
import type { Screen } from '../../support/screen.js';
import { classicSized, LARGE, MEDIUM, replay, SMALL, story, written } from './open.js';

/** The characters of one cell of a board of the classic size. */
function cellOn(screen: Screen, x: number, y: number) {
  const [width, height, top] = { 24: [3, 1, 3], 35: [4, 2, 3], 50: [6, 3, 5] }[screen.emulator.rows] as number[];
  const rows = screen.lines().slice(top + y * height, top + (y + 1) * height);
  return rows.map((row) => row.slice(4 + x * width, 4 + (x + 1) * width)).join('\n');
}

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
    expect((await replay(match, 2, [], LARGE)).text()).toMatch(/P0.*P1.*●7.*\n(.*\n)?.*\(●7\)/);
    expect((await replay(match, 3)).text()).toMatch(/\(6\)01&[\s\S]*\(1,0\): 0 1 2 3/);
  });

  it('overlays in how many turns each cell burns, chains included', async () => {
    const screen = await replay(game(`01${'.'.repeat(11)}/${'.'.repeat(13)}`).play('BDRRR', '...BD').match, 5);
    await screen.press('d');
    expect(screen.text()).toMatch(/ ●4 ●4 !5 · /);
  });

  it.for([
    [80, 24],
    [120, 35],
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
    expect(screen.text()).toMatch(/ · {2}1 +│[\s\S]*following 1 at \(99,0\)/);
  });

  it('is readable in ASCII without colour', async () => {
    const screen = await replay(story(), 9, [], { env: { LANG: 'C', NO_COLOR: '1' } });
    expect(screen.text()).toMatch(/^[ -~\n]*$/);
    expect(screen.text()).toMatch(/\*+x1\*+.*%%%/);
  });
});

describe.each([SMALL, MEDIUM, LARGE])('without colour at $columns x $rows', (size) => {
  const open = (match: Parameters<typeof replay>[0], turn: number, ...texts: string[]) =>
    replay(match, turn, written(turn, 0, ...texts), { ...size, env: { NO_COLOR: '1' } });
  // On turn 9, alfa's blast lies on the power-up that it uncovered, on bravo's bomb, and where charlie died.
  const blast = () => game(classicSized('20P', '.1..3')).play(`BDDD${'.'.repeat(7)}`, `.BRD`).match;

  it('no overlay or drawing hides a flare, a bomb or a player', async () => {
    const everywhere = [0, 1, 2, 3, 4].flatMap((y) => [
      `@heat ${y} 1 2 3 4 5`,
      `@path 0,${y} 1,${y} 2,${y} 3,${y} 4,${y}`,
      ...[0, 1, 2, 3, 4].map((x) => `@mark ${x},${y} red covering`),
    ]);
    const screen = await open(blast(), 9, ...everywhere);
    for (const key of ['v', 'd', 'v', 'd']) {
      await screen.press(key);
      expect(cellOn(screen, 2, 0)).toMatch(/\*[\s\S]*\+P/);
      expect(cellOn(screen, 1, 1)).toMatch(/\*[\s\S]*●1/);
      expect(cellOn(screen, 0, 0)).toMatch(/\*[\s\S]*×2/);
      expect(cellOn(screen, 1, 0)).toContain('*');
      expect(cellOn(screen, 4, 1)).toContain('3');
    }
  });

  it('the players are the brightest thing on the board', async () => {
    const screen = await open(game(classicSized('0#X.1.2.3')).wait(1).match, 0);
    const [y, x] = [screen.lines().findIndex((line) => /^│ 0 /.test(line)), size === LARGE ? 6 : 5];
    expect(screen.emulator.buffer.active.getLine(y)?.getCell(x)?.isInverse()).toBeTruthy();
    expect([cellOn(screen, 1, 0), cellOn(screen, 2, 0)].map((cell) => cell[0])).toEqual(['▒', '░']);
  });

  it('a mark, a path and a heat map with its legend can be read', async () => {
    const screen = await open(blast(), 0, '@mark 5,5 red go', '@path 0,7 1,7 1,8', '@heat 9 0.25 - 75');
    expect(cellOn(screen, 5, 5)).toContain('◎go');
    expect([cellOn(screen, 1, 7), cellOn(screen, 1, 8)]).toEqual([
      expect.stringContaining('━┓'),
      expect.stringContaining('▼'),
    ]);
    expect(cellOn(screen, 2, 9).trim()).toBe(size === SMALL ? '▇' : '75');
    expect(screen.text()).toContain('0.25 ▁▂▃▄▅▆▇ 75');
  });
});

it('every colour of text has a contrast of 3 on black and on white', () => {
  const { selected: _, ...onBareScreen } = Theme;
  const own = Object.values(onBareScreen).flatMap(({ fg }) => fg ?? []);
  const luminanceOf = (colour: number) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, channel) => {
      const value = Number.parseInt(cssColour(colour).slice(1 + 2 * channel, 3 + 2 * channel), 16) / 255;
      return sum + weight * (value && ((value + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  const all = [...SEAT_COLOURS, ...PLOT_COLOURS, ...Object.values(PEN_COLOURS), ...own];
  expect(all.filter((colour) => Math.min(luminanceOf(colour) / 0.05, 1.05 / luminanceOf(colour)) < 3)).toEqual([]);
});

describe('drawings', () => {
  it("are the selected bot's, of the turn in view, and stay out of the log unless asked for or garbled", async () => {
    const lines = [...written(1, 0, '@mark 3,1 aa', '@mark here'), ...written(1, 2, '@mark 3,1 cc', '@plot depth 14')];
    const screen = await replay(story(), 1, lines, MEDIUM);
    const marks = () =>
      screen
        .text()
        .match(/◎\w+|@mark \S+/g)
        ?.sort();
    expect(marks()).toEqual(['@mark X,Y', '@mark here', '◎aa']);
    await screen.press('2', 'V');
    expect([marks(), screen.text()]).toEqual([['@mark 3,1', '◎cc'], expect.stringMatching(/depth +14/)]);
    await screen.press('V', 'right');
    expect(marks()).toBeUndefined();
  });

  it('chart any number, however large or small', async () => {
    const lines = [-1e308, 1e308, 1e-300].flatMap((value, turn) => written(turn, 0, `@plot wild ${value}`));
    const screen = await replay(story(), 2, lines);
    await screen.press('t', 't');
    expect(screen.text()).toMatch(/wild: 1e-300[\s\S]*1e308[\s\S]*-1e308/);
  });
});

describe('the cell cursor', () => {
  it('moves by key or click, and tells about bombs, walls and drawings', async () => {
    const screen = await replay(
      game(classicSized('0P..1')).play('BD.').match,
      2,
      written(2, 1, '@mark 1,0 red loot'),
      MEDIUM,
    );
    await screen.press('c', 'up');
    expect(screen.text()).toMatch(/Cell \(0,0\)[\s\S]*alfa's bomb, range 1, explodes in 7[\s\S]*blast x 0-1, y 0-1/);
    await screen.mouse('click', 9, 4);
    expect(screen.text()).toMatch(
      /Cell \(1,0\)[\s\S]*hides Power\+[\s\S]*breaks in 7 turns[\s\S]*bravo drew: red mark "loot"/,
    );
    await screen.press('escape');
    expect(screen.text()).not.toContain('Cell (');
  });
});
