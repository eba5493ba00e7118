import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { Match } from '../../../src/engine/bomber/match.js';
import { readHistory } from '../../../src/repository/history.js';
import { game } from '../../support/bomber.js';
import { STAY, scriptedBot, shellBotFile } from '../../support/bots.js';
import { scratchFile } from '../../support/scratch.js';
import { classicSized, LARGE, live, MEDIUM, replay, SMALL, story, turnOn, written } from './open.js';

const SIZES = [SMALL, LARGE];

function withSetup(played: Match, changes: object) {
  const match = new Match({ ...played.setup, ...changes });
  while (!match.finished && match.timeline.turns < played.timeline.turns)
    match.add(played.playedOn(match.timeline.turns));
  return match;
}

describe.each(SIZES)('the live dashboard at $columns x $rows', (size) => {
  it('shows the board, scores, chart and hostile logs as text, across resizes', async () => {
    const noisy = shellBotFile('noisy', `printf '{foo,bar}{red-fg} \\033[2J\\033]0;x\\007 漢字😀\\n'; ${STAY}`);
    const screen = await live(['greedy', noisy], { map: 'classic', size });
    await screen.shows(/turn [1-9]\d*\/1000 +LIVE +8 turns\/s/);
    await screen.press(' ', '1', 'w');
    for (const { columns, rows } of [size, { columns: 97, rows: 31 }, ...SIZES]) {
      await screen.resize(20, 5);
      await screen.resize(columns, rows);
      await screen.shows(/\{foo,bar\}\{red-fg\}[\s\S]*\^\[\[2J\^\[\]0;x\^G[\s\S]*漢字😀/);
      expect(screen.text()).toMatch(/Arena[\s\S]*Scores[\s\S]*0 +greedy/);
      expect(screen.text()).toMatch(/Points[\s\S]*[▁\u2801-\u28ff]/);
      for (let y = 1; y < rows - 2; y++)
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

  it("shows a bot's own colours", async () => {
    const screen = await live([shellBotFile('painter', `printf '\\033[1;32mgreen\\033[0m\\n'; ${STAY}`), 'idle']);
    await screen.shows('green');
    const y = screen.lines().findIndex((line) => line.includes('green'));
    const cell = screen.emulator.buffer.active.getLine(y)?.getCell(screen.lines()[y].indexOf('green'));
    expect([cell?.getFgColor(), Boolean(cell?.isBold())]).toEqual([2, true]);
  });

  it('lets a human play: paused, a turn a key', async () => {
    const screen = await live(['me=human', 'idle']);
    expect(screen.lines()[0]).toContain('you are player 0');
    await screen.press('0', 'j b');
    await screen.shows(/turn 1\/1000/);
    await screen.press('right');
    await screen.shows(/turn 2\/1000/);
    await screen.press(',');
    expect(screen.text()).toContain('me, turn 1: DROP BOMB');
  });

  it('goes on, and says so, when the data folder cannot be written', async () => {
    process.env.BLASTDECK_HOME = path.join(scratchFile('file', ''), 'home');
    const screen = await live(['idle', 'idle']);
    expect(screen.lines()[0]).toContain('not recorded: part of the path');
    await screen.shows(/turn ([2-9]|\d\d+)\/1000 +LIVE/);
  });
});

describe('time travel', () => {
  it('goes to a turn, refuses one that is not there, and jumps between faults and deaths', async () => {
    const screen = await replay(story(), 0);
    await screen.press('g', '99', 'enter');
    expect(screen.text()).toContain('whole number from 0 to 30');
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

describe('the layout', () => {
  it.for([
    [SMALL, 8],
    [MEDIUM, 24],
    [LARGE, 40],
  ] as const)('at %j gives the log %i rows, beside the whole board and the scores', async ([size, rows]) => {
    const lines = written(0, 0, '@plot depth 1', ...Array.from({ length: 60 }, (_, index) => `thought ${index}`));
    const screen = await replay(game(classicSized('0123')).wait(1).match, 0, lines, size);
    expect(screen.text().match(/thought/g)?.length).toBeGreaterThanOrEqual(rows);
    expect(screen.text()).toMatch(/ 0 +1 +2 +3 .* 11 +12[\s\S]*│10 [\s\S]*Scores[\s\S]*delta/);
  });

  it('marks faults and deaths on the timeline, where the mouse picks a turn; a click on a name picks the bot', async () => {
    const screen = await replay(story(), 20);
    const bar = screen.lines()[22];
    expect(bar).toMatch(/^ ━+!━+×━+●─+ ?$/);
    await screen.mouse('click', bar.indexOf('×'), 22);
    const visited = [turnOn(screen)];
    for (const [action, x] of [
      ['drag', 0],
      ['wheel-down', 5],
    ] as const) {
      await screen.mouse(action, x, 5);
      visited.push(turnOn(screen));
    }
    expect(visited).toEqual([9, 0, 1]);
    await screen.click('0 alfa');
    expect(screen.text()).toContain('alfa, turn 1: MOVE DOWN');
  });
});

describe('the result', () => {
  it('uses the shown names, and says why the match ended and what a fault cost in a contest', async () => {
    const bots = ['Ana María', 'b', 'c', 'd'].map((name) => ({ name, hash: null }));
    const match = withSetup(story(), { bots, stall: 10, inContest: true });
    const screen = await replay(match, match.timeline.turns);
    expect(screen.text()).toMatch(/Most points: Ana María[\s\S]*went out for 10 turns[\s\S]*A fault cost b this game/);
    expect(screen.text()).not.toContain('alfa');
  });
});

describe('for an audience', () => {
  it('has full names and what just happened, and no log, drawing, length or later event', async () => {
    const bots = ['Maria Wolfeschlegel Steinhausen', 'b', 'c', 'd'].map((name) => ({ name, hash: null }));
    const screen = await replay(withSetup(story(), { bots }), 5, written(5, 0, 'secret', '@mark 3,1'));
    await screen.press('P', 'x', 'g', ']', 'L');
    expect(screen.text()).toMatch(/Turn 5[\s\S]*Maria[\s\S]*Wolfeschlegel[\s\S]*Steinhausen[\s\S]*b went offline/);
    expect(screen.text()).not.toMatch(/secret|◎|30|killed|×|slow/);
    await screen.press(...'....');
    expect(screen.text()).toContain('b was killed by');
  });
});
