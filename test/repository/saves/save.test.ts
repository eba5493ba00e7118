import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { JobError } from '../../../src/engine/errors.js';
import { Random } from '../../../src/engine/random.js';
import { act } from '../../../src/engine/rpg/actions.js';
import { newGame } from '../../../src/engine/rpg/state.js';
import { newUser } from '../../../src/engine/rpg/world.js';
import { dataPath } from '../../../src/repository/places.js';
import { findSave, folderOf, freeSaveName, STARTER_WORLD } from '../../../src/repository/saves/library.js';
import { attemptAt, hashPasswords, hashPasswordsNow, isWeak } from '../../../src/repository/saves/passwords.js';
import { listRecoveries, loadRecovery, writeRecovery } from '../../../src/repository/saves/recovery.js';
import { conflictOf, loadSave, prepareSave, writeSave } from '../../../src/repository/saves/save.js';
import { must, plus, SMALL_SAVE, saveFolder, saveIn, textIn, useQuickHashes } from '../../support/rpg.js';
import { scratchFolder } from '../../support/scratch.js';

useQuickHashes();

afterEach(() => vi.restoreAllMocks());

function play(save, username) {
  return { ...newGame(save.world, new Random(1)), user: save.world.users.find((user) => user.username === username) };
}

describe('saving', () => {
  it('writes semicolons, a header, LF and UTF-8, whatever it read', async () => {
    const species = SMALL_SAVE['monster.csv'].replace('Jab', 'Jäb');
    const folder = saveFolder({
      'monster.csv': Buffer.from(species.replaceAll(';', ',').replaceAll('\n', '\r\n'), 'latin1'),
    });
    await saveIn(loadSave(folder), folder);
    expect(textIn(folder, 'monster.csv')).toBe(species);
    expect(fs.readdirSync(folder).sort()).toEqual(Object.keys(SMALL_SAVE).sort());
  });

  it('keeps spending and arena winnings', async () => {
    const folder = saveFolder({ 'monster.csv': 'id;type;atk_power;def_power;hp\n1;Jab;999;0;1' });
    const save = loadSave(folder);
    const game = play(save, 'Ann');
    must(game, { type: 'buy', goods: 'healing', quantity: 2 });
    must(game, { type: 'arena', monster: game.user.monsters[0] });
    while (game.fight) must(game, { type: 'attack' });
    await saveIn(save, folder);
    expect(loadSave(folder).world.users[1]).toMatchObject({ oc: 5000 - 40 + 590, items: { healing: 7 } });
  });

  it('adds the chapter column once a player has won one', async () => {
    const folder = saveFolder();
    const save = loadSave(folder);
    await saveIn(save, folder);
    expect(textIn(folder, 'user.csv')).toMatch(/^id;username;password;role;oc\n/);
    save.world.users[1].chaptersWon = 2;
    await saveIn(save, folder);
    expect(textIn(folder, 'user.csv')).toMatch(/^id;username;password;role;oc;chapter\n.*;0;0\n.*;5000;2\n$/);
    expect(loadSave(folder).world.users.map(({ chaptersWon }) => chaptersWon)).toEqual([0, 2]);
  });

  it('carries unknown columns and files, to another folder too', async () => {
    const save = loadSave(
      saveFolder({ 'item_shop.csv': 'note;type;stock;price;x\n=A1;healing;3;20;-1.50', 'map.txt': 'here' }),
    );
    must(play(save, 'Boss'), { type: 'list', goods: 'strength', stock: 1, price: 2 });
    const copy = path.join(scratchFolder(), 'new', 'copy');
    await saveIn(save, copy);
    expect(textIn(copy, 'item_shop.csv')).toBe("type;stock;price;note;x\nhealing;3;20;'=A1;-1.50\nstrength;1;2;;\n");
    expect(textIn(copy, 'map.txt')).toBe('here');
  });

  it('tells a folder that changed, or that holds another world, from one that is safe to write', async () => {
    const folder = saveFolder();
    const [mine, theirs] = [loadSave(folder), loadSave(folder)];
    const link = path.join(scratchFolder(), 'link');
    fs.symlinkSync(folder, link);
    expect([folder, link, scratchFolder(), saveFolder()].map((place) => conflictOf(mine, place))).toEqual([
      undefined,
      undefined,
      undefined,
      'other-world',
    ]);
    await saveIn(theirs, folder);
    expect([conflictOf(mine, folder), conflictOf(theirs, folder)]).toEqual(['changed', undefined]);
  });

  it('never writes over the starter world', async () => {
    await expect(saveIn(loadSave(STARTER_WORLD), STARTER_WORLD)).rejects.toThrow('part of the program');
  });

  it.each(['con', 'NUL.old', 'what?'])('on Windows refuses the name %j', async (name) => {
    const [save, folder] = [loadSave(STARTER_WORLD), path.join(scratchFolder(), name)];
    vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    await expect(saveIn(save, folder)).rejects.toThrow('Windows does not allow that name');
  });

  it('a bare name is a save in the data folder', async () => {
    await saveIn(loadSave(STARTER_WORLD), folderOf('town'));
    expect([findSave('town'), freeSaveName('town')]).toEqual([dataPath('saves', 'town'), 'town-2']);
    expect(() => findSave('twon')).toThrow('Did you mean "town"?');
  });
});

