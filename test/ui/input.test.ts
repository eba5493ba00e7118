import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ESCAPE_WAIT_MS, type Input, InputDecoder } from '../../src/ui/terminal/input.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A number is a pause, in milliseconds. */
function decode(...pieces: (string | number)[]): unknown[] {
  const inputs: Input[] = [];
  const decoder = new InputDecoder((input) => inputs.push(input));
  for (const piece of pieces) typeof piece === 'string' ? decoder.push(piece) : vi.advanceTimersByTime(piece);
  vi.runAllTimers();
  return inputs.map((input) => ('key' in input ? input.key : input));
}

const KNOWN: [string, unknown][] = [
  ['\x1bOM', 'enter'],
  ['\x1bOp', '0'],
  ['\x1bOq', '1'],
  ['\x1bOy', '9'],
  ['\x1bOk', '+'],
  ['\x1bOm', '-'],
  ['\x1bOo', '/'],
  ['\x1bOP', 'f1'],
  ['\x1b[11~', 'f1'],
  ['\x1b[[A', 'f1'],
  ['\x1bOA', 'up'],
  ['\x1b[1;2D', 'shift-left'],
  ['\x1b[6~', 'pagedown'],
  ['\x1b[<0;12;3M', { mouse: { action: 'click', x: 11, y: 2 } }],
  ['\x1b[<65;300;1M', { mouse: { action: 'wheel-down', x: 299, y: 0 } }],
  ['\x1b[M q!', { mouse: { action: 'click', x: 80, y: 0 } }],
  ['\x1b[200~one\rq\x1b[A\x03\x1b[201~', { paste: 'one\rq\x1b[A\x03' }],
];
const UNKNOWN = [
  ...[
    '\x1bq',
    '\x1bé',
    '\x1b\r',
    '\x1b\x7f',
    '\x1b\x1b[A',
    '\x1bOQ',
    '\x1bO2R',
    '\x1b[[E',
    '\x1b[24~',
    '\x1b[7$',
    '\x1b[E',
  ],
  ...['\x1b[I', '\x1b[113;3u', '\x1b[27;5;113~', '\x1b[?1;2c', '\x1b[?2004;1$y', '\x1b[<0;12;3m', '\x1b[M#q!'],
  ...['\x1b]11;rgb:0/0/0\x07', '\x1bP>|quux\x1b\\'],
];

describe('terminal input', () => {
  it.for(KNOWN)('reads %j', ([sequence, meaning]) => {
    expect(decode(sequence)).toEqual([meaning]);
  });

  it('takes every sequence whole, known or not, wherever it is cut', () => {
    const strokes = [...KNOWN, ...UNKNOWN.map((sequence) => [sequence]), ['j', 'j'], ['[', '['], ['O', 'O']];
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...strokes)),
        fc.infiniteStream(fc.integer({ min: 1, max: 9 })),
        (sent, sizes) => {
          const rest = [...sent.map(([sequence]) => sequence).join('')];
          const pieces: (string | number)[] = [];
          while (rest.length > 0) pieces.push(rest.splice(0, sizes.next().value).join(''), 10);
          expect(decode(...pieces)).toEqual(sent.flatMap((stroke) => stroke.slice(1)));
        },
      ),
    );
  });

  it('tells Esc from the start of a sequence by what follows, and how soon', () => {
    expect(decode('\x1b')).toEqual(['escape']);
    expect(decode('\x1b\x1b')).toEqual(['escape', 'escape']);
    expect(decode('\x1b', 60, 'j')).toEqual(['escape', 'j']);
    expect(decode('\x1b', ESCAPE_WAIT_MS - 1, '[', 900, 'A')).toEqual(['up']);
    expect(decode('\x1b', ESCAPE_WAIT_MS + 50, 'Oq')).toEqual(['escape', '1']);
  });

  it('waits longer for the rest where Esc would end a match', () => {
    const onInput = vi.fn();
    const decoder = new InputDecoder(onInput, () => true);
    decoder.push('\x1b');
    vi.advanceTimersByTime(500);
    decoder.push('OM');
    expect(onInput.mock.calls).toEqual([[{ key: 'enter' }]]);
  });

  it('is never stuck in a sequence or a paste that does not end', () => {
    expect(decode('\x1b[1;', 1100, 'j')).toEqual(['j']);
    expect(decode('\x1b]0;x', '\x03')).toEqual(['ctrl-c']);
    expect(decode('\x1b[200~q', 1100, 'j')).toEqual([{ paste: 'q' }, 'j']);
  });

  it('keeps a bounded part of a huge paste, and none of it becomes keys', () => {
    const inputs = decode('\x1b[200~', ...Array(100).fill('q'.repeat(50_000)), '\x1b[20', '1~j');
    expect(inputs).toEqual([{ paste: expect.stringMatching(/^q{2000,150000}$/) }, 'j']);
  });

  it('counts one Enter for CR, LF or both', () => {
    expect(decode('\r\nj\n\r')).toEqual(['enter', 'j', 'enter', 'enter']);
  });
});
