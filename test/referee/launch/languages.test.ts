import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { prepareBot } from '../../../src/referee/launch/prepare.js';
import { findSource } from '../../../src/referee/launch/sources/source.js';
import { platform } from '../../../src/referee/platform/index.js';
import { shellBotFile } from '../../support/bots.js';
import { has } from '../../support/command.js';
import { zipOf } from '../../support/zip.js';
import { c, java, javascript, moveOf, placesOf, python, RUNNERS, STRICTEST, setVariable, turnOf } from './support.js';

const USES_LIBRARY = `import { Move, runBot } from 'blastdeck';`;

describe.each(RUNNERS)('with sandbox $sandbox', (options) => {
  it('JavaScript finds the library with no install, and its own copy wins', async () => {
    const at = placesOf({
      'esm.mjs': `${USES_LIBRARY} runBot(() => Move.Up);`,
      'common.cjs': `const { Move, runBot } = require('blastdeck'); runBot(() => Move.Down);`,
      'own/bot.mjs': javascript('move', `import { move } from 'blastdeck';`),
      'own/node_modules/blastdeck/index.js': `exports.move = 'MOVE LEFT';`,
    });
    const moves = [];
    for (const bot of ['esm.mjs', 'common.cjs', 'own']) moves.push(await moveOf(at(bot), options));
    expect(moves).toEqual(['MOVE UP', 'MOVE DOWN', 'MOVE LEFT']);
  });

  it('TypeScript has its modules, the library, and the files beside its source', async () => {
    const at = placesOf({
      'bot.ts': `${USES_LIBRARY} import { choose } from './lib/choose.js'; await runBot((): Move => choose());`,
      'lib/choose.ts': `import fs from 'node:fs'; ${USES_LIBRARY} enum Way { Up = 'up' }
        export const choose = () => fs.readFileSync(new URL('way.txt', import.meta.url), 'utf8') === Way.Up ? Move.Up : Move.Stay;`,
      'lib/way.txt': 'up',
    });
    expect([await moveOf(at('bot.ts'), options), await moveOf(at(), options)]).toEqual(['MOVE UP', 'MOVE UP']);
  });

  it.skipIf(!has('python3'))('Python has its modules, its arguments and its variables', async () => {
    const at = placesOf({
      'bot.py': python('VERB + " " + os.environ["WAY"] + sys.argv[1]', 'import os\nfrom words import VERB'),
      'words.py': 'VERB = "MOVE"',
    });
    expect(await moveOf(`WAY=LE ${at('bot.py')} 'FT'`, options)).toBe('MOVE LEFT');
  });
});

it("a TypeScript bot's crash names its own line", async () => {
  const at = placesOf({ 'a=bot.ts': 'type A = number;\n\nthrow new Error("oops");' });
  expect((await turnOf(await prepareBot(at('a=bot.ts')))).log.join('\n')).toMatch(/bot\.ts:3/);
});

it('an executable .ts file that names a runtime of its own is run by that', async () => {
  expect(await moveOf(shellBotFile('bot.ts', `echo '>> MOVE UP'`))).toBe('MOVE UP');
});

it.skipIf(!has('python3'))("a folder's virtual environment runs it", async () => {
  const at = placesOf({ 'bot.py': python('os.path.basename(sys.prefix)[1:]', 'import os') });
  execFileSync('python3', ['-m', 'venv', '--without-pip', at('.DROP BOMB')]);
  expect(await moveOf(at())).toBe('DROP BOMB');
});

