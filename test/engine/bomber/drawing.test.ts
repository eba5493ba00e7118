import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shortNumber } from '../../../src/engine/bomber/display/numbers.js';
import { DRAWING_COLOURS, formatDrawing, parseDrawing } from '../../../src/engine/bomber/drawing.js';
import { LogStore } from '../../../src/engine/bomber/logs/store.js';
import { game } from '../../support/bomber.js';

const point = fc.record({ x: fc.nat(199), y: fc.nat(199) });
const colour = fc.constantFrom(...DRAWING_COLOURS);
const words = fc.stringMatching(/^[!-~]+( [!-~]+){0,2}$/);
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const drawing = fc.oneof(
  fc.record({ type: fc.constant('mark'), at: point, colour, text: words }),
  fc.record({ type: fc.constant('path'), cells: fc.array(point), colour }),
  fc.record({
    type: fc.constant('heat'),
    y: fc.nat(199),
    values: fc.array(fc.option(fc.integer({ min: -99_999, max: 99_999 }).map((value) => value / 100))),
  }),
  fc.record({ type: fc.constant('plot'), name: words, value: number }),
);

function storeOf(texts: string[], limits?: { lines: number; characters: number }) {
  const store = new LogStore(game('0..1/....').match, limits);
  for (const text of texts) store.log({ turn: 0, seat: 0, kind: 'stderr', text });
  return store;
}

describe('a line that draws', () => {
  it('is read back as it was written', () => {
    fc.assert(fc.property(drawing, (drawn) => void expect(parseDrawing(formatDrawing(drawn))).toEqual(drawn)));
    expect(parseDrawing(formatDrawing({ type: 'mark', at: { x: 1, y: 2 }, text: 'red\nzone' }))).toMatchObject({
      text: 'red zone',
    });
  });

  it.for([
    ['@mark (2, 3) Gray', '@mark 2,3 grey'],
    ['  @path (0, 0)  (1, 0) ', '@path 0,0 1,0'],
    ['@heat 3 1.0E-4 inf NaN None -Infinity .5', '@heat 3 0.0001 - - - - 0.5'],
  ])('may be typed as %j', ([typed, clean]) => {
    expect(formatDrawing(parseDrawing(typed) as never)).toBe(clean);
  });

  it('stays in the log, with the reason, when it is garbled, off the board or one plot too many', () => {
    const wrong = [
      '@mark',
      '@mark 1;1',
      '@path 0,0 sideways',
      '@heat 0 0,5',
      '@plot depth',
      '@plot depth 1e999',
      '@mark 4,0',
      '@path -1,0',
      '@heat 2 1',
      '@heat 0 1 2 3 4 5',
      '@plot ninth 1',
    ];
    const plots = Array.from({ length: 8 }, (_, index) => `@plot p${index} 1`);
    const kept = storeOf([...plots, ...wrong, '@marker 1,1'])
      .entriesOn(0)
      .filter(({ kind }) => kind === 'stderr');
    expect(kept.map(({ text }) => text.replace(/ {2}\[not drawn: .+\]$/, '!'))).toEqual([
      ...wrong.map((text) => `${text}!`),
      '@marker 1,1',
    ]);
  });

  it('never throws or leaves the scale, whatever follows the keyword', () => {
    const word = fc.oneof(fc.string(), number.map(String), fc.constantFrom('0', '1', '1,1', '2,1', '-', 'red'));
    const line = fc.tuple(fc.constantFrom('@mark', '@path', '@heat 0', '@plot'), fc.array(word, { maxLength: 4 }));
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        const sketch = storeOf(lines.map((parts) => parts.flat().join(' '))).sketch(0, 0);
        for (let x = 0; x < 4; x++) expect([0, 1, 2, 3, 4, 5, 6]).toContain(sketch.at(x, 0)?.heat?.level ?? 0);
      }),
    );
  });

  it('has its numbers shortened to fit', () => {
    expect([0.126, -0.5, 41.5, 12_345, 1e30].map((value) => shortNumber(value, 3))).toEqual([
      '.13',
      '-.5',
      '42',
      '12k',
      '',
    ]);
  });
});

describe('the log store', () => {
  it("is bounded: a flood of drawings pushes out neither another bot's lines nor the bot's own, and is counted", () => {
    const store = storeOf(['own'], { lines: 100, characters: 1e6 });
    store.log({ turn: 0, seat: 1, kind: 'stdout', text: '@mark 1,1 quiet' });
    for (let turn = 0; turn < 1000; turn++) store.log({ turn, seat: 0, kind: 'stdout', text: `@mark 0,0 ${turn}` });
    const entries = Array.from({ length: 1000 }, (_, turn) => store.entriesOn(turn)).flat();
    expect(entries.length).toBeLessThanOrEqual(100);
    expect([entries[0].text, entries.length + store.dropped[0]]).toEqual(['own', 1002]);
    expect([store.sketch(1, 0).at(1, 1)?.marks?.[0].text, store.sketch(0, 999).at(0, 0)?.marks?.[0].text]).toEqual([
      'quiet',
      '999',
    ]);
  });
});
