import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lastErrorLines } from '../../src/referee/process/diagnosis.js';
import { decodeLine, Excerpt, KEPT, LineSplitter, MAX_LINE_BYTES } from '../../src/referee/process/output.js';

function excerptOf(lines: string[]) {
  const kept: (string | number)[] = [];
  const excerpt = new Excerpt({ line: (text) => kept.push(text), dropped: (count) => kept.push(count) });
  for (const line of lines) excerpt.add(line);
  excerpt.flush();
  return kept;
}

it('lines come out the same however the bytes are cut up', () => {
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[a-z漢é]*$/)), fc.integer({ min: 1, max: 9 }), (lines, size) => {
      const bytes = Buffer.from(lines.map((line) => `${line}\r\n`).join(''));
      const read: string[] = [];
      const splitter = new LineSplitter((raw) => read.push(decodeLine(raw)));
      for (let at = 0; at < bytes.length; at += size) splitter.push(bytes.subarray(at, at + size));
      expect(read).toEqual(lines);
    }),
  );
});

it('a line at the limit is whole, and one without end is cut and holds no more', () => {
  const read: string[] = [];
  const splitter = new LineSplitter((raw) => read.push(decodeLine(raw)));
  splitter.push(Buffer.from(`${'a'.repeat(MAX_LINE_BYTES)}\n`));
  for (let chunk = 0; chunk < 100; chunk++) splitter.push(Buffer.alloc(65_536, 'b'));
  expect(splitter.unfinished).toHaveLength(MAX_LINE_BYTES + 1);
  splitter.flush();
  expect(read).toEqual(['a'.repeat(MAX_LINE_BYTES), `${'b'.repeat(MAX_LINE_BYTES)} [cut]`]);
});

it("a turn's output keeps its start and its end, and counts the rest", () => {
  const lines = Array.from({ length: 1000 }, (_, index) => `line ${index}`);
  const { head, tail } = KEPT;
  expect(excerptOf(lines)).toEqual([
    ...lines.slice(0, head.lines),
    1000 - head.lines - tail.lines,
    ...lines.slice(-tail.lines),
  ]);
  expect(excerptOf(lines.slice(0, head.lines + tail.lines))).toEqual(lines.slice(0, head.lines + tail.lines));
});

it('every line is kept or counted, within the byte limit', () => {
  fc.assert(
    fc.property(fc.nat(400), fc.nat(MAX_LINE_BYTES), (count, length) => {
      const kept = excerptOf(Array(count).fill('x'.repeat(length)));
      expect(kept.reduce<number>((sum, entry) => sum + (typeof entry === 'number' ? entry : 1), 0)).toBe(count);
      expect(kept.join('').length).toBeLessThan(KEPT.head.bytes + KEPT.tail.bytes + 2 * MAX_LINE_BYTES);
    }),
  );
});

it('the last error lines show the message above a long stack', () => {
  expect(lastErrorLines(['Exception: boom', ...Array(30).fill('  at Bot.run'), ''])).toEqual([
    'Exception: boom',
    '  at Bot.run',
    '  at Bot.run',
    '    ... 28 more frames',
  ]);
});
