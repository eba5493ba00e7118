// A project that its own tools build or run must play.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { prepareBot } from '../../../src/referee/launch/prepare.js';
import { platform } from '../../../src/referee/platform/index.js';
import { has } from '../../support/command.js';
import {
  c,
  installProgram,
  javascript,
  moveOf,
  placesOf,
  python,
  RUNNERS,
  STRICTEST,
  setVariable,
  shell,
  turnOf,
} from './support.js';

/** .ci/run fills this folder from conda-forge, with Java 25, clang and libc++. */
const { NEWER_TOOLS } = process.env;
const PLAN = 'def choose(): return "MOVE UP"';

describe.skipIf(!has('python3'))('a Python package', () => {
  const main = (top: string) => python('choose()', top);

  it.each([
    ['with relative imports', '', { 'rover/__main__.py': main('from .plan import choose'), 'rover/plan.py': PLAN }],
    ['that is the folder itself', 'r', { 'r/__main__.py': main('from .plan import choose'), 'r/plan.py': PLAN }],
    [
      'named by its file, in a folder that was renamed',
      'v2/__main__.py',
      { 'v2/__main__.py': main('from rover.plan import choose'), 'v2/plan.py': PLAN },
    ],
    [
      'in src, with packages of its own',
      '',
      {
        'src/rover/__init__.py': 'WAY = "UP"',
        'src/rover/play/bot.py': main('from ..plan import choose'),
        'src/rover/plan.py': 'from rover import WAY\ndef choose(): return "MOVE " + WAY',
      },
    ],
    [
      'whose project names a function',
      '',
      {
        'pyproject.toml': '[project.scripts]\nrover = "rover.cli:go"',
        'rover/cli.py': 'def go():\n  input()\n  print(">> MOVE UP")',
      },
    ],
  ])('plays %s', async (_, named, files) => {
    expect(await moveOf(placesOf(files)(named), STRICTEST)).toBe('MOVE UP');
  });

  it('has its arguments and its name, and its error names its own line', async () => {
    const at = placesOf({
      'rover/__main__.py': 'import sys\nfrom . import plan\nraise Exception(__name__ + sys.argv[1])',
      'rover/plan.py': '',
    });
    expect(await moveOf(`${at()} --`)).toMatch(/__main__\.py", line 3.*Exception: __main__--/s);
  });
});

describe.each(RUNNERS)('with sandbox $sandbox', (options) => {
  it('each TypeScript module sees its own place and its own names', async () => {
    const at = placesOf({
      'src/main.ts': javascript(
        `(isMain && new Plan().constructor.name === 'Plan' ? way : 'STAY')`,
        `import { pathToFileURL } from 'node:url'; import { way } from './a i/plan.js';
        class Plan {} const isMain = import.meta.url === pathToFileURL(process.argv[1]).href;`,
      ),
      'src/a i/plan.ts': `import fs from 'node:fs'; class Plan {} const { dirname } = import.meta;
        if (import.meta.url.endsWith('main.ts') || Plan.name !== 'Plan') process.exit(1);
        const places = [new URL('1', import.meta.url), dirname + '/2', __dirname + '/3', require.resolve('./4')];
        export const way = places.map((place) => fs.readFileSync(place)).join('') + require(['.', '5.json'].join('/'));`,
      ...{ 'src/a i/1': 'MO', 'src/a i/2': 'VE', 'src/a i/3': ' ', 'src/a i/4': 'U', 'src/a i/5.json': '"P"' },
    });
    expect(await moveOf(at(), options)).toBe('MOVE UP');
  });

  it('scripts that were saved on Windows play, by blastdeck.json or by themselves', async () => {
    const files = { 'run.sh': `\ufeff${shell('$WAY', '. "$(dirname "$0")/way.sh"')}`, 'way.sh': 'WAY="MOVE UP"\n' };
    const saved = Object.fromEntries(
      Object.entries(files).map(([name, text]) => [name, text.replaceAll('\n', '\r\n')]),
    );
    const bots = [
      placesOf({ ...saved, 'blastdeck.json': '{"run": "./run.sh"}' })(),
      placesOf(saved)(),
      placesOf({ bot: shell('MOVE UP').replaceAll('\n', '\r\n') })('bot'),
    ];
    for (const bot of bots) expect(await moveOf(bot, options)).toBe('MOVE UP');
  });
});

it('only real imports make a file part of a JavaScript bot', async () => {
  const at = placesOf({
    'bot.mjs': javascript(
      'way',
      `const quote = /['"]/; const text = "from './old.mjs'"; export * from /* it */ './way.mjs'; const way = 'STAY';`,
    ),
    ...{ 'way.mjs': '', 'old.mjs': '' },
  });
  expect((await prepareBot(at('bot.mjs'))).source.files).toEqual([at('bot.mjs'), at('way.mjs')]);
});

describe.skipIf(!has('gcc') || !has('make'))('C and C++', () => {
  const SOURCES = {
    'app/main.c': c('WAY', '#include "ai/way.h"'),
    'src/ai/way.h': '#ifndef WAY\n#define WAY "STAY"\n#endif',
  };
  const cmakeFile = (version: string) => `cmake_minimum_required(VERSION ${version})\nproject(bot C)
    add_library(way SHARED src/way.c)\nadd_executable(bot app/main.c)\ntarget_link_libraries(bot way)
    target_include_directories(bot PRIVATE src)\ntarget_compile_definitions(bot PRIVATE WAY=way)`;
  const project = (version: string) =>
    placesOf({
      ...SOURCES,
      'src/ai/way.h': `extern const char *way;\n${SOURCES['src/ai/way.h']}`,
      'src/way.c': 'const char *way = "MOVE UP";',
      'CMakeLists.txt': cmakeFile(version),
    });

  it.skipIf(!has('cmake'))('a CMake project is built by CMake, with its definitions and libraries', async () => {
    expect(await turnOf(await prepareBot(project('3.10')(), STRICTEST))).toEqual({ move: 'MOVE UP', log: [] });
  });

  it.skipIf(!has('cmake'))('one that CMake refuses is built by the compiler alone, and its log says so', async () => {
    expect(await turnOf(await prepareBot(project('99.0')()))).toEqual({
      move: 'STAY',
      log: [expect.stringMatching(/built without CMakeLists.txt, because CMake failed: .*99\.0/)],
    });
  });

  it("one that needs CMake where there is none is the machine's lack", async () => {
    const tools = placesOf({});
    fs.symlinkSync(platform.findProgram('gcc'), tools('gcc'));
    setVariable('PATH', tools());
    await expect(prepareBot(project('3.10')())).rejects.toMatchObject({ tool: 'cmake' });
  });

  it.each([{}, { 'blastdeck.json': '{"build": "make", "run": "./bot"}' }])(
    'a Makefile may use $(CURDIR) when the data folder has a space in its path (%#)',
    async (manifest) => {
      process.env.BLASTDECK_HOME = placesOf({})('Application Support');
      const Makefile = `bot:\n\tcc -DMOVE='"MOVE UP"' -o $(CURDIR)/bot $(CURDIR)/main.c 2>/dev/stderr`;
      expect(await moveOf(placesOf({ ...manifest, Makefile, 'main.c': c('MOVE') })(), STRICTEST)).toBe('MOVE UP');
    },
  );

  it.skipIf(!NEWER_TOOLS)('<bits/stdc++.h> works with clang and libc++', async () => {
    installProgram(
      'g++',
      `exec ${NEWER_TOOLS}/bin/clang++ -stdlib=libc++ -Wl,-rpath,${NEWER_TOOLS}/lib -L${NEWER_TOOLS}/lib "$@"`,
    );
    const source =
      '#include <bits/stdc++.h>\nint main() { std::cout << std::string(">> MOVE UP") << std::endl; return !_LIBCPP_VERSION; }';
    expect(await moveOf(placesOf({ 'bot.cpp': source })('bot.cpp'))).toBe('MOVE UP');
  });
});

describe('a Java source with no class', () => {
  const COMPACT =
    'record Cell(int x, int y) {}\nvoid main() { IO.readln(); IO.println(">> MOVE " + (new Cell(1, 2).x() > 0 ? "UP" : "")); }';

  it.skipIf(!NEWER_TOOLS)('plays under any file name, from a JDK behind a link', async () => {
    setVariable('PATH', `${NEWER_TOOLS}/bin${path.delimiter}${process.env.PATH}`);
    expect(await moveOf(placesOf({ 'my-bot.java': COMPACT })('my-bot.java'), STRICTEST)).toBe('MOVE UP');
  });

  it("is the machine's lack where the JDK is too old", async () => {
    const jdk = placesOf({ 'bin/javac': '', 'bin/java': '', release: 'JAVA_VERSION="17.0.2"' });
    for (const name of ['java', 'javac']) fs.chmodSync(jdk(`bin/${name}`), 0o755);
    setVariable('PATH', jdk('bin'));
    await expect(prepareBot(placesOf({ 'Bot.java': COMPACT })('Bot.java'))).rejects.toThrow('needs Java 25 or later');
  });
});

it.skipIf(!has('cargo'))("a crate's own settings hold: vendored sources, variables and flags", async () => {
  const about = (name: string) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
  const at = placesOf({
    '.cargo/config.toml': `source.crates-io.replace-with = "own"\nsource.own.directory = "vendor"
      build.rustflags = ["--cfg", "fast"]\n[env]\nBUILT = "U"\nRUN = { value = "P" }`,
    'Cargo.toml': `${about('crab')}[dependencies]\nverb = "1"`,
    'src/main.rs':
      '#[cfg(fast)] fn main() { println!(">> {} {}{}", verb::IT, env!("BUILT"), std::env::var("RUN").unwrap()); }',
    'vendor/verb/Cargo.toml': about('verb'),
    'vendor/verb/.cargo-checksum.json': '{"files": {}}',
    'vendor/verb/src/lib.rs': 'pub const IT: &str = "MOVE";',
    'vendor/verb/src/main.rs': 'fn main() {}',
  });
  expect(await moveOf(at(), STRICTEST)).toBe('MOVE UP');
});

it.each([
  [
    '',
    { 'Rover.csproj': '', 'Program.cs': '' },
    '{"build":"dotnet build Rover.csproj -c Release -o app","run":"dotnet app/Rover.dll"}',
  ],
  [
    '',
    { 'src/Bot.kt': '', 'gradle/wrapper/gradle-wrapper.jar': '' },
    '"build":"kotlinc src -include-runtime -d bot.jar"',
  ],
  ['Bot.kt', { 'Bot.kt': '' }, 'a bot in Kotlin is a folder with a blastdeck.json'],
])('a language with no toolchain is told what its blastdeck.json may hold (%#)', async (named, files, example) => {
  await expect(prepareBot(placesOf(files)(named))).rejects.toThrow(example);
});

it.skipIf(!has('python3'))(
  "a folder's virtual environment and the user's own packages are installed software",
  async () => {
    const [at, home] = [placesOf({ 'a/bot.py': python('WAY', 'from way import WAY'), 'b/bot.py': '' }), placesOf({})];
    const ask = (program: string, code: string) =>
      execFileSync(program, ['-c', `import site; print(${code})`])
        .toString()
        .trim();
    const install = (folder: string, way: string) => {
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(path.join(folder, 'way.py'), `WAY = "${way}"`);
    };
    setVariable('PYTHONUSERBASE', home('.local'));
    // By a link of its own, since what a tool tells of itself is remembered.
    fs.symlinkSync(ask('python3', 'site.sys._base_executable'), home('python3'));
    setVariable('PATH', `${home()}${path.delimiter}${process.env.PATH}`);
    install(ask('python3', 'site.getusersitepackages()'), 'MOVE UP');
    fs.writeFileSync(at('b/run'), '#!/bin/sh\nexec python3 bot.py');
    fs.copyFileSync(at('a/bot.py'), at('b/bot.py'));
    expect([await moveOf(at('a'), STRICTEST), await moveOf(at('b'), { ...STRICTEST, entry: 'run' })]).toEqual([
      'MOVE UP',
      'MOVE UP',
    ]);
    execFileSync('python3', ['-m', 'venv', '--without-pip', at('a/venv')]);
    install(ask(at('a/venv/bin/python'), 'site.getsitepackages()[0]'), 'MOVE DOWN');
    expect(await moveOf(at('a'), STRICTEST)).toBe('MOVE DOWN');
  },
);
