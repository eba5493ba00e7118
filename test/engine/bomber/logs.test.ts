import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseColours } from '../../../src/engine/bomber/logs/colours.js';
import { type FilterTerm, type LogFilter, NO_FILTER, parseTerm } from '../../../src/engine/bomber/logs/filter.js';
import { describeHits, nextHit, turnsWithHits } from '../../../src/engine/bomber/logs/hits.js';
import { findJson, layOutJson } from '../../../src/engine/bomber/logs/json.js';
import { chooseNumber, LoggedNumber, numbersIn } from '../../../src/engine/bomber/logs/numbers.js';
import { Pattern } from '../../../src/engine/bomber/logs/pattern.js';
import { piecesOf } from '../../../src/engine/bomber/logs/pieces.js';
import { shapeOf } from '../../../src/engine/bomber/logs/shape.js';
import { LogStore } from '../../../src/engine/bomber/logs/store.js';
import { changesOn } from '../../../src/engine/bomber/logs/turn-view.js';
import { LogView } from '../../../src/engine/bomber/logs/view.js';
import { finish } from '../../../src/engine/steps.js';
import { printable } from '../../../src/engine/text.js';
import { game } from '../../support/bomber.js';

/** Each argument is what seat 0 printed on one turn. */
function storeOf(...turns: string[][]) {
  const store = new LogStore(game('0..1').wait(turns.length).match);
  for (const [turn, texts] of turns.entries())
    for (const text of texts) store.log({ turn, seat: 0, kind: 'stdout', text });
  return store;
}

const typed = (...texts: string[]) => ({ terms: texts.map((text) => parseTerm(text) as FilterTerm) });
const viewOf = (store: LogStore, filter: Partial<LogFilter> = {}) => new LogView(store, { ...NO_FILTER, ...filter });
const shown = (view: LogView, turn = 0) =>
  view.linesOn(turn)?.map(({ entry, count }) => (count > 1 ? `${entry.text} x${count}` : entry.text));

describe('a pattern', () => {
  it.for([
    ['warn|mode=', 'a WARNING', true],
    ['warn|mode=', 'mode: 3', false],
    ['depth=\\d\\d', 'depth=14', true],
    ['a[3]', 'a[3] = 1', true],
    ['at (3,', 'at (3,4)', true],
    ['at (3,', 'at 3,4', false],
    ['*', '2 * 3', true],
    ['*', 'none', false],
  ] as const)('%s in %s: %s', ([pattern, line, passes]) => {
    expect(new Pattern(pattern).test(line)).toBe(passes);
  });

  it('finds any text in itself, and marks only what lies in the line', () => {
    fc.assert(
      fc.property(
        fc.string({ minLength: 1, unit: fc.constantFrom(...'a1\\^$.*+?()[]{}|😀') }),
        fc.string(),
        (text, line) => {
          const pattern = new Pattern(text);
          expect(pattern.test(`${line}${text}`)).toBe(true);
          for (const [start, end] of pattern.rangesIn(line)) expect(start < end && end <= line.length).toBe(true);
        },
      ),
    );
  });

  it('ends on what would keep a backtracking engine busy for years', () => {
    for (const text of ['(a+)+$', '(a|a)*b', '(.*){30}x', '((a*){30}){30}b'])
      expect(new Pattern(text).test(`${'a'.repeat(2000)}!`)).toBe(false);
  });
});

