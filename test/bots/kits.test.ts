import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { formatDrawing, parseDrawing } from '../../src/engine/bomber/drawing.js';
import { blastdeck, has } from '../support/command.js';
import { project, ROOT } from '../support/project.js';
import { scratchFolder } from '../support/scratch.js';
import { HARD_GAMES, HUGE_GAME, inputOf, SMALL_GAMES, type Turn, traceOf } from './kits/games.js';

const read = (...parts: string[]) => fs.readFileSync(path.join(ROOT, ...parts), 'utf8');
const shipped = (name: string) => read('bots/starters/search', name);
const STRICT_CPP = ['-std=c++17', '-Wall', '-Wextra', '-Werror', '-D_GLIBCXX_ASSERTIONS', '-ffp-contract=off'];

/** Languages print numbers in their own ways, so drawings are compared as they are read. */
async function linesOf([program, ...args]: string[], cwd: string, turns: Turn[], env = {}) {
  const { stdout } = await execa(program, args, { cwd, env, input: turns.map(inputOf).join('') });
  return stdout.split(/\r?\n/).map((line) => {
    const drawing = parseDrawing(line);
    return drawing ? formatDrawing(drawing) : line;
  });
}

function firstDifference(found: string[], expected: string[]) {
  const at = [...expected, undefined].findIndex((line, index) => line !== found[index]);
  return at < 0 ? undefined : { at, found: found[at]?.slice(0, 900), expected: expected[at]?.slice(0, 900) };
}

async function differenceFromEngine(command: string[], cwd: string, turns: Turn[]) {
  fs.writeFileSync(path.join(cwd, 'moves'), turns.map(({ moves }) => `${moves.join('')}\n`).join(''));
  return firstDifference(await linesOf([...command, 'moves'], cwd, turns), turns.flatMap(traceOf));
}

const ALL_TURNS = [...SMALL_GAMES.flat(), ...HUGE_GAME];
const SEARCHED = [...SMALL_GAMES.flat().filter((_, index) => index % 9 === 0), HUGE_GAME[7]].filter(({ state }) =>
  state.isAlive(0),
);
const BOT_ENV = { BLASTDECK_NAME: 'alfa', PATIENCE: '0.75' };
const searchInJavaScript = (env: object) =>
  linesOf([process.execPath, 'bot.mjs'], project({ 'bot.mjs': shipped('MyBot.mjs') }), SEARCHED, env);
let reference: Promise<string[]> | undefined;
const referenceMoves = () => (reference ??= searchInJavaScript(BOT_ENV));

describe('a kit', () => {
  const KITS = [
    {
      tool: 'python3',
      files: ['kit.py', 'MyBot.py', 'trace.py'],
      builds: [],
      commands: [
        ['python3', 'trace.py'],
        ['python3', 'MyBot.py'],
      ],
    },
    {
      tool: 'javac',
      files: ['Kit.java', 'MyBot.java', 'Trace.java'],
      builds: [['-J-XX:TieredStopAtLevel=1', '--release', '8', 'Kit.java', 'MyBot.java', 'Trace.java']],
      commands: ['Trace', 'MyBot'].map((name) => ['java', '-XX:TieredStopAtLevel=1', '-cp', '.', name]),
    },
    {
      tool: 'g++',
      files: ['kit.hpp', 'MyBot.cpp', 'trace.cpp'],
      builds: ['trace', 'MyBot'].map((name) => [...STRICT_CPP, `${name}.cpp`, '-o', name]),
      commands: [['./trace'], ['./MyBot']],
    },
  ];

  it.for(KITS)(
    '$files.0 reads, steps, forecasts and draws as the engine does, and its bot plays as the one on the library',
    async ({ tool, files: [kit, bot, trace], builds, commands }, { skip }) => {
      skip(!has(tool));
      const cwd = scratchFolder({ [kit]: shipped(kit), [bot]: shipped(bot), [trace]: read('test/bots/kits', trace) });
      for (const args of builds) await execa(tool, args, { cwd });
      expect(await differenceFromEngine(commands[0], cwd, ALL_TURNS)).toBeUndefined();
      const played = await linesOf(commands[1], cwd, SEARCHED, BOT_ENV);
      expect(firstDifference(played, await referenceMoves())).toBeUndefined();
    },
  );

  // Every kit is held to the same games, so one language shows that they reach these rules.
  it.skipIf(!has('python3')).for([
    ['a shared bomb has the longer range', 'max(bomb.range, other.range)', 'bomb.range'],
    ['two blasts on a cell pay both', 'covered.get(cell, 0) | bomb.owners', 'bomb.owners'],
    ['everyone on a power-up gets it', 'taken.append(player.cell)', 'self.cells[player.cell] &= ~POWER_UPS'],
    ['a bomb that came back is no longer out', ' - returned', ''],
    ['a wall is in the way until it falls', ' | closed.get(beside, 0)', ''],
  ])('is caught when it forgets that %s', async ([, rule, wrong]) => {
    const files = { 'kit.py': shipped('kit.py').replace(rule, wrong), 'trace.py': read('test/bots/kits/trace.py') };
    const turns = HARD_GAMES.flat();
    expect(await differenceFromEngine(['python3', 'trace.py'], scratchFolder(files), turns)).toBeDefined();
  });
});

