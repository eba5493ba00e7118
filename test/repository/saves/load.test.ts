import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/engine/errors.js';
import { MEGABYTE } from '../../../src/repository/files.js';
import { accountsOf, formatSave } from '../../../src/repository/saves/format.js';
import { STARTER_WORLD } from '../../../src/repository/saves/library.js';
import { loadSave } from '../../../src/repository/saves/save.js';
import { contentsOf, plus, SMALL_SAVE, saveFolder, saveIn, textIn, useQuickHashes } from '../../support/rpg.js';
import { scratchFolder } from '../../support/scratch.js';

useQuickHashes();

describe('loading', () => {
  it.each([
    { 'user.csv': 'ID,User Name,Password,Role,Coin\r\n1,Boss,boss-pw,ADMIN,0\r\n2,Ann,ann-pw,Agent,5000.0' },
    {
      'item_inventory.csv':
        'UserID;Type;Quantity\n2;Strength Potion;5\n2;RESILIENCE;5\n2;healing_potion;5\n2;Monster Ball;5',
    },
    { 'monster_inventory.csv': 'id;monster;level \n2;Jab;1' },
    { 'monster_inventory.csv': 'level;monster_id;user_id;id\n1;jab;2;77' },
    { 'monster_shop.csv': 'id,type,stok,harga\n1,x,10,500\nWall,y,4,700\n3,z,0,1000' },
  ])('reads %j as the plain form', (changes) => {
    const { world, warnings } = loadSave(saveFolder(changes));
    expect(world).toEqual(contentsOf().world);
    expect(warnings).toEqual([]);
  });

  it('finds files whatever their case, and saves under the same names', async () => {
    const folder = saveFolder();
    fs.renameSync(path.join(folder, 'user.csv'), path.join(folder, 'User.CSV'));
    await saveIn(loadSave(folder), folder);
    expect(fs.readdirSync(folder).filter((name) => /^user/i.test(name))).toEqual(['User.CSV']);
  });

  it.each([
    [plus('user.csv', '2;Cy;x;agent;0'), 'user.csv: line 4: the id 2 is also on line 3'],
    [plus('user.csv', '3;Cy;x;agent;1.500'), 'user.csv: line 4: oc "1.500" is ambiguous'],
    [plus('user.csv', '3;Cy;a;b;agent;0'), 'user.csv: line 4: "0" stands beyond'],
    [plus('user.csv', '3;Cy;"a;agent;0', '4;Di;b";agent;0'), 'user.csv: line 4: password runs over several lines'],
    [plus('monster.csv', '4;Again;1;1;1'), 'monster.csv: line 6: the id 4 is also on line 5'],
    [plus('monster_inventory.csv', '2;2;6'), 'monster_inventory.csv: line 3: level 6 is outside 1 to 5'],
    [plus('monster_inventory.csv', '9;9;0'), 'level 0 is outside 1 to 5'],
    [plus('monster_inventory.csv', '2;;1'), 'monster_id is blank'],
    [{ ...plus('monster.csv', '5;Jab;1;1;1'), ...plus('monster_shop.csv', 'Jab;1;1') }, 'several species are called'],
    [plus('item_inventory.csv', '2;healing;9007199254740991'), 'the rows of healing add up to over'],
    [plus('item_shop.csv', 'sword;-1;1'), 'item_shop.csv: line 5: stock "-1" is negative'],
    [{ 'item_shop.csv': 'type;stock' }, 'item_shop.csv: line 1: the header has no column "price"'],
  ])('refuses %j', (changes, message) => {
    expect(() => loadSave(saveFolder(changes))).toThrow(message);
  });

  it('refuses a missing file, and one over 64 MB', () => {
    const folder = saveFolder();
    fs.truncateSync(path.join(folder, 'item_shop.csv'), 64 * MEGABYTE + 1);
    expect(() => loadSave(folder)).toThrow('item_shop.csv: the file is over the limit of 64 MB');
    fs.rmSync(path.join(folder, 'monster.csv'));
    expect(() => loadSave(folder)).toThrow('monster.csv: the save lacks this file');
  });

  it('lists 1,000 warnings, and counts the rest', () => {
    const { warnings } = contentsOf(plus('item_inventory.csv', ...Array(1005).fill('9;healing;1')));
    expect([warnings.length, warnings.at(-1)]).toEqual([1001, 'and 5 more']);
  });

  it('the starter world has 14 species, stocked shops, no accounts, and no folder to save back to', () => {
    const { world, warnings, origin } = loadSave(STARTER_WORLD);
    expect([world.species.length, world.monsterShop.length, world.itemShop.length]).toEqual([14, 14, 4]);
    expect([world.users, warnings, origin]).toEqual([[], [], undefined]);
  });

  it('any damage to a file gives a refusal, or a world that survives a save', () => {
    const piece = fc.constantFrom(
      ...';,\t"\n\r \'=-.019é\0',
      'Jab',
      'Ann',
      'healing',
      'id',
      '2;1;1\n',
      '9'.repeat(16),
      '',
    );
    const edit = fc.tuple(fc.constantFrom(...Object.keys(SMALL_SAVE)), fc.nat(130), fc.nat(4), piece);
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
        const files = { ...SMALL_SAVE };
        for (const [name, at, cut, text] of edits)
          files[name] = files[name].slice(0, at) + text + files[name].slice(at + cut);
        let contents: ReturnType<typeof contentsOf>;
        try {
          contents = contentsOf(files);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^\w+\.csv: line \d+: /);
          return;
        }
        for (const user of accountsOf(contents)) user.password = { form: 'hash', text: 'scrypt$1$' };
        const saved = formatSave(contents);
        expect(contentsOf(saved).world).toEqual(contents.world);
        expect(formatSave(contentsOf(saved))).toEqual(saved);
      }),
    );
  });
});

