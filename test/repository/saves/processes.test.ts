import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { InputError } from '../../../src/engine/errors.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { ENTRY } from '../../support/command.js';
import { plus, saveFolder, saveIn, useQuickHashes } from '../../support/rpg.js';

useQuickHashes();

/** Saves again and again, each time with one new number in the first file and in the last. */
const SAVER = `
  import { loadSave, writeSave } from '${new URL('../repository/saves/save.js', pathToFileURL(ENTRY))}';
  const [folder, first] = process.argv.slice(1);
  const save = loadSave(folder);
  for (let mark = Number(first); ; mark += 2) {
    save.world.users[1].oc = save.world.monsterShop[0].price = mark;
    try { writeSave(save, folder); } catch (error) { console.error(error.message); process.exit(1); }
    await new Promise((resolve) => setTimeout(resolve, 5));
  }`;

async function markedFolder(changes = {}) {
  const folder = saveFolder(changes);
  const save = loadSave(folder);
  save.world.users[1].oc = save.world.monsterShop[0].price;
  await saveIn(save, folder);
  return folder;
}

function markIn(folder) {
  const { users, monsterShop } = loadSave(folder).world;
  expect(users[1].oc).toBe(monsterShop[0].price);
  return users[1].oc;
}

it('two programs that save one folder at once, and are then killed, never mix their saves', async () => {
  const folder = await markedFolder();
  const savers = ['0', '1'].map((first) =>
    execa(process.execPath, ['--input-type=module', '-e', SAVER, folder, first], { reject: false }),
  );
  const kill = () => savers.map((saver) => saver.kill('SIGKILL'));
  onTestFinished(() => void kill());
  const seen = [new Set(), new Set()];
  while (seen.some((marks) => marks.size < 15) && savers.every((saver) => saver.exitCode === null)) {
    await setImmediate();
    try {
      const mark = markIn(folder);
      seen[mark % 2].add(mark);
    } catch (error) {
      if (!(error instanceof InputError && error.message.includes('keeps changing'))) throw error;
    }
  }
  kill();
  expect((await Promise.all(savers)).map(({ stderr }) => stderr)).toEqual(['', '']);
  markIn(folder);
});

it('a write that the system cuts short leaves the old save', async () => {
  const folder = await markedFolder(plus('item_shop.csv', ...Array(2000).fill('sword;1;1')));
  const command = [
    '-c',
    'ulimit -f 4; exec "$@"',
    'sh',
    process.execPath,
    '--input-type=module',
    '-e',
    SAVER,
    folder,
    '7',
  ];
  const { stderr } = await execa('sh', command, { reject: false });
  expect(stderr).toBe(`Cannot save in ${folder}: the file is too large for the disk.`);
  expect(markIn(folder)).toBe(500);
});
