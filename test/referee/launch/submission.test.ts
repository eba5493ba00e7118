import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { contentsOf, entryOf, FOLDER_FILES, FOLDER_MEGABYTES } from '../../../src/referee/launch/submission.js';
import { has } from '../../support/command.js';
import { botFolder, jsonOf } from '../../support/contest.js';

const JAVA_MAIN = 'class A { public static void main(String[] a) {} }';

function entryAmong(files: Record<string, string>) {
  const folder = botFolder(files);
  return path.relative(folder, entryOf(folder, contentsOf(folder).files));
}

it.each([
  ['the only class with a main', 'src/Z.java', { 'src/Z.java': JAVA_MAIN, 'Main.java': '// void main(' }],
  ['the script that no other imports', 'z.py', { 'z.py': 'from bot import think', 'bot.py': 'import os' }],
  [
    'the module that no other loads',
    'z.js',
    { 'z.js': 'require("./lib/path-find")', 'lib/path-find.js': '', 'node_modules/x/index.js': '' },
  ],
  ['the one with a usual name', 'Main.java', { 'Main.java': JAVA_MAIN, 'Test.java': JAVA_MAIN }],
  ['the one that prints moves', 'z.py', { 'z.py': 'print(">> STAY")', 'train.py': '' }],
  ['a run script before all', 'run.sh', { 'run.sh': '#!/bin/sh', 'main.py': '' }],
  ['a source before its build', 'z.cpp', { 'z.cpp': 'int main() {}', bot: '\x7fELF', 'z.jar': '' }],
  ['nothing that an archiver added', 'x/z.py', { 'x/z.py': '', '__MACOSX/x/main.py': '', 'x/._z.py': '' }],
])('a folder starts from %s', (_, entry, files) => {
  expect(entryAmong(files)).toBe(entry);
});

it('a folder is refused when nothing tells which program to start', () => {
  expect(() => entryAmong({ 'v1.py': '', 'v2.py': '' })).toThrow(
    'several programs (v1.py, v2.py); call the one to start Main or bot',
  );
});

it('a folder is taken up to its limits and refused beyond them', () => {
  const crowded = botFolder(Object.fromEntries(Array.from({ length: FOLDER_FILES }, (_, index) => [`${index}`, ''])));
  const heavy = botFolder({ data: '' });
  fs.truncateSync(path.join(heavy, 'data'), FOLDER_MEGABYTES * 2 ** 20);
  expect([crowded, heavy].map((folder) => contentsOf(folder).files.length)).toEqual([FOLDER_FILES, 1]);
  fs.writeFileSync(path.join(crowded, 'more'), '');
  fs.truncateSync(path.join(heavy, 'data'), 2 ** 36);
  for (const folder of [crowded, heavy]) expect(() => contentsOf(folder)).toThrow('at most 2000 files and 64 MB');
});

it.skipIf(!has('gcc'))('the C files of a folder are linked together', async () => {
  const cwd = botFolder({
    'bot/main.c':
      '#include <stdio.h>\n#include "inline.c"\nconst char *move(void);\nint main(void) { puts(move()); fflush(stdout); while (getchar() > 0); }',
    'bot/inline.c': 'int included = 1;',
    'bot/lib/move.c': 'const char *move(void) { return ">> STAY"; }',
  });
  const { players } = await jsonOf(cwd, 'match', 'duel', 'me=bot', 'idle', '--turns', '1');
  expect(players[0]).toMatchObject({ name: 'me', fault: null });
});
