// How the time to load a save grows with its size, and what the game adds to the bare CSV parser.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { dataPath } from '../../dist/src/repository/places.js';
import { STARTER_WORLD } from '../../dist/src/repository/saves/library.js';
import { loadSave, writeSave } from '../../dist/src/repository/saves/save.js';
import { race, report } from './measure.mjs';

const HASH = `scrypt$16384$8$1$${'s'.repeat(22)}$${'k'.repeat(43)}`;

/** Each user has ten inventory rows: six monsters and four items. */
function saveOf(users) {
  const folder = dataPath(`users-${users}`);
  const append = (file, rowsOf) => {
    const rows = Array.from({ length: users }, (_, id) => rowsOf(id)).flat();
    fs.appendFileSync(path.join(folder, file), `${rows.join('\n')}\n`);
  };
  fs.cpSync(STARTER_WORLD, folder, { recursive: true });
  append('user.csv', (id) => `${id};user${id};${HASH};agent;${id}`);
  append('monster_inventory.csv', (id) => [1, 2, 3, 4, 5, 6].map((species) => `${id};${species};3`));
  append('item_inventory.csv', (id) =>
    ['strength', 'resilience', 'healing', 'monster_ball'].map((item) => `${id};${item};2`),
  );
  return folder;
}

const [folder, larger] = [saveOf(10_000), saveOf(40_000)];
const save = loadSave(folder);
const [load, loadLarger, bare, write] = await race(
  [
    () => loadSave(folder),
    () => loadSave(larger),
    () => fs.readdirSync(folder).map((file) => parse(fs.readFileSync(path.join(folder, file)), { delimiter: ';' })),
    () => writeSave(save, dataPath('copy')),
  ],
  3,
);
report('load 10,000 users and 100,000 inventory rows', `${load.toFixed(0)} ms`, 'about 1000 ms');
report('four times as many, against that', `${(loadLarger / load).toFixed(1)}x`, 'about 4x');
report('that load against csv-parse alone', `${(load / bare).toFixed(1)}x`);
report('write it, passwords already hashed', `${write.toFixed(0)} ms`);