describe('passwords', () => {
  it.each(['a;b', '"quoted",\t', ' =1+1 ', 'scrypt$16384$8$1$x', 'pässword漢'])(
    '%j is saved as a hash, and logs in',
    async (password) => {
      const save = loadSave(STARTER_WORLD);
      must(play(save), { type: 'register', name: '-Kim', password, starter: save.world.species[0] });
      const folder = scratchFolder();
      await saveIn(save, folder);
      expect(textIn(folder, 'user.csv')).toMatch(/\n1;'-Kim;scrypt\$16384\$8\$5\$[\w-]{22}\$[\w-]{43};agent;0\n$/);
      const game = play(loadSave(folder));
      const stored = game.world.users[0].password;
      const login = async (typed) =>
        act(game, { type: 'login', name: '-Kim', attempt: await attemptAt(stored, typed) }).ok;
      expect([await login('wrong'), await login(stored.text), await login(password)]).toEqual([false, false, true]);
    },
  );

  it('equal passwords get different hashes, with progress told', async () => {
    const save = loadSave(saveFolder(plus('user.csv', '3;Cy;ann-pw;agent;0')));
    const progress = [];
    await prepareSave(save, { onProgress: (done, total) => progress.push(`${done}/${total}`) });
    expect(progress).toEqual(['1/3', '2/3', '3/3']);
    expect(new Set(save.world.users.map(({ password }) => password.text)).size).toBe(3);
  });

  it.each([
    [200, 5, 0],
    [201, 4, 201],
    [1001, 1, 1001],
  ])('%d plain passwords get %d passes each', async (count, passes, lighter) => {
    const users = Array.from({ length: count }, (_, id) => newUser({ id, password: { form: 'plain', text: 'pw' } }));
    expect(await hashPasswords(users)).toBe(lighter);
    expect(new Set(users.map(({ password }) => password.text.split('$', 4).join(' ')))).toEqual(
      new Set([`scrypt 16384 8 ${passes}`]),
    );
    expect(isWeak(users[0].password)).toBe(lighter > 0);
  });

  it('a crowd hashed in a hurry still logs in, and is known to need hashing again', async () => {
    const users = Array.from({ length: 70 }, (_, id) => newUser({ id, password: { form: 'plain', text: 'pw' } }));
    hashPasswordsNow(users);
    expect(await attemptAt(users[69].password, 'pw')).toEqual(users[69].password);
    expect(isWeak(users[69].password)).toBe(true);
  });
});

describe('a save that is cut short', () => {
  const WRITES = ['mkdirSync', 'writeFileSync', 'renameSync', 'rmdirSync'];

  /** A save whose six files all differ from its folder's, and that gains the seventh. */
  async function changedSave() {
    const folder = saveFolder();
    const save = loadSave(folder);
    await saveIn(save, folder);
    const old = structuredClone(save.world);
    must(play(save, 'Ann'), { type: 'buy', goods: 'healing', quantity: 1 });
    must(play(save, 'Ann'), { type: 'buy', goods: save.world.species[1], quantity: 1 });
    must(play(save, 'Boss'), { type: 'add-species', name: 'New', stats: { atk: 1, def: 1, hp: 1 } });
    save.world.users[1].progress.fightsWon = 1;
    const ageOf = (place) => [old, save.world].map(JSON.stringify).indexOf(JSON.stringify(loadSave(place).world));
    return { folder, save, ageOf };
  }

  function beforeEachWrite(hook) {
    let isInHook = false;
    for (const name of WRITES) {
      const real = fs[name];
      vi.spyOn(fs, name).mockImplementation((...args) => {
        if (isInHook) return real(...args);
        isInHook = true;
        try {
          hook();
        } finally {
          isInHook = false;
        }
        return real(...args);
      });
    }
  }

  function copyOf(folder) {
    const copy = scratchFolder();
    fs.cpSync(folder, copy, { recursive: true });
    return copy;
  }

  it('by a kill at any step loads as wholly old or wholly new, and the next save tidies up', async () => {
    const { folder, save, ageOf } = await changedSave();
    const moments = [];
    beforeEachWrite(() => moments.push(copyOf(folder)));
    writeSave(save, folder);
    vi.restoreAllMocks();
    const listings = moments.map((moment) => fs.readdirSync(moment, { recursive: true }));
    expect(moments.map(ageOf).join('')).toMatch(/^0{8,}1{7,}$/);
    expect(moments.map((moment) => fs.readdirSync(moment, { recursive: true }))).toEqual(listings);
    for (const moment of moments) {
      writeSave(save, moment);
      expect([ageOf(moment), fs.readdirSync(moment).length]).toEqual([1, 7]);
    }
  });

  it.each([
    ['ENOSPC', 'the disk is full'],
    ['EROFS', 'the disk is read-only'],
    ['EACCES', 'permission denied'],
  ])('by %s at any step is wholly old with a clear message, or wholly new', async (code, cause) => {
    const { folder, save, ageOf } = await changedSave();
    const ages = [];
    for (let allowed = 0; allowed < 24; allowed++) {
      const place = copyOf(folder);
      let left = allowed;
      let failure: unknown;
      beforeEachWrite(() => {
        if (left-- <= 0) throw Object.assign(new Error(code), { code });
      });
      try {
        writeSave(save, place);
      } catch (error) {
        failure = error;
      }
      vi.restoreAllMocks();
      ages.push(ageOf(place));
      expect(failure).toEqual(ages.at(-1) === 0 ? new JobError(`Cannot save in ${place}: ${cause}.`) : undefined);
    }
    expect(ages.join('')).toMatch(/^0+1+$/);
  });

  it('by a file that another program holds open, as Windows reports it, is wholly new, and the next save tidies up', async () => {
    const { folder, save, ageOf } = await changedSave();
    const rename = fs.renameSync;
    vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (to === path.join(folder, 'monster.csv')) throw Object.assign(new Error('open'), { code: 'EPERM' });
      rename(from, to);
    });
    writeSave(save, folder);
    expect([ageOf(folder), conflictOf(save, folder)]).toEqual([1, undefined]);
    expect(() => writeSave(save, folder)).toThrow('Cannot save in');
    expect(ageOf(folder)).toBe(1);
    vi.restoreAllMocks();
    writeSave(save, folder);
    expect(fs.readdirSync(folder)).toHaveLength(7);
  });

  it('leaves no half of a new folder', async () => {
    const { save } = await changedSave();
    const folder = path.join(scratchFolder(), 'new');
    beforeEachWrite(() => expect(fs.existsSync(folder)).toBe(false));
    writeSave(save, folder);
    vi.restoreAllMocks();
    expect(loadSave(folder).world).toEqual(save.world);
  });
});

it('a recovery copy holds the world, no plain password, and the way back to its folder', () => {
  const folder = saveFolder();
  const save = loadSave(folder);
  save.world.users[1].oc = 7;
  expect(textIn(writeRecovery(save, 'Ann'), 'user.csv')).not.toContain('ann-pw');
  const [recovery] = listRecoveries();
  const recovered = loadRecovery(recovery);
  expect([recovery.player, recovered.world.users[1].oc, conflictOf(recovered, folder)]).toEqual(['Ann', 7, undefined]);
});