describe('what cannot be played', () => {
  it.each([
    ['monster.csv', '5;Harmless;0;1;1'],
    ['monster.csv', '5;Lifeless;1;1;0'],
    ['item_inventory.csv', '9;healing;1'],
    ['item_inventory.csv', '2;Big Sword;1'],
    ['monster_inventory.csv', '9;1;1'],
    ['monster_inventory.csv', '2;Nobody;1'],
    ['item_shop.csv', 'healing;1;1'],
    ['item_shop.csv', 'sword;1;1'],
    ['monster_shop.csv', '1;1;1'],
    ['monster_shop.csv', '9;1;1'],
  ])('%s row %s is warned of, left out of play, and written back', async (name, row) => {
    const folder = saveFolder(plus(name, row));
    const save = loadSave(folder);
    expect(save.warnings).toEqual([expect.stringMatching(`^${name}: line \\d: .*kept, but not played`)]);
    expect({ ...save.world, reserved: 0 }).toEqual({ ...contentsOf().world, reserved: 0 });
    await saveIn(save, folder);
    expect(textIn(folder, name)).toBe(plus(name, row)[name]);
  });

  it('an unknown role and a second row for a name are written back, with their passwords hashed', async () => {
    const folder = saveFolder(plus('user.csv', '3;Cy;secret;Wizard;7', '4;Ann;secret;agent;8'));
    const save = loadSave(folder);
    expect([save.world.users.length, save.warnings.length]).toEqual([2, 2]);
    await saveIn(save, folder);
    expect(textIn(folder, 'user.csv')).toMatch(/\n3;Cy;scrypt\S+;Wizard;7\n4;Ann;scrypt\S+;agent;8\n$/);
  });

  it('rows of one item add up, a species owned twice stays twice, and DEF over 50 stays in the file', async () => {
    const changes = {
      ...plus('item_inventory.csv', '2;healing;2'),
      ...plus('monster_inventory.csv', '2;1;3'),
      ...plus('monster.csv', '5;Tank;1;999;1'),
    };
    const folder = saveFolder(changes);
    const save = loadSave(folder);
    const ann = save.world.users[1];
    expect([ann.items.healing, ann.monsters.length, save.warnings.length]).toEqual([7, 2, 3]);
    await saveIn(save, folder);
    for (const [name, text] of Object.entries(changes)) expect(textIn(folder, name)).toBe(text);
  });
});

describe('names', () => {
  it.each(['fire', ''])('come from the column "name" when "type" is %j, and both columns are kept', async (type) => {
    const folder = saveFolder({
      'monster.csv': `id;name;type;atk_power;def_power;hp\n1;Jab;${type};9;1;9\n2;;Old;9;1;9\n`,
    });
    const save = loadSave(folder);
    expect(save.world.species.map(({ name }) => name)).toEqual(['Jab', 'Old']);
    expect(save.warnings[0]).toContain('names are taken from the column "name"');
    save.world.species.push({ id: 7, name: 'New', atk: 1, def: 1, hp: 1 });
    await saveIn(save, folder);
    expect(textIn(folder, 'monster.csv')).toBe(
      `id;type;atk_power;def_power;hp;name\n1;${type};9;1;9;Jab\n2;Old;9;1;9;\n7;New;1;1;1;New\n`,
    );
  });

  it('may stand under "name" alone, for species and for items', () => {
    const renamed = (file) => ({ [file]: SMALL_SAVE[file].replace('type', 'Name') });
    const { world, warnings } = contentsOf({
      ...renamed('monster.csv'),
      ...renamed('item_shop.csv'),
      ...renamed('item_inventory.csv'),
    });
    expect([world, warnings]).toEqual([contentsOf().world, []]);
  });

  it.each([
    ['item_inventory.csv', '2;resillience;1', 'resilience'],
    ['item_shop.csv', 'Healling Potion;1;1', 'healing'],
    ['monster_inventory.csv', '2;Glas;1', 'Glass'],
    ['monster_shop.csv', 'Wal;1;1', 'Wall'],
    ['user.csv', '3;Cy;pw;agnet;0', 'agent'],
  ])('that are misspelt in %s get a suggestion', (file, row, meant) => {
    expect(contentsOf(plus(file, row)).warnings[0]).toContain(`Did you mean "${meant}"?`);
  });

  it('of the six files are told for a folder that is no save', () => {
    expect(() => loadSave(scratchFolder({ 'bot.py': '' }))).toThrow(
      'not a save folder: it has none of user.csv, monster.csv',
    );
  });

  it('of all the files that are missing are told, with a file that may be one of them', () => {
    const folder = saveFolder({ 'users.csv': '' });
    for (const file of ['user.csv', 'item_shop.csv', 'monster_shop.csv']) fs.rmSync(path.join(folder, file));
    expect(() => loadSave(folder)).toThrow(
      'lacks these files: user.csv, item_shop.csv, monster_shop.csv. Did you mean "users.csv"?',
    );
  });
});
