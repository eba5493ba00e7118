import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { blastdeck, has } from '../support/command.js';
import { scratchFile, scratchFolder } from '../support/scratch.js';

const javaBot = (name: string, move: string, top = '') =>
  `${top} public class ${name} { public static void main(String[] a) { java.util.Scanner in = new java.util.Scanner(System.in);
   while (true) if (in.nextLine().equals("END")) System.out.println(">> " + ${move}); } }`;
const JS_BOT = `process.stdin.on('data', () => console.log('>> MOVE UP'));`;

/** The names and first moves of a one-turn match. */
async function firstTurn(cwd: string, ...bots: string[]) {
  const { stdout, stderr, exitCode } = await blastdeck(['match', 'ten', ...bots, '--turns', '1'], { cwd });
  expect([exitCode, stderr]).toEqual([0, '']);
  const names = [...String(stdout).matchAll(/^P\d (\S+)/gm)].map(([, name]) => name);
  return [...String(stdout).matchAll(/^P\d: (.*)/gm)].map(([, move], seat) => `${names[seat]} ${move}`);
}

describe('every kind of bot runs', () => {
  it('JavaScript, a command line, and a path that a shell would run', async () => {
    const folder = scratchFolder({ 'a.js': JS_BOT, '$(touch pwned); b.mjs': JS_BOT, 'x=y.cjs': JS_BOT });
    const commandLine = `LEVEL=3 '${process.execPath}' a.js --fast`;
    expect(await firstTurn(folder, 'a.js', '$(touch pwned); b.mjs', 'x=y.cjs', `mine=${commandLine}`)).toEqual(
      ['a', '$(touch_pwned);_b', 'x=y', 'mine'].map((name) => `${name} MOVE UP`),
    );
    expect(fs.existsSync(path.join(folder, 'pwned'))).toBe(false);
  });

  it.skipIf(!has('python3'))('Python, unbuffered, as a file and on a command line', async () => {
    const folder = scratchFolder({
      'snake.py': `import sys\nfor line in sys.stdin:\n  if line.strip() == 'END': print('>> MOVE DOWN')\n`,
    });
    expect(await firstTurn(folder, 'snake.py', 'python3 snake.py')).toEqual(['snake@0 MOVE DOWN', 'snake@1 MOVE DOWN']);
  });

  it.skipIf(!has('javac'))(
    'Java as a source with a helper class, a class in a package, a jar, and in the 2017 form',
    async () => {
      const folder = scratchFolder({
        'Bot.java': javaBot('Bot', 'Helper.move()'),
        'Helper.java': 'class Helper { static String move() { return "MOVE RIGHT"; } }',
        'team/Packed.java': javaBot('Packed', '"MOVE UP"', 'package team;'),
      });
      execFileSync('javac', ['-d', 'classes', 'Bot.java', 'team/Packed.java'], { cwd: folder });
      execFileSync('jar', ['cfe', 'jarred.jar', 'Bot', '-C', 'classes', '.'], { cwd: folder });
      expect(await firstTurn(folder, 'Bot.java', 'classes/team/Packed.class', 'jarred.jar')).toEqual([
        'Bot MOVE RIGHT',
        'Packed MOVE UP',
        'jarred MOVE RIGHT',
      ]);
      expect(await firstTurn(folder, 'classes', 'Bot', 'team.Packed', 'Bot')).toEqual([
        'Bot@0 MOVE RIGHT',
        'team.Packed MOVE UP',
        'Bot@2 MOVE RIGHT',
      ]);
      fs.writeFileSync(
        path.join(folder, 'Helper.java'),
        'class Helper { static String move() { return "DROP BOMB"; } }',
      );
      expect(await firstTurn(folder, 'Bot.java', 'idle')).toEqual(['Bot DROP BOMB', 'idle STAY']);
    },
  );

  it.for(['./.tools/sh', '/usr/bin/env ./.tools/sh'])('a folder whose script starts with #!%s', async (interpreter) => {
    const folder = scratchFolder({ 'bot/run': `#!${interpreter}\necho '>> MOVE UP'; exec sleep 99\n` });
    fs.chmodSync(path.join(folder, 'bot/run'), 0o755);
    fs.symlinkSync('/bin', path.join(folder, 'bot/.tools'));
    expect(await blastdeck(['match', 'ten', 'idle', 'bot', '--turns', '1'], { cwd: folder })).toMatchObject({
      stdout: expect.stringContaining('P1: MOVE UP'),
      stderr: expect.stringContaining('.tools is a link out of its folder'),
    });
  });

  it('even when the data folder cannot be written', async () => {
    process.env.BLASTDECK_HOME = path.join(scratchFile('file', ''), 'home');
    expect(await firstTurn(scratchFolder({ 'a.js': JS_BOT }), 'a.js', 'idle')).toEqual(['a MOVE UP', 'idle STAY']);
  });
});

describe('a bot that cannot run is refused before the match, with exit 2 and the cause', () => {
  async function refusal(files: Record<string, string>, bots: string[], env = {}) {
    const { stdout, stderr, exitCode } = await blastdeck(['match', 'classic', ...bots, 'idle'], {
      cwd: scratchFolder(files),
      env,
    });
    expect([exitCode, stdout]).toEqual([2, '']);
    expect(stderr).not.toMatch(/node:internal|internal error/);
    return stderr;
  }

  it('a missing file, program, class or runtime', async () => {
    expect(await refusal({ 'MyBot.py': '' }, ['MyBto.py'])).toBe(
      'blastdeck: MyBto.py: no such bot file or bundled bot. Did you mean "MyBot.py"?\n',
    );
    expect(await refusal({}, ['gredy'])).toContain('Did you mean "greedy"?');
    expect(await refusal({}, ['nosuchruby bot.rb'])).toContain('no program "nosuchruby"');
    expect(await refusal({ 'classes/A.class': '' }, ['classes', 'Gone', 'A'])).toContain(
      'Gone: no such class in classes',
    );
    expect(await refusal({ 'a.py': '' }, ['a.py'], { PATH: '/nowhere' })).toContain('a.py: needs python3');
    expect(await refusal({ 'notes.txt': '' }, ['notes.txt'])).toContain('it is not executable');
  });

  it('a command line that names a missing script', async () => {
    expect(await refusal({ 'bot.js': '' }, [`'${process.execPath}' --no-warnings bto.js`])).toBe(
      'blastdeck: bto.js: no such bot file or bundled bot. Did you mean "bot.js"?\n',
    );
  });

  it.for([
    ['#!/no/such/interpreter\n', 'needs "/no/such/interpreter"'],
    ['#!/usr/bin/env nosuchruby\n', 'needs "nosuchruby"'],
  ])('a script that starts with %j', async ([source, cause]) => {
    const file = scratchFile('bot', source);
    fs.chmodSync(file, 0o755);
    expect(await refusal({}, [file])).toContain(cause);
  });

  it.for([
    ['node', 'a.js', 'let x = (;', /SyntaxError/],
    ['python3', 'a.py', 'def (', /SyntaxError/],
    ['g++', 'a.cpp', 'int main() { return nope; }', /a\.cpp:1:.*nope/],
    ['javac', 'A.java', 'class A { int x = ; }', /A\.java:1: error/],
  ] as const)("a compile error, in %s's own words", async ([program, file, source, message], { skip }) => {
    skip(!has(program));
    expect(await refusal({ [file]: source }, [file])).toMatch(message);
  });
});
