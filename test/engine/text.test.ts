import fc from 'fast-check';
import { expect, it } from 'vitest';
import { deriveSeed, Random } from '../../src/engine/random.js';
import { didYouMean, printable } from '../../src/engine/text.js';

it('printable text holds nothing that a terminal obeys, and printing it again changes nothing', () => {
  expect(printable('\x1b[31mred\x1b[0m\x1b]0;x\x07\x9b\u202e{a}漢')).toBe('red^[]0;x^G??{a}漢');
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' })), (text) => {
      expect(printable(text)).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
      expect(printable(printable(text))).toBe(printable(text));
    }),
  );
});

it('a near miss is suggested, and a far one is not', () => {
  expect(['clasic', 'CLASSIC', 'smlal', 'zzz'].map((word) => didYouMean(word, ['classic', 'small', 'ten']))).toEqual([
    ' Did you mean "classic"?',
    ' Did you mean "classic"?',
    ' Did you mean "small"?',
    '',
  ]);
});

it('random numbers are even, and carry on from a saved state', () => {
  const random = new Random(1);
  const counts = Array(6).fill(0);
  for (let roll = 0; roll < 60_000; roll++) counts[random.between(0, 5)]++;
  expect(counts.every((count) => Math.abs(count - 10_000) < 400)).toBe(true);
  expect(new Random(random.state).fraction()).toBe(random.fraction());
});

it('derived seeds differ, and fit a Java int', () => {
  const derived = Array.from({ length: 1000 }, (_, index) => deriveSeed(index % 100, Math.floor(index / 100)));
  expect(new Set(derived).size).toBe(1000);
  expect(Math.max(...derived)).toBeLessThan(2 ** 31);
});
