import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { droppedLines, type LogLine, Match } from '../../src/engine/bomber/match.js';
import { Move } from '../../src/engine/bomber/move.js';
import { formatTranscript } from '../../src/engine/bomber/transcript.js';
import { matchFileOf, openMatchFile, readMatchFile } from '../../src/repository/recordings/reader.js';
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
const parse = (text: string) => readMatchFile(scratchFile('game.jsonl', text), () => {});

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

  it('keeps the shown names, the stall limit and the cause of a fault', () => {
    const bots = SAMPLE.setup.names.map((name, seat) => ({ name: `Student ${name}`, hash: seat ? null : 'ab12' }));
    const match = new Match({ ...SAMPLE.setup, bots, stall: 30, inContest: true });
    const fault = { turn: 0, kind: 'exit', cause: 'crashed', detail: 'crashed with exit status 3' } as const;
    match.add({ moves: [Move.Stay, Move.Stay, Move.None], times: [1, 1, null], faults: [null, null, fault] });
    expect(parse(record(match))).toEqual(match);
    expect(parse(record(match).replace('"crashed"', '"from-a-later-release"')).faults[2]).toEqual({
      ...fault,
      cause: undefined,
    });
  });

  it('gives the logs of any range of turns, as often as it is asked', () => {
    const log = Array.from({ length: 10 }, (_, turn): LogLine => ({ turn, seat: 0, kind: 'stdout', text: `${turn}` }));
    const file = openMatchFile(scratchFile('a', record(SAMPLE, log)));
    fc.assert(
      fc.property(fc.nat(11), fc.nat(11), (first, last) => {
        expect([...file.logs(first, last)].flat()).toEqual(log.slice(first, last + 1));
      }),
    );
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
      expect(matchFileOf(cut, 'cut')?.read().timeline.turns).toBe(wholeTurns);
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
