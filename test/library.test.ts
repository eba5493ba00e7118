import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as library from '../src/index.js';
import { blastdeck } from './support/command.js';
import { LIBRARY_EXAMPLE, LIBRARY_PAGE, project, ROOT } from './support/project.js';

const { Cell, forecastBlasts, isSurvivable, Move, parseState, Status, step, turnsUntilFire } = library;
const INPUT = `TURN 9
PLAYER 2
P0 alfa Bomb:0/1 Range:1 Alive 0
P1 bravo Bomb:1/1 Range:1 Alive 0
BOARD 1 6
[ XBX ][ B12 ][  0  ][     ][     ][  1  ]
END
`;

describe('the package', () => {
  it("the page's example compiles as strict TypeScript, scores, and survives a match", async () => {
    const cwd = project({ 'careful.ts': LIBRARY_EXAMPLE });
    const compiler = path.join(ROOT, 'node_modules/typescript/bin/tsc');
    await execa(process.execPath, [compiler, '--strict', '--module', 'nodenext', 'careful.ts'], { cwd });
    const { stdout } = await blastdeck(
      ['match', 'classic', 'careful.js', 'idle', '--turns=60', '--timeout=0', '--json'],
      {
        cwd,
      },
    );
    const [careful] = JSON.parse(String(stdout)).players;
    expect(careful).toMatchObject({ status: 'Alive', fault: null });
    expect(careful.score).toBeGreaterThan(0);
  });

  it('importing it loads one file, and no UI or other package', async () => {
    const cwd = project({
      'hooks.js': `import fs from 'node:fs';
        export function load(url, context, next) { fs.writeSync(1, url + '\\n'); return next(url, context); }`,
      'main.js': `import { register } from 'node:module';
        register('./hooks.js', import.meta.url);
        await import('blastdeck');`,
    });
    const { stdout } = await execa(process.execPath, ['main.js'], { cwd });
    const files = stdout.split('\n').filter((url) => !url.startsWith('node:'));
    expect(files.map((url) => url.split('/dist/').at(-1))).toEqual(['src/index.js']);
  });

  it('exports exactly what its page lists', () => {
    const listed = LIBRARY_PAGE.slice(0, LIBRARY_PAGE.indexOf('## GameState')).matchAll(/^\| `(\w+)/gm);
    expect(Object.keys(library).sort()).toEqual([...listed].map(([, name]) => name).sort());
  });
});

describe('the functions', () => {
  it('a state is read, and a step on a copy leaves it as it was', () => {
    const { state, names } = parseState(INPUT);
    const next = state.clone();
    step(next, [Move.Stay, Move.Left]);
    step(next, [Move.Stay, Move.Bomb]);
    expect(names).toEqual(['alfa', 'bravo']);
    expect([...next.status]).toEqual([Status.Dead, Status.Alive]);
    expect([next.xOf(next.bombCell[0]), next.bombDue[0] - next.turn, next.bombOwners[0]]).toEqual([4, 8, 0b10]);
    expect(next.cells[next.cellAt(0, 0)] & (Cell.Breakable | Cell.BombUp)).toBe(Cell.BombUp);
    expect(next.copyFrom(state).isOver()).toBe(false);
  });

  it('a forecast tells when a cell burns and where a player can still escape from', () => {
    const { state } = parseState(INPUT);
    const forecast = forecastBlasts(state);
    expect([2, 3].map((x) => turnsUntilFire(forecast, state.cellAt(x, 0)))).toEqual([2, 0]);
    expect([1, 2].map((x) => isSurvivable(forecast, state.cellAt(x, 0)))).toEqual([false, true]);
  });

  it('the draw functions print the lines of the dashboard, with columns and rows for cells', () => {
    const { state } = parseState(INPUT);
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    library.drawMark(state, state.position[1], 'red', 'two\nlines');
    library.drawPath(state, new Set([state.cellAt(2, 0), state.cellAt(3, 0)]));
    library.drawHeat(state, (cell) => [0, 1.5, undefined, Infinity, NaN, -2][state.xOf(cell)]);
    library.drawHeat(state, () => undefined);
    library.drawPlot('depth', 14);
    expect(log.mock.calls.flat()).toEqual([
      '@mark 5,0 red two lines',
      '@path 2,0 3,0',
      '@heat 0 0 1.5 - - - -2',
      '@plot depth 14',
    ]);
  });

  it.each([[[Move.Stay]], [[Move.Stay, 9]]])('a step with the moves %j is refused, and changes nothing', (moves) => {
    const { state } = parseState(INPUT);
    expect(() => step(state, moves)).toThrow(/a Move for each of 2 seats, and seat 1 has/);
    expect(state.turn).toBe(9);
  });
});