describe.skipIf(!has('javac'))('Java', () => {
  it('builds whatever its files are called and saved as, with its package beside it and its resources', async () => {
    setVariable('LC_ALL', 'C');
    const top = 'import util.Helper; // Jos\u00e9\n';
    const way = 'new java.util.Scanner(Still.class.getResourceAsStream("way.txt")).next()';
    const at = placesOf({
      'é:/doe_12_Still-1.java': `\ufeff${java('Still', `Helper.verb() + Space.IT + ${way}`, top)}`,
      'é:/util/Helper.java': Buffer.from(
        '\ufeffpackage util; public class Helper { public static String verb() { return "MOVE"; } }',
        'utf16le',
      ),
      'é:/Space.java': Buffer.from(
        'class Space { static String IT = "\u00e9".equals("\\u00e9") ? " " : "?"; }',
        'latin1',
      ),
      'é:/way.txt': 'UP',
    });
    const bot = await prepareBot(at('é:/doe_12_Still-1.java'), STRICTEST);
    expect([bot.name, bot.shownName, (await turnOf(bot)).move]).toEqual(['Still', 'doe_12_Still-1', 'MOVE UP']);
    fs.appendFileSync(at('é:/util/Helper.java'), Buffer.from(' ', 'utf16le'));
    expect((await findSource(at('é:/doe_12_Still-1.java'), STRICTEST)).hash).not.toBe(bot.source.hash);
  });

  it("is not held up by a neighbour that only shares a word's name", async () => {
    const at = placesOf({ 'Fox.java': java('Fox', '"STAY"'), 'Scanner.java': 'class Scanner { broken }' });
    expect(await moveOf(at('Fox.java'))).toBe('STAY');
  });

  it('compiles a Maven layout without Maven, its tests or an old copy', async () => {
    const at = placesOf({
      'pom.xml': '<project><dependencies>junit</dependencies></project>',
      'src/main/java/a/Fox.java': java(
        'Fox',
        'new String(Fox.class.getResourceAsStream("/" + "move").readAllBytes())',
        'package a;',
      ),
      'src/main/java/a/Old.java': 'package a; class Old { broken }',
      'src/main/resources/move': 'MOVE DOWN',
      'src/test/java/a/FoxTest.java': 'import org.junit.Test;',
    });
    expect(await moveOf(at(), STRICTEST)).toBe('MOVE DOWN');
  });

  it('says which tool is missing when a project needs libraries', async () => {
    const tools = placesOf({});
    for (const name of ['java', 'javac']) fs.symlinkSync(platform.findProgram(name), tools(name));
    setVariable('PATH', tools());
    const at = placesOf({
      'build.gradle': 'dependencies {}',
      'src/main/java/Fox.java': java('Fox', '""', 'import com.google.gson.Gson;'),
    });
    await expect(prepareBot(at())).rejects.toThrow('needs libraries, and gradle is not installed');
  });

  it("takes the jars of a jar's Class-Path for its own", async () => {
    const at = placesOf({
      'bot.jar': zipOf({
        'META-INF/MANIFEST.MF': 'Main-Class: A\r\nClass-Path: lib/o\r\n ne.jar two%20.jar gone.jar\r\n',
      }),
      ...{ 'lib/one.jar': zipOf({ a: '' }), 'two .jar': zipOf({ a: '' }), 'other.jar': zipOf({ a: '' }) },
    });
    expect((await findSource(at('bot.jar'), { sandbox: true })).files).toEqual(
      ['bot.jar', 'lib/one.jar', 'two .jar'].map(at),
    );
  });
});

describe.skipIf(!has('g++') || !has('gcc'))('C and C++', () => {
  it('a folder is linked together, with include/ on the path, its C as C, and its C++ as C++20', async () => {
    const at = placesOf({
      'src/main.cpp': c('__cplusplus > 201703L ? move() : "STAY"', '#include <move.h>\n#include "inline.cpp"'),
      'src/inline.cpp': 'int included = 1;',
      'include/move.h': 'extern "C" const char *move(void);',
      'lib/move.c': 'const char *move(void) { const char *class = "MOVE UP"; return class; }',
    });
    expect(await moveOf(at(), STRICTEST)).toBe('MOVE UP');
  });

  it('C++17 that C++20 refuses still builds', async () => {
    expect(await moveOf(placesOf({ 'old.cpp': c('concept', 'const char *concept = "MOVE UP";') })('old.cpp'))).toBe(
      'MOVE UP',
    );
  });
});

it.skipIf(!has('cargo'))('a crate plays its sources, not its stale binary, and is left as it was', async () => {
  const at = placesOf({
    'Cargo.toml': '[package]\nname = "crab"\nversion = "0.1.0"\nedition = "2021"',
    'src/main.rs':
      'mod way; fn main() { for line in std::io::stdin().lines() { if line.unwrap() == "END" { println!(">> {}", way::MOVE); } } }',
    'src/way.rs': 'pub const MOVE: &str = "MOVE UP";',
    'target/release/crab': '#!/bin/sh\necho ">> STAY"',
  });
  fs.chmodSync(at('target/release/crab'), 0o755);
  expect(await moveOf(at(), STRICTEST)).toBe('MOVE UP');
  expect(fs.readdirSync(at())).toEqual(['Cargo.toml', 'src', 'target']);
});

it.skipIf(!has('go'))('a Go module is built with its packages', async () => {
  const at = placesOf({
    'go.mod': 'module example/gopher\n\ngo 1.18\n',
    'cmd/bot/main.go':
      'package main\nimport ("os"; "example/gopher/way")\nfunc main() { os.Stdout.WriteString(prefix + way.Move); os.Stdin.Read(make([]byte, 1)) }',
    'cmd/bot/prefix.go': 'package main\nconst prefix = ">> "',
    'way/way.go': 'package way\nconst Move = "MOVE UP\\n"',
  });
  expect(await moveOf(at(), STRICTEST)).toBe('MOVE UP');
});

it.skipIf(!has('npm'))('an npm project with scripts of its own is built and started by npm', async () => {
  const at = placesOf({
    'package.json': JSON.stringify({ scripts: { build: 'cp bot.txt made.cjs', start: 'WAY=UP node made.cjs' } }),
    'bot.txt': javascript(`'MOVE ' + process.env.WAY`),
  });
  expect(await moveOf(at(), STRICTEST)).toBe('MOVE UP');
});
