import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Match } from '../../src/engine/bomber/match.js';
import { addToHistory, automaticRecordingFile, pruneRecordings, readHistory } from '../../src/repository/history.js';
import { dataPath } from '../../src/repository/places.js';
import { Recorder } from '../../src/repository/recordings/writer.js';
import { game } from '../support/bomber.js';

const WON = game('01/..').play('BDR......').match;
const day = (number: number) => new Date(Date.UTC(2026, 0, number));

function recordOn(number: number, file = automaticRecordingFile(day(number))) {
  new Recorder(file, WON).close();
  return file;
}

describe('the history', () => {
  it('lists matches newest first, and one that was killed before it was listed', () => {
    addToHistory(WON, day(1), recordOn(1));
    const killed = recordOn(2);
    addToHistory(game('01').match, day(3), '/elsewhere/named.jsonl');
    expect(readHistory()).toMatchObject([
      { started: day(3).toISOString(), winner: '', recording: '/elsewhere/named.jsonl' },
      { started: day(2).toISOString(), recording: killed },
      {
        map: 'test',
        seed: '1',
        turns: '9',
        players: 'alfa 500, bravo 0',
        winner: 'alfa',
        recording: automaticRecordingFile(day(1)),
      },
    ]);
  });

  it('keeps a name that looks like a formula as text', () => {
    addToHistory(new Match({ ...WON.setup, names: ['=1+1', 'b'] }), day(1), 'a.jsonl');
    expect(fs.readFileSync(dataPath('history.csv'), 'utf8')).toContain(`"'=1+1 0, b 0"`);
    expect(readHistory()[0].players).toBe('=1+1 0, b 0');
  });

  it('loses nothing after a spreadsheet has saved it another way', () => {
    const saved =
      '\ufeffStarted;Map;Seed;Turns;Players;Winner;Recording;Note\r\n2025-01-01;ten;5;7;a 1, b 0;a;x.jsonl;mine\r\n';
    fs.writeFileSync(dataPath('history.csv'), saved, 'utf16le');
    addToHistory(WON, day(1), 'a.jsonl');
    addToHistory(WON, day(2), 'b.jsonl');
    expect(readHistory().map(({ map }) => map)).toEqual(['test', 'test', 'ten']);
    expect(fs.readFileSync(dataPath('history.csv'), 'utf8')).toContain('x.jsonl,mine');
  });

  it('is empty when its file is, and passes over a row of totals', () => {
    fs.writeFileSync(dataPath('history.csv'), '');
    expect(readHistory()).toEqual([]);
    addToHistory(WON, day(1), 'a.jsonl');
    fs.appendFileSync(dataPath('history.csv'), 'Total,,,9,,,\n');
    expect(readHistory()).toHaveLength(1);
  });

  it('prunes the oldest automatic recordings past the size, and never a named one', () => {
    const files = [
      recordOn(0, dataPath('recordings', 'automatic', '0-mine.jsonl')),
      recordOn(1),
      recordOn(2),
      recordOn(3),
    ];
    pruneRecordings(2 * fs.statSync(files[1]).size);
    expect(files.map((file) => fs.existsSync(file))).toEqual([true, false, true, true]);
    pruneRecordings(0);
    expect(files.map((file) => fs.existsSync(file))).toEqual([true, false, false, true]);
  });
});