describe('the search bot', () => {
  it('plays the same in TypeScript, and differently with another PATIENCE', async () => {
    const cwd = project({ 'MyBot.ts': shipped('MyBot.ts') });
    const compiler = path.join(ROOT, 'node_modules/typescript/bin/tsc');
    await execa(process.execPath, [compiler, '--strict', '--module', 'nodenext', 'MyBot.ts'], { cwd });
    expect(await linesOf([process.execPath, 'MyBot.js'], cwd, SEARCHED, BOT_ENV)).toEqual(await referenceMoves());
    expect(await searchInJavaScript({ BLASTDECK_NAME: 'alfa' })).not.toEqual(await referenceMoves());
  });

  it.for([
    ['javascript', 'node', ['Rocket.mjs']],
    ['python', 'python3', ['Rocket.py', 'kit.py']],
    ['java', 'javac', ['Kit.java', 'Rocket.java']],
  ] as const)(
    'is made by new %s --search, as a folder that beats greedy',
    async ([language, tool, files], { skip }) => {
      skip(!has(tool));
      const cwd = scratchFolder();
      const { stdout } = await blastdeck(['new', language, 'Rocket', '--search'], { cwd });
      expect(fs.readdirSync(path.join(cwd, 'Rocket')).sort()).toEqual(files);
      const command = /^ +blastdeck (.*)$/m.exec(String(stdout))?.[1].split(' ') ?? [];
      const played = await blastdeck([...command, '--seed=1', '--timeout=0', '--json'], { cwd });
      expect(JSON.parse(String(played.stdout)).players).toMatchObject([{ name: 'Rocket', rank: 1 }, { rank: 2 }]);
    },
  );

  it('never overwrites, and needs a language with a kit and a name that clashes with nothing', async () => {
    const cwd = scratchFolder({ 'MyBot/kit.py': 'mine' });
    for (const [args, message] of [
      [['python', '--search'], 'MyBot: cannot be created: it already exists'],
      [['go', '--search'], '--search is for cpp, java, javascript, python, typescript, not for go'],
      [['java', '--learn'], '--learn is for python, not for java'],
      [['python', 'KIT', '--search'], 'kit.py comes with it'],
      [['python', 'numpy', '--learn'], 'imports a module of that name'],
      [['java', 'Forecast', '--search'], 'already taken'],
      [['cpp', 'greedy', '--search'], 'built in'],
    ] as const) {
      const refusal = { exitCode: 2, stderr: expect.stringContaining(message) };
      expect(await blastdeck(['new', ...args], { cwd })).toMatchObject(refusal);
    }
    expect(fs.readdirSync(cwd, { recursive: true })).toEqual(['MyBot', path.join('MyBot', 'kit.py')]);
  });
});
