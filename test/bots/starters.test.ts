import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { drawingTypeOf, parseDrawing } from '../../src/engine/bomber/drawing.js';
import { parseAnswer } from '../../src/engine/bomber/move.js';
import { formatState } from '../../src/engine/bomber/protocol.js';
import { randomMatch } from '../support/bomber.js';
import { has } from '../support/command.js';
import { project, ROOT } from '../support/project.js';
import { scratchFolder } from '../support/scratch.js';

const starter = (extension: string) => path.join(ROOT, `bots/starters/MyBot.${extension}`);

/** Positions with bombs, flares, power-ups and shared cells, for the player named alfa. */
const INPUTS = Array.from({ length: 12 }, (_, seed) => randomMatch(seed)).flatMap(({ timeline, setup }) =>
  Array.from({ length: timeline.turns }, (_, turn) => timeline.stateAt(turn).clone())
    .filter((state) => state.isAlive(0))
    .map((state) => `${formatState(state, setup.names)}END\n`),
);

async function logOf([program, ...args]: string[], CAUTION = '5', input = INPUTS.join('')) {
  const { stdout } = await execa(program, args, { input, env: { BLASTDECK_NAME: 'alfa', CAUTION } });
  return stdout.split(/\r?\n/);
}

async function compiled(compiler: string, args: (binary: string) => string[]) {
  const binary = path.join(scratchFolder({}), 'bot.exe');
  await execa(compiler, args(binary));
  return [binary];
}

async function compiledTypeScript() {
  const cwd = project({ 'MyBot.ts': fs.readFileSync(starter('ts'), 'utf8') });
  const compiler = path.join(ROOT, 'node_modules/typescript/bin/tsc');
  await execa(process.execPath, [compiler, '--strict', '--module', 'nodenext', 'MyBot.ts'], { cwd });
  return [process.execPath, path.join(cwd, 'MyBot.js')];
}

const reference = await logOf([process.execPath, starter('mjs')]);

describe('the starters', () => {
  it('the JavaScript starter answers every turn, and draws all four kinds of drawing', () => {
    const drawn = reference.filter(drawingTypeOf).map((line) => parseDrawing(line)?.type);
    expect(reference.filter(parseAnswer)).toHaveLength(INPUTS.length);
    expect(new Set(drawn)).toEqual(new Set(['mark', 'path', 'heat', 'plot']));
  });

  it('the sooner a cell burns, the higher its heat; and CAUTION says which bombs are avoided', async () => {
    const players = 'P0 alfa Bomb:0/1 Range:1 Alive 0\nP1 bravo Bomb:0/1 Range:1 Alive 0';
    const input = `TURN 9\nPLAYER 2\n${players}\nBOARD 1 5\n[ B17 ][  0  ][     ][  1  ][ B11 ]\nEND\n`;
    const [careful, bold] = await Promise.all(
      ['7', '6'].map((caution) => logOf([process.execPath, starter('mjs')], caution, input)),
    );
    expect([careful[0], careful.at(-1), bold.at(-1)]).toEqual(['@heat 0 2 2 - 8 8', '>> MOVE RIGHT', '>> STAY']);
  });

  const OTHERS: [language: string, tool: string, command: () => string[] | Promise<string[]>][] = [
    ['TypeScript', 'node', compiledTypeScript],
    ['Python', 'python3', () => ['python3', starter('py')]],
    ['Java', 'javac', () => ['java', '-XX:TieredStopAtLevel=1', starter('java')]],
    ['C++', 'g++', () => compiled('g++', (binary) => ['-std=c++17', starter('cpp'), '-o', binary])],
    ['Rust', 'rustc', () => compiled('rustc', (binary) => ['--edition=2021', starter('rs'), '-o', binary])],
    ['Go', 'go', () => compiled('go', (binary) => ['build', '-o', binary, starter('go')])],
  ];
  for (const [language, tool, command] of OTHERS) {
    it.skipIf(!has(tool))(`the ${language} starter plays and draws the same`, async () => {
      expect(await logOf(await command())).toEqual(reference);
    });
  }
});
