import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { LogLine, Match } from '../../../src/engine/bomber/match.js';
import { parseTranscript } from '../../../src/engine/bomber/parse-transcript.js';
import { formatTranscript } from '../../../src/engine/bomber/transcript.js';
import { game, mangled, outcomeOf, randomMatch, seeds } from '../../support/bomber.js';

const textOf = (match: Match) => [...formatTranscript(match)].join('');
function read(text: string, onLog?: (line: LogLine) => void) {
  for (const reading = parseTranscript(text.split('\n'), 'old.log'); ; ) {
    const { done, value } = reading.next();
    if (done) return value;
    for (const line of value) onLog?.(line);
  }
}
const SAMPLE = textOf(game('0X.1/...2').play('BDR......-', '.-').match);

describe('a transcript', () => {
  it('shows TIMEOUT for no move, null for a player who is out, and the end', () => {
    const board = (turn: number, a: string, b: string) =>
      `=======================\nTURN ${turn}\nPLAYER 3\nP0 alfa Bomb:1/1 Range:1 ${a} 0\nP1 bravo Bomb:1/1 Range:1 ${b} 0\nP2 charlie Bomb:1/1 Range:1 Alive 0\nBOARD 1 3\n[  0  ][  1  ][  2  ]\n-----------------------\n`;
    expect(textOf(game('012').play('-', 'U-').match)).toBe(
      `${board(0, 'Alive', 'Alive')}ACTION 0\nP0: TIMEOUT\nP1: MOVE UP\nP2: STAY\n${board(1, 'Offline', 'Alive')}ACTION 1\nP0: null\nP1: TIMEOUT\nP2: STAY\n${board(2, 'Offline', 'Offline')}GAME ENDS!\n`,
    );
  });

  it('reads back as the same match', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const text = textOf(randomMatch(seed));
        expect(textOf(read(text))).toBe(text);
      }),
    );
  });

  it("may hold bots' output, unknown moves, Active, and any text for a player who is out", () => {
    const log: LogLine[] = [];
    const old = `java Server\n${SAMPLE}`
      .replace(
        'ACTION 2\n',
        'ACTION 2\n[charlie]: P0: TIMEOUT\n[alfa]: >> MOVE RIGHT\n[alfa]: =======\n\tat Bot.main\n',
      )
      .replace('P2: STAY', 'P2: DANCE')
      .replace('P1: null', 'P1: DROP BOMB')
      .replaceAll('Alive', 'Active');
    expect(textOf(read(old, (line) => log.push(line)))).toBe(SAMPLE);
    expect(log).toEqual([
      { turn: 2, seat: 2, kind: 'stdout', text: 'P0: TIMEOUT' },
      { turn: 2, seat: 0, kind: 'stdout', text: '=======' },
    ]);
  });

  it('may have been pasted from a web page or a coloured terminal', () => {
    expect(
      textOf(read(SAMPLE.replaceAll('[     ]', `[${'\u00a0'.repeat(5)}]`).replaceAll('XXX', '\x1b[33mXXX\x1b[0m'))),
    ).toBe(SAMPLE);
  });

  it('cut short anywhere, plays up to its last whole turn', () => {
    for (let length = SAMPLE.indexOf('ACTION 0'); length < SAMPLE.length; length++) {
      const cut = SAMPLE.slice(0, length);
      const match = read(cut);
      expect(match.timeline.turns).toBe(cut.match(/^P2: .*\n/gm)?.length ?? 0);
      expect(SAMPLE.startsWith(textOf(match))).toBe(true);
    }
  });

  it.each([
    ['a score', SAMPLE.replace('Alive 10', 'Alive 20'), /turn 9 does not follow.*Alive 10.*Alive 20/],
    ['a board', SAMPLE.replace('B15', 'B25'), /turn 4 does not follow.*x=0, y=0/],
    ['a move', SAMPLE.replace('MOVE RIGHT', 'STAY'), /turn 3 does not follow/],
    ['the first board', SAMPLE.replace('Range:1', 'Range:2'), /turn 0 does not follow/],
  ])('with %s changed, fails at the first turn that differs', (_, text, message) => {
    expect(() => read(text)).toThrow(message);
    expect(outcomeOf(() => read(text))).toBe('JobError');
  });

  it('is refused when it starts mid-match, or holds two matches', () => {
    expect(() => read(SAMPLE.slice(SAMPLE.indexOf('ACTION 2')))).toThrow('it is turn 3');
    expect(() => read(SAMPLE + SAMPLE)).toThrow('a second match begins here');
  });

  it('gives a match or a clear failure for any damage', () => {
    fc.assert(
      fc.property(mangled(SAMPLE), (text) => {
        expect(['value', 'InputError', 'JobError']).toContain(outcomeOf(() => textOf(read(text))));
      }),
    );
  });
});
