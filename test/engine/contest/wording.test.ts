import { expect, test } from 'vitest';
import { gistOf } from '../../../src/engine/contest/wording.js';

test.each([
  [
    'Python',
    ['  File "bot.py", line 2', '    raise ValueError("x"', '                    ^'],
    "SyntaxError: '(' was never closed",
    [],
  ],
  [
    'Node',
    ['/class/bob/bot.js:1', 'console.error("a: " b);', '              ^^^^^', ''],
    'SyntaxError: missing ) after argument list',
    [],
  ],
  [
    'gcc',
    ['bot.c:2:24: warning: makes pointer from integer', '    2 | int *error = 5;', '      |              ^'],
    'bot.c:3:13: error: ‘x’ undeclared',
    ['    3 | x;', '      | ^'],
  ],
  [
    'the linker',
    ["/usr/bin/ld: a.o: in function `main':"],
    "bot.cpp:(.text+0x1): undefined reference to `think()'",
    ['collect2: error: ld returned 1 exit status'],
  ],
  ['javac', [], 'Main.java:1: error: incompatible types', ['int error = "a";', '            ^', '1 error']],
  ['Go', ['# command-line-arguments'], './main.go:2:14: x declared but not used', []],
  ['a script', [], 'nothing to build', ['giving up']],
])("the gist of a message from %s is its cause, and not the student's own line", (_, before, cause, after) => {
  expect(gistOf(['bot does not compile:', ...before, cause, ...after].join('\n'))).toBe(
    `bot does not compile: ${cause}`,
  );
});
