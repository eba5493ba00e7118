import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Match } from '../../src/engine/bomber/match.js';
import { Move, parseMove } from '../../src/engine/bomber/move.js';
import { parseState } from '../../src/engine/bomber/parse-state.js';
import { formatState } from '../../src/engine/bomber/protocol.js';
import { formatTranscript } from '../../src/engine/bomber/transcript.js';
import { step } from '../../src/engine/bomber/turn.js';
import { listBombs, type Sample, samplesOf } from '../../src/engine/samples.js';
import { game, randomMatch, seeds } from '../support/bomber.js';
import { blastdeck, has } from '../support/command.js';
import { LIBRARY_PAGE, ROOT } from '../support/project.js';
import { scratchFolder } from '../support/scratch.js';

const parseLines = (text: unknown): Sample[] =>
  String(text)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const transcript = (seed: number) => [...formatTranscript(randomMatch(seed))].join('');

describe('the samples of a game', () => {
  it('each holds all that a simulator needs to reach the next', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const samples = [...samplesOf(randomMatch(seed), 1)];
        for (const [index, { input, bombs, moves }] of samples.slice(0, -1).entries()) {
          const { state, names } = parseState(input);
          for (const { x, y, owners } of bombs)
            state.bombOwners[state.bombAt(state.cellAt(x, y))] = owners.reduce((all, seat) => all | (1 << seat), 0);
          step(state, moves?.map((words) => parseMove(words ?? '') ?? Move.None) ?? []);
          const reached = { input: `${formatState(state, names)}END\n`, bombs: listBombs(state) };
          expect(samples[index + 1]).toMatchObject({ ...reached, scores: [...state.score] });
        }
        expect(samples.at(-1)?.moves).toBeNull();
      }),
      { numRuns: 30 },
    );
  });

  it('a fault costs the game in a contest, and only there', () => {
    const { match } = game('..0X/.###/...1').play('BLL.......-');
    expect([...samplesOf(match, 1)].at(-2)).toMatchObject({ scores: [10, 0], moves: [null, 'STAY'], places: [1, 2] });
    expect([...samplesOf(match, 1, true)][0].places).toEqual([2, 1]);
  });

  it('the turns before these bots took over are not theirs, and a game that was cut short has no places', () => {
    const earlier = game('0..1').play('RR.').match;
    const match = new Match({ ...earlier.setup, firstTurn: 2 });
    for (const turn of [0, 1, 2]) match.add(earlier.playedOn(turn));
    expect([...samplesOf(match, 1)]).toMatchObject([2, 3].map((turn) => ({ turn, places: null })));
  });
});

describe('dataset', () => {
  it('writes the same lines to standard output, a file and a compressed file', async () => {
    const cwd = scratchFolder({ 'a.log': transcript(1) });
    const places = ['a.log', path.join(ROOT, 'test/fixtures/matches/1.1.0/stalled.jsonl')];
    const { stdout } = await blastdeck(['dataset', ...places], { cwd });
    for (const out of ['new/d.jsonl', 'd.jsonl.gz']) await blastdeck(['dataset', ...places, '--out', out], { cwd });
    expect(fs.readFileSync(path.join(cwd, 'new/d.jsonl'), 'utf8')).toBe(stdout);
    expect(gunzipSync(fs.readFileSync(path.join(cwd, 'd.jsonl.gz'))).toString()).toBe(stdout);
    const lines = parseLines(stdout);
    expect(lines.filter(({ game }) => game === 1)).toEqual([...samplesOf(randomMatch(1), 1)]);
    expect(lines.filter(({ moves }) => moves === null).map(({ game }) => game)).toEqual([1, 2]);
  });

  it('reads a results folder and a plain one, and says what it skipped', async () => {
    const cwd = scratchFolder({ 'games/10.log': transcript(2), 'games/9.log': transcript(1), 'games/notes.txt': 'hi' });
    const flags = ['--games=4', '--turns=3', '--timeout=0', '--jobs=1', '--out=results'];
    await blastdeck(['tournament', 'idle', 'greedy', ...flags], { cwd });
    const recordings = fs.readdirSync(path.join(cwd, 'results'), { recursive: true, encoding: 'utf8' });
    fs.rmSync(path.join(cwd, 'results', recordings.find((file) => file.endsWith('.jsonl')) ?? 'none'));
    const { stdout, stderr } = await blastdeck(['dataset', 'results', 'games'], { cwd });
    const lastLines = parseLines(stdout).filter(({ moves }) => moves === null);
    expect(lastLines.map(({ turn }) => turn)).toEqual([3, 3, 3, ...[1, 2].map((n) => randomMatch(n).timeline.turns)]);
    expect(lastLines[0].bots.toSorted()).toEqual(['greedy', 'idle']);
    expect(stderr).toMatch(/skipped: results: 1 of its 4 games.*skipped: games.notes\.txt: not a recording/s);
  });

  it.skipIf(!has('python3'))(
    "the manual's test of a simulator passes the kit, and fails one with a wrong rule",
    async () => {
      const kit = fs.readFileSync(path.join(ROOT, 'bots/starters/search/kit.py'), 'utf8');
      const cwd = scratchFolder({ 'games/1.log': transcript(1), 'games/5.log': transcript(5) });
      await blastdeck(['dataset', 'games', '--out=games.jsonl'], { cwd });
      const errorsWith = async (simulator: string) => {
        fs.writeFileSync(path.join(cwd, 'kit.py'), simulator);
        const example = /```python\n(.*?)```/s.exec(LIBRARY_PAGE)?.[1] ?? '';
        return (await execa('python3', ['-B', '-c', example], { cwd, reject: false })).stderr;
      };
      expect(await errorsWith(kit)).toBe('');
      expect(await errorsWith(kit.replace('reach + 1', 'reach + 2'))).toContain('AssertionError');
    },
  );

  it('never overwrites, and leaves no file when it fails', async () => {
    const cwd = scratchFolder({ 'a.log': transcript(1), 'b.log': 'hello', 'empty/.keep': '' });
    for (const [args, message] of [
      [['a.log', '--out=b.log'], 'b.log: it already exists'],
      [['a.log', 'b.log', '--out=d.gz'], 'b.log: not a recording'],
      [['a.log', 'c.log'], 'c.log: no such file'],
      [['empty', '--out=d'], 'there is no recording or transcript in empty'],
    ] as const) {
      const refusal = { exitCode: 2, stdout: '', stderr: expect.stringContaining(message) };
      expect(await blastdeck(['dataset', ...args], { cwd })).toMatchObject(refusal);
    }
    expect(fs.readdirSync(cwd).sort()).toEqual(['a.log', 'b.log', 'empty']);
    expect(fs.readFileSync(path.join(cwd, 'b.log'), 'utf8')).toBe('hello');
  });
});