describe('a view', () => {
  it('adds filters up, hides with !, and hides a shape whatever its numbers', () => {
    const store = storeOf(['cand 1 v=-0.5', 'cand 22 v=  3e-4', 'cand best v=2', 'mode=flee v=1']);
    expect(shown(viewOf(store, typed('v=', '!cand \\d')))).toEqual(['cand best v=2', 'mode=flee v=1']);
    const terms = [{ kind: 'shape', shape: shapeOf('cand 7 v=1'), hides: true }] as const;
    expect(shown(viewOf(store, { terms }))).toEqual(['cand best v=2', 'mode=flee v=1']);
  });

  it('folds a run of equal lines, but not the equal rows of a grid', () => {
    const lines = ['wait 1', 'wait 1', 'wait 1', 'wait 2', '0..X', '....', '....', '....', 'done', '--', '--'];
    expect(shown(viewOf(storeOf(lines)))).toEqual(['wait 1 x3', 'wait 2', ...lines.slice(4, 9), '-- x2']);
  });

  it("keeps a bot's lines of one turn together, even one that came late, and mutes a bot unless it is selected", () => {
    const store = storeOf([], []);
    for (const [turn, seat, text] of [
      [0, 1, 'b1'],
      [0, 0, 'a1'],
      [1, 0, 'next'],
      [0, 1, 'b2'],
      [0, 0, 'a2'],
    ] as const)
      store.log({ turn, seat, kind: 'stdout', text });
    const terms = [{ kind: 'mute', seat: 1 }] as const;
    expect([{}, { terms }, { terms, seat: 1 }].map((filter) => shown(viewOf(store, filter)))).toEqual([
      ['a1', 'a2', 'b1', 'b2'],
      ['a1', 'a2'],
      ['b1', 'b2'],
    ]);
  });

  it('counts its hits, goes round them, and sees those that come later', () => {
    const store = storeOf(['a'], ['hit 1', 'a', 'hit 2'], [], ['hit 3']);
    const view = viewOf(store, { search: 'hit' });
    finish(view.scan());
    const places = [
      { turn: 0, row: Infinity },
      { turn: 1, row: 0 },
      { turn: 2, row: Infinity },
    ];
    expect(places.map((place) => describeHits(view, place))).toEqual(['none yet; first on turn 1', '1 of 3', '2 of 3']);
    expect([nextHit(view, { turn: 3, row: 0 }, 1), nextHit(view, { turn: 3, row: 0 }, -1)]).toMatchObject([
      { turn: 1, row: 0 },
      { turn: 1, row: 2 },
    ]);
    store.log({ turn: 2, seat: 1, kind: 'stderr', text: 'hit late' });
    expect(view.isScanned).toBe(false);
    finish(view.scan());
    expect(turnsWithHits(view)).toEqual([1, 2, 3]);
  });

  it('has every turn of a log that is too large for it to keep filtered', () => {
    const turns = Array.from({ length: 30 }, (_, turn) =>
      Array.from({ length: 100 }, (_, row) => `${turn} ${row}`.padEnd(2000, 'x')),
    );
    const view = viewOf(storeOf(...turns), typed('! 7x'));
    finish(view.scan());
    expect(turns.map((_, turn) => view.linesOn(turn)?.length)).toEqual(Array(30).fill(99));
  });

  it('walks only so far before it is scanned, and all the way after', () => {
    const store = storeOf(['needle'], ...Array(300).fill(Array(100).fill('hay')));
    const view = viewOf(store, typed('ne+dle'));
    const walked = () => [...view.walk({ turn: 300, row: Infinity }, -1)].length;
    expect(walked()).toBe(0);
    finish(view.scan());
    expect(walked()).toBe(1);
  });
});

it('a turn marks the cells and words that changed, and a line that is new marks no other', () => {
  const store = storeOf(['.0..', 'depth=9 mode=hunt ok'], ['WARN slow', '..0.', 'depth=14 mode=hunt ok']);
  const changes = changesOn(store, 1);
  expect(store.entriesOn(1).map((entry) => changes(entry).map((range) => entry.text.slice(...range)))).toEqual([
    ['WARN', 'slow'],
    ['.', '0'],
    ['14'],
  ]);
  expect(changesOn(store, 0)(store.entriesOn(0)[0])).toEqual([]);
});

