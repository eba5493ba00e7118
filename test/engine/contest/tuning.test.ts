import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { startFormat } from '../../../src/engine/contest/formats/index.js';
import { type Tuning, tuningRequest } from '../../../src/engine/contest/formats/tuning.js';
import { estimateGain } from '../../../src/engine/contest/tuning/gain.js';
import {
  formatParameter,
  formatValue,
  parseParameter,
  valuesOf,
} from '../../../src/engine/contest/tuning/parameters.js';
import { Random } from '../../../src/engine/random.js';
import { readParameters } from '../../../src/repository/parameters.js';
import { outcomeOf } from '../../support/bomber.js';
import { scratchFile } from '../../support/scratch.js';
import { fieldFor, playTuning } from '../../support/simulated-bots.mjs';

describe('a parameter', () => {
  it('is whole when all three numbers are', () => {
    expect(parseParameter('RISK=300:-5..2000')).toEqual({
      name: 'RISK',
      start: 300,
      low: -5,
      high: 2000,
      isWhole: true,
    });
    expect(['A=1:0.5..1', 'A=1.0:0..1', 'A=0:0..1e-3'].map((text) => parseParameter(text).isWhole)).toEqual([
      false,
      false,
      false,
    ]);
  });

  it.each([
    ['RISK', 'is not NAME=START:LOW..HIGH'],
    ['RISK=1:0-5', 'is not NAME=START:LOW..HIGH'],
    ['RISK=1:0...5', 'is not NAME=START:LOW..HIGH'],
    ['RISK=9:0..5', 'the start 9 is outside its range 0..5'],
    ['RISK=3:5..0', 'from a lower number to a higher one'],
    ['RISK=3:3..3', 'from a lower number to a higher one'],
    ['RISK=0,5:0..1', 'start is "0,5", not a number'],
    ['RISK=1:0..1e99', 'beyond the limit'],
    ['MY-RISK=1:0..5', 'letters, digits and _'],
    ['BLASTDECK_SEED=1:0..5', 'has another use'],
  ])('%s is refused', (text, cause) => expect(() => parseParameter(text)).toThrow(cause));

  it('cannot be given twice', () => {
    expect(() => tuningRequest('bot', ['A=1:0..5', 'a=2:0..5'].map(parseParameter))).toThrow('a is given twice');
  });

  it('reads back as it is written, and its values are plain numbers within its range', () => {
    const number = fc.oneof(fc.integer({ min: -3000, max: 3000 }), fc.double({ min: -1e6, max: 1e6, noNaN: true }));
    fc.assert(
      fc.property(fc.tuple(number, number, number), (three) => {
        const [low, start, high] = three.sort((a, b) => a - b);
        fc.pre(high - low > 0.01);
        const parameter = parseParameter(`A=${start}:${low}..${high}`);
        expect(parseParameter(formatParameter(parameter))).toEqual(parameter);
        const values = valuesOf(parameter);
        expect([values[0], values.at(-1), values.length < 260]).toEqual([low + 0, high + 0, true]);
        expect(values.map(formatValue).join(' ')).toMatch(parameter.isWhole ? /^[-\d ]+$/ : /^[-\d. ]+$/);
      }),
      { numRuns: 50 },
    );
    fc.assert(
      fc.property(fc.stringMatching(/^[Aa=:.\d,e -]{0,14}$/), (text) =>
        ['value', 'InputError'].includes(outcomeOf(() => parseParameter(text)) as string),
      ),
    );
  });

  it('comes from a table as a spreadsheet saves it', () => {
    const read = (text: string) => readParameters(scratchFile('p.csv', text)).map(formatParameter);
    expect(read('\ufeffName;Start;Min;Max\r\nRISK;300;0;2000\r\nGAMMA;0,95;-0,5;1\r\n')).toEqual([
      'RISK=300:0..2000',
      'GAMMA=0.95:-0.5..1',
    ]);
    expect(() => read('name,start,low,high\nA,1,0,"2,000"\n')).toThrow('line 2: high "2,000" is ambiguous');
    expect(() => read('name,start,low,high\n\nA,7,0,2\n')).toThrow('line 3: A: the start 7 is outside');
  });
});

const PARAMETERS = ['RISK=300:0..2000', 'IDLE=5:0..10'].map(parseParameter);
const BOT = { parameters: PARAMETERS, eloOf: ([risk]: number[]) => -300 * ((risk - 1200) / 900) ** 2 };

function start(games: number, opponents = 0, rules = tuningRequest('bot', PARAMETERS, games).rulesFor(fieldFor(1))) {
  return startFormat(rules, fieldFor(1, opponents)) as Tuning;
}

describe('a tuning run', () => {
  it.each([0, 1])('finds the best value, shows the gain, and tells what is ignored, with %i opponents', (opponents) => {
    const format = start(1000, opponents);
    const results = playTuning(format, BOT, new Random(1));
    const { record } = format;
    expect(BOT.eloOf(record.best)).toBeGreaterThan(-30);
    expect([results.length, record.isImproved, record.effectOf(0), record.effectOf(1)]).toEqual([
      1000,
      true,
      'clear',
      'ignored',
    ]);
    expect(record.bot).toBe(`RISK=${record.best[0]} IDLE=5 bot`);
    const test = results.filter(({ game }) => format.isRecorded(game));
    const earlierSeeds = new Set(results.slice(0, -200).map(({ seed }) => seed));
    expect([test[0].game, test.length, test.some(({ seed }) => earlierSeeds.has(seed))]).toEqual([801, 200, false]);
  });

  it('keeps out of a part of a range in which the bot crashes, and says so', () => {
    const format = start(600);
    playTuning(format, { ...BOT, crashes: ([risk]: number[]) => risk > 1000 }, new Random(1));
    expect(format.record.best[0]).toSatisfy((risk: number) => risk > 700 && risk <= 1000);
    expect(format.verdict(['a', 'b']).join('\n')).toMatch(/crashed or timed out in .* with RISK from 1\d\d\d to /);
  });

  it('stops early for a bot that always crashes', () => {
    const format = start(600);
    expect(playTuning(format, { ...BOT, crashes: () => true }, new Random(1)).length).toBeLessThan(40);
    expect(format.verdict(['a', 'b']).at(-1)).toContain('in every game');
  });

  it('goes on to more games from wherever it stands, and keeps those that were played', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 60 }), fc.integer({ min: 31, max: 60 }), (until, pairs) => {
        const first = start(60);
        const results = playTuning(first, BOT, new Random(1), { until });
        const longer = start(0, 0, first.extend(2 * pairs));
        for (const result of results) {
          expect(result).toMatchObject(longer.games[result.game - 1]);
          expect(longer.isRecorded(result.game)).toBe(first.isRecorded(result.game));
          longer.add(result);
        }
        expect(playTuning(longer, BOT, new Random(2), { results })).toHaveLength(2 * pairs);
        expect(longer.record.gain).toBeDefined();
      }),
      { numRuns: 20 },
    );
  });

  it('claims a gain between equal bots in at most one test of twenty, however short', () => {
    for (let pairs = 1; pairs <= 60; pairs++) {
      let [ways, chance] = [1, 0];
      for (let won = 0; won <= pairs; ways *= (pairs - won) / ++won)
        if (estimateGain([pairs - won, 0, 0, 0, won]).low > 0) chance += ways / 2 ** pairs;
      expect(chance, `${pairs} pairs`).toBeLessThanOrEqual(0.05);
    }
  });
});
