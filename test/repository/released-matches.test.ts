import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { formatTranscript } from '../../src/engine/bomber/transcript.js';
import { addToHistory, readHistory } from '../../src/repository/history.js';
import { dataPath } from '../../src/repository/places.js';
import { readMatchFile } from '../../src/repository/recordings/reader.js';

// Written by the release that names the folder. Never change one: add a folder for a new format.
const FIXTURE = path.resolve(import.meta.dirname, '../fixtures/matches/1.0.0');

it('the history and the recording that release 1.0.0 wrote open whole, and the history grows', () => {
  fs.cpSync(FIXTURE, dataPath(), { recursive: true });
  const [entry] = readHistory();
  expect(entry).toMatchObject({
    map: 'classic',
    seed: '7',
    turns: '20',
    players: 'greedy 20, random 10, talker 0, rash 0',
    winner: 'greedy',
  });

  const kinds: string[] = [];
  const match = readMatchFile(entry.recording, ({ kind }) => kinds.push(kind));
  expect([...formatTranscript(match)].join('')).toBe(fs.readFileSync(dataPath('transcript.log'), 'utf8'));
  expect(match.faults[1]).toEqual({ turn: 3, kind: 'exit', detail: 'crashed with exit status 3\nout of ideas' });
  expect([match.setup.seed, match.times[19][0], kinds.length, new Set(kinds).size]).toEqual([
    7,
    expect.any(Number),
    211,
    4,
  ]);

  addToHistory(match, new Date(0), dataPath('later.jsonl'));
  expect(readHistory()).toEqual([entry, expect.objectContaining({ recording: dataPath('later.jsonl') })]);
});

it('a recording of release 1.1.0 opens with its bots, its stall limit, its drawing and the cause of its fault', () => {
  const texts: string[] = [];
  const match = readMatchFile(path.join(FIXTURE, '../1.1.0/stalled.jsonl'), ({ text }) => texts.push(text));
  expect([match.shownNames, match.end, match.timeline.turns]).toEqual([['first', 'idle@1', 'idle@2'], 'stall', 8]);
  expect([match.faults[0]?.cause, texts]).toEqual(['crashed', ['@mark 1,0 red goal', '@mark 1,0 red goal']]);
  expect(match.setup.bots?.[0].hash).toMatch(/^[\da-f]{16,}$/);
});