describe('colours', () => {
  it('and bold are kept apart from the text, and any other escape is made harmless', () => {
    const line = parseColours('\x1b[1;31mred\x1b[22;4m\tthin\x1b[m \x1b[38;5;208;48;2;0;0;255mx\x1b[2J');
    expect(piecesOf(line).map(({ text, ink }) => [text, ink])).toEqual([
      ['red', { fg: 1, bold: true }],
      ['  thin', { fg: 1 }],
      [' ', {}],
      ['x^[[2J', { fg: 208, bg: 21 }],
    ]);
  });

  it('never change the text, or leave the palette', () => {
    const code = fc
      .array(fc.constantFrom(0, 1, 2, 5, 38, 48, 31, 107, 255, 256, 1e9))
      .map((all) => `\x1b[${all.join(';')}m`);
    fc.assert(
      fc.property(fc.array(fc.oneof(code, fc.constantFrom('a', '\x1b', '[', '\x9b', '\u202e', '漢'))), (parts) => {
        const line = parseColours(parts.join(''));
        expect(line.text).toBe(printable(parts.join('')));
        expect(
          piecesOf(line)
            .map(({ text }) => text)
            .join(''),
        ).toBe(line.text);
        for (const { fg = 0, bg = 0 } of line.colours ?? []) expect(Math.max(fg, bg)).toBeLessThan(256);
      }),
    );
  });
});

describe('JSON in a line', () => {
  it('is laid out with every digit and the order of its keys', () => {
    const found = findJson('[12] state {"hash":18446744073709551615,"2":[1,2],"1":{"a":{"b":"}"}}} done');
    expect([found?.before, layOutJson(found?.json ?? '').join('\n'), found?.after]).toEqual([
      '[12] state ',
      '{\n  "hash": 18446744073709551615,\n  "2": [1, 2],\n  "1": {\n    "a": {"b": "}"}\n  }\n}',
      ' done',
    ]);
  });

  it('means the same once it is laid out', () => {
    fc.assert(
      fc.property(fc.json({ maxDepth: 4 }), (json) => {
        const found = findJson(`x {"v":${json}}`);
        expect(JSON.parse(layOutJson(found?.json ?? '').join('\n'))).toEqual({ v: JSON.parse(json) });
      }),
    );
  });
});

describe('the numbers of a log', () => {
  it.for([
    ['depth=14 score: -3.5e2 p2 at (3,4)', { depth: 14, score: -350, at: 3, 'at 2': 4 }],
    ['12 ms, range 3-4', { ms: 12, range: 3, 'range 2': 4 }],
    ['t=1 {"best":{"v":0.5},"path":[7,8],"s":"9"}', { t: 1, 'best.v': 0.5, 'path[0]': 7, 'path[1]': 8 }],
    ["{'nodes': 40}", { nodes: 40 }],
  ] as const)('are named in %s', ([line, numbers]) => {
    expect(Object.fromEntries(numbersIn(line).map(({ name, value }) => [name, value]))).toEqual(numbers);
  });

  it('are followed over the turns in the kind of line that was chosen', () => {
    const store = storeOf(
      ['cand v=1', 'cand v=2', 'best v=3', 'hunt ms=4'],
      ['flee ms=8'],
      ['cand v=5', 'cand v=6', 'cand v=7', 'best v=9'],
    );
    const series = (row: number, name: string) => {
      const number = new LoggedNumber(store, chooseNumber(store.entriesOn(0), store.entriesOn(0)[row], name));
      finish(number.table.fill());
      return number.series();
    };
    expect([series(0, 'v'), series(1, 'v'), series(2, 'v'), series(3, 'ms')]).toEqual([
      { name: 'cand v', turns: [0, 2], values: [1, 5] },
      { name: 'cand v', turns: [0, 2], values: [2, 7] },
      { name: 'best v', turns: [0, 2], values: [3, 9] },
      { name: 'ms', turns: [0, 1], values: [4, 8] },
    ]);
  });
});
