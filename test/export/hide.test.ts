import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Match } from '../../src/engine/bomber/match.js';
import { exportMatch } from '../../src/export/export-match.js';
import { hiderOf } from '../../src/export/hide.js';
import { openMatchFile } from '../../src/repository/recordings/reader.js';
import { scratchFolder } from '../support/scratch.js';
import { dataOf, sampleRecording } from './samples.js';

const hide = hiderOf({
  folders: ['/srv/class 1', 'C:\\Users\\The Teacher', '/'],
  names: new Map([
    ['red', 'Bot 1'],
    ['mark', 'Bot 2'],
    ['Zoë Bakker', 'Bot 3'],
    ['Zoë Bakker Smit', 'Zoë Bakker Smit'],
  ]),
  ids: ['90417', '12', 'zbakker'],
});

it.each([
  ['  File "/srv/class 1/bot.py", line 3', '  File "‹folder›/bot.py", line 3'],
  ['at f (file:///srv/class%201/bot.mjs:3:1)', 'at f (file://‹folder›/bot.mjs:3:1)'],
  ["C:\\Users\\The Teacher\\A.java 'C:\\\\Users\\\\The Teacher\\\\a'", "‹folder›\\A.java '‹folder›\\\\a'"],
  [`in ${os.homedir()}/x and ${os.tmpdir()}/blastdeck-77-a1-Xy3/bot`, 'in ‹folder›/x and ‹folder›/bot'],
  ['Zoe\u0308 Bakker_90417_file, a_12_b, zbakker', '‹Bot 3›_‹id›_file, a_‹id›_b, ‹id›'],
  ['@mark 3,1 red flee from red', '@mark 3,1 red flee from ‹Bot 1›'],
  ['@plot mark 5', '@plot ‹Bot 2› 5'],
])('%s keeps no secret, and shows that it had one', (text, expected) => {
  expect(hide(text)).toBe(expected);
});

it.each([
  'pct 50%/25%/25%',
  '上/下/左/右',
  '| \\__/ |',
  'run_100_200_b',
  '/srv/class 10/bot.py',
  'turn 12 scored 190417, tired',
  'I am Zoë Bakker Smit',
  ' @mark (3, 1)  RED goal',
  '@path 1,1 1,2 red',
  '@heat 0 90417',
])('%s stays as it is', (text) => {
  expect(hide(text)).toBe(text);
});

it('any log without a private string is on the page as it was printed', () => {
  const match = openMatchFile(sampleRecording()).read();
  const out = path.join(scratchFolder(), 'game.html');
  const pieces = [
    '/',
    '\\',
    '~',
    '..',
    'C:',
    'file://',
    ' ',
    '_',
    '1234',
    'usr',
    '_assignsubmission_file',
    '</script>',
    '$&',
  ];
  const piece = fc.oneof(
    fc.constantFrom(...pieces, '@mark 1,1 ', '@plot '),
    fc.string({ unit: 'grapheme', maxLength: 2 }),
  );
  const line = fc.array(piece, { maxLength: 12 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(line, { minLength: 40, maxLength: 40 }), fc.boolean(), (texts, anonymous) => {
      const lines = texts.map((text) => ({ turn: 0, seat: 0, kind: 'stdout', text }));
      exportMatch(match, { logs: () => [lines] }, { out, anonymous });
      expect(dataOf(fs.readFileSync(out, 'utf8')).match.log.map((packed) => packed[3])).toEqual(texts);
    }),
    { numRuns: 40 },
  );
});

it("a match's bots keep their names, less a site's id", () => {
  const bots = ['run_100_200_b', 'run_300_400_b', 'Ana Lee_90417_assignsubmission_file'].map((name) => ({
    name,
    hash: null,
  }));
  const out = path.join(scratchFolder(), 'game.html');
  exportMatch(new Match({ ...openMatchFile(sampleRecording()).read().setup, bots }), undefined, { out });
  expect(dataOf(fs.readFileSync(out, 'utf8')).title).toBe('run_100_200_b vs run_300_400_b vs Ana Lee');
});
