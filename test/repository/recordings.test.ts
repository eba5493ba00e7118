import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { droppedLines, type LogLine, Match } from '../../src/engine/bomber/match.js';
import { formatTranscript } from '../../src/engine/bomber/transcript.js';
import { decodeText, linesOf } from '../../src/repository/files.js';
import { parseMatchFile, readMatchFile } from '../../src/repository/recordings/reader.js';
import { Recorder } from '../../src/repository/recordings/writer.js';
import { game, mangled, outcomeOf, randomMatch, SAVED_AS, seeds } from '../support/bomber.js';
import { scratchFile, scratchFolder } from '../support/scratch.js';

function record(played: Match, log: LogLine[] = [], folder = scratchFolder()) {
  const match = new Match(played.setup);
  const recorder = new Recorder(path.join(folder, 'game.jsonl'), match);
  while (match.timeline.turns < played.timeline.turns) {
    for (const line of log) if (line.turn === match.timeline.turns) recorder.log(line);
    recorder.turn(played.playedOn(match.timeline.turns));
    match.add(played.playedOn(match.timeline.turns));
  }
  recorder.close();
  return fs.readFileSync(recorder.file, 'utf8');
}

const SAMPLE = game('0X.1/...2').play('BDR......-', '.-').match;
const LOG: LogLine[] = [{ turn: 1, seat: 0, kind: 'stderr', text: 'é "漢"' }, droppedLines(2, 2, 40)];
const parse = (text: string, onLog?: (line: LogLine) => void) => parseMatchFile(Buffer.from(text), 'game.jsonl', onLog);

describe('a recording', () => {
  it('reads back as the same match', () => {
    const folder = scratchFolder();
    fc.assert(
      fc.property(seeds, (seed) => {
        const match = randomMatch(seed);
        expect(parse(record(match, [], folder))).toEqual(match);
      }),
    );
  });

  it.each(Object.keys(SAVED_AS))('and a transcript open with their logs when saved with %s', (how) => {
    const log: LogLine[] = [];
    expect(readMatchFile(scratchFile('a', SAVED_AS[how](record(SAMPLE, LOG))), (line) => log.push(line))).toEqual(
      SAMPLE,
    );
    expect(log).toEqual(LOG);
    const transcript = [...formatTranscript(SAMPLE)].join('');
    expect([...formatTranscript(readMatchFile(scratchFile('b', SAVED_AS[how](transcript))))].join('')).toBe(transcript);
  });

  it('opens gzipped, but not as a bomb', () => {
    expect(readMatchFile(scratchFile('a.gz', gzipSync(record(SAMPLE))))).toEqual(SAMPLE);
    const bomb = Buffer.concat(Array(26).fill(gzipSync(Buffer.alloc(10 * 1024 * 1024))));
    expect(() => readMatchFile(scratchFile('b.gz', bomb))).toThrow('over the limit of 256 MB');
  });

  it('cut short anywhere, plays up to its last whole turn', () => {
    const bytes = Buffer.from(record(SAMPLE, LOG));
    for (let length = bytes.indexOf('\n'); length < bytes.length - 1; length++) {
      const cut = bytes.subarray(0, length);
      const wholeTurns = cut.toString().match(/^\{"turn".*\]\}$/gm)?.length ?? 0;
      expect(parseMatchFile(cut, 'cut').timeline.turns).toBe(wholeTurns);
    }
  });

  it('is refused, with the cause, when it is newer, of another kind or broken in the middle', () => {
    const text = record(SAMPLE);
    expect(() => parse(text.replace('"version":1', '"version":2'))).toThrow(/version 2, newer/);
    expect(() => parse('{"name":"blastdeck"}')).toThrow('not a recording or a transcript');
    expect(() => parse(text.replace(/\n$/, ',\n'))).toThrow('line 11: not a whole JSON object');
    expect(() => parse('id;name\n1;x')).toThrow('not a recording or a transcript');
    expect(() => parse(text.replace('{"turn":3,', '{"turn":3'))).toThrow('line 5: not a whole JSON object');
    expect(() => parse(text.replace(/\{"turn":3.*\n/, ''))).toThrow('line 5: turn 3 should come next');
  });

  it('fails at the first turn whose scores do not follow', () => {
    expect(() => parse(record(SAMPLE).replace('DROP BOMB', 'STAY'))).toThrow('turn 9 does not follow');
  });

  it('ignores fields that a later release may add', () => {
    expect(parse(record(SAMPLE).replace('{"turn":3,', '{"turn":3,"extra":1,'))).toEqual(SAMPLE);
  });

  it('gives a match or a clear failure for any damage', () => {
    fc.assert(
      fc.property(mangled(record(SAMPLE, LOG)), (text) => {
        expect(['value', 'InputError', 'JobError']).toContain(outcomeOf(() => [...formatTranscript(parse(text))]));
      }),
    );
  });

  it('never replaces a file that is not a recording', () => {
    const file = scratchFile('MyBot.py', 'print(1)');
    expect(() => new Recorder(file, SAMPLE)).toThrow('it holds something else');
    expect(fs.readFileSync(file, 'utf8')).toBe('print(1)');
  });
});

describe('text', () => {
  it('falls back to Windows-1252', () => {
    expect([Buffer.from([0x80, 0x41, 0xe9]), Buffer.from('café', 'latin1')].map(decodeText)).toEqual(['€Aé', 'café']);
  });

  it('splits into the same lines piece by piece as it does whole', () => {
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom('\r', '\n', '\r\n', 'é', '😀', 'a')),
        fc.nat(8),
        fc.constantFrom('utf8', 'utf16le'),
        (parts, shift, encoding) => {
          const text = 'x'.repeat(65_536 - shift) + parts.join('');
          expect([...linesOf(Buffer.from(text, encoding))]).toEqual(text.split(/\r\n?|\n/));
        },
      ),
    );
  });
});
