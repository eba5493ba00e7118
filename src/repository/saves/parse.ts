import { MAX_DEF, MAX_LEVEL } from '../../engine/rpg/stats.js';
import {
  type Goods,
  isItem,
  isWithin,
  type Listing,
  MAX_AMOUNT,
  newUser,
  ROLES,
  type World,
} from '../../engine/rpg/world.js';
import { quoted } from '../../engine/text.js';
import type { Cell } from '../csv/cells.js';
import { looseName } from '../csv/header.js';
import type { Row } from '../csv/row.js';
import { isDamaged, parsePassword } from './passwords.js';
import { itemNamed, Reading, type SheetSource, singleLine } from './reading.js';
import { type Layout, SHEETS, type SheetName, type SourceRow } from './sheets.js';

export interface Contents {
  readonly world: World;
  readonly layout: Layout;
  readonly warnings: readonly string[];
}

const OC = { name: 'oc', aliases: ['coin'] } as const;
const CHAPTER = { name: 'chapter', optional: true } as const;
const STOCK = { name: 'stock', aliases: ['stok'] } as const;
const PRICE = { name: 'price', aliases: ['harga'] } as const;

function uniqueId(row: Row<'id'>, lines: Map<number, number>): number {
  const id = row.whole('id');
  if (lines.has(id)) row.refuse(`the id ${id} is also on line ${lines.get(id)}`);
  lines.set(id, row.line);
  return id;
}

function readUsers(reading: Reading): Layout['users'] {
  const { users, reserved } = reading.world;
  const lines = new Map<number, number>();
  const names = new Set<string>();
  const columns = ['id', 'username', 'password', 'role', OC, CHAPTER] as const;
  return reading.sheet('user.csv', columns, (row) => {
    const id = uniqueId(row, lines);
    const username = singleLine(row, 'username');
    const password = parsePassword(singleLine(row, 'password'));
    const role = ROLES.find((known) => known === looseName(row.text('role')));
    const user = newUser({ id, username, password, role: role ?? 'agent' });
    user.oc = row.whole('oc');
    if (row.has('chapter')) user.chaptersWon = row.whole('chapter');
    const problem =
      (!role && `the role ${quoted(row.text('role'))} is unknown`) ||
      (username === '' && 'the username is blank') ||
      (names.has(username) && `a second row for ${quoted(username)}`);
    if (problem) {
      reading.warnUnplayable(row, problem);
      reserved.userId = Math.max(reserved.userId, id);
      reserved.usernames.push(username);
    } else {
      if (isDamaged(password)) reading.warn(row, 'the password hash is damaged; type a plain password in its place');
      if (password.text === '') reading.warn(row, 'the password is blank, so Enter alone logs in');
      users.push(user);
      names.add(username);
      reading.usersById.set(id, user);
    }
    return { user, role: role ?? row.text('role'), others: row.otherCells() };
  });
}

function readSpecies(reading: Reading): Layout['species'] {
  const { reserved } = reading.world;
  const lines = new Map<number, number>();
  return reading.sheet('monster.csv', SHEETS['monster.csv'], (row) => {
    const [id, name] = [uniqueId(row, lines), singleLine(row, 'type')];
    const [atk, def, hp] = [row.whole('atk_power'), row.whole('def_power'), row.whole('hp')];
    const lack = (atk === 0 && 'ATK') || (hp === 0 && 'HP') || (name === '' && 'name');
    if (lack) {
      reserved.speciesId = Math.max(reserved.speciesId, id);
      reserved.speciesNames.push(name);
      return reading.frozen(row, `species ${id} has no ${lack}`, [id, name, atk, def, hp]);
    }
    if (def > MAX_DEF) reading.warn(row, `${quoted(name)} has DEF ${def}, which counts as ${MAX_DEF} in a fight`);
    const species = { id, name, atk, def, hp };
    reading.addSpecies(species);
    return reading.played(row, species);
  });
}

function readItems(reading: Reading): Layout['items'] {
  return reading.sheet('item_inventory.csv', SHEETS['item_inventory.csv'], (row) => {
    const [userId, type, quantity] = [row.whole('user_id'), singleLine(row, 'type'), row.whole('quantity')];
    const [user, item] = [reading.userOf(userId), itemNamed(type)];
    if (!user || !item) {
      const problem = user ? `the item ${quoted(type)} is unknown` : `user ${userId} is unknown`;
      return reading.frozen(row, problem, [userId, type, quantity]);
    }
    if (quantity > MAX_AMOUNT - user.items[item]) row.refuse(`the rows of ${item} add up to over ${MAX_AMOUNT}`);
    if (user.items[item] > 0) reading.warn(row, `another row of ${item} for user ${userId}; the quantities add up`);
    user.items[item] += quantity;
    return reading.played(row, { user, item, quantity });
  });
}

function unknownSpecies(reference: number | string): string {
  return `species ${typeof reference === 'string' ? quoted(reference) : reference} is unknown`;
}

function readMonsters(reading: Reading): Layout['monsters'] {
  const columns = [
    { name: 'user_id', aliases: ['id'] },
    { name: 'monster_id', aliases: ['monster'] },
    'level',
  ] as const;
  const owned = new Set<string>();
  return reading.sheet('monster_inventory.csv', columns, (row) => {
    const [userId, species, level] = [row.whole('user_id'), reading.speciesOf(row), row.whole('level')];
    if (!isWithin(level, 1, MAX_LEVEL)) row.refuse(`level ${level} is outside 1 to ${MAX_LEVEL}`);
    const user = reading.userOf(userId);
    if (typeof species !== 'object') return reading.frozen(row, unknownSpecies(species), [userId, species, level]);
    if (!user) return reading.frozen(row, `user ${userId} is unknown`, [userId, species.id, level]);
    const pair = `${userId} ${species.id}`;
    if (owned.has(pair)) reading.warn(row, `user ${userId} owns ${quoted(species.name)} again; both are played`);
    owned.add(pair);
    const monster = { species, level };
    user.monsters.push(monster);
    return reading.played(row, monster);
  });
}

/** Reads the rows of one shop onto `shelf`. A repeat is tied to the first entry, so that it never takes its place. */
function shelver<Kind extends Goods>(
  reading: Reading,
  shelf: Listing<Kind>[],
): (row: Row<'stock' | 'price'>, goods: Kind) => SourceRow<Listing<Kind>> {
  const listings = new Map<Kind, Listing<Kind>>();
  return (row, goods) => {
    const first = listings.get(goods);
    const cell = isItem(goods) ? goods : goods.id;
    if (first) return reading.frozen(row, `a second entry for ${cell}`, shopCells(row, cell), first);
    const listing = { goods, stock: row.whole('stock'), price: row.whole('price') };
    listings.set(goods, listing);
    shelf.push(listing);
    return reading.played(row, listing);
  };
}

function shopCells(row: Row<'stock' | 'price'>, goods: Cell): Cell[] {
  return [goods, row.whole('stock'), row.whole('price')];
}

function readItemShop(reading: Reading): Layout['itemShop'] {
  const shelve = shelver(reading, reading.world.itemShop);
  return reading.sheet('item_shop.csv', ['type', STOCK, PRICE], (row) => {
    const type = singleLine(row, 'type');
    const item = itemNamed(type);
    return item ? shelve(row, item) : reading.frozen(row, `the item ${quoted(type)} is unknown`, shopCells(row, type));
  });
}

function readMonsterShop(reading: Reading): Layout['monsterShop'] {
  const shelve = shelver(reading, reading.world.monsterShop);
  const columns = [{ name: 'monster_id', aliases: ['monster', 'id'] }, STOCK, PRICE] as const;
  return reading.sheet('monster_shop.csv', columns, (row) => {
    const species = reading.speciesOf(row);
    if (typeof species === 'object') return shelve(row, species);
    return reading.frozen(row, unknownSpecies(species), shopCells(row, species));
  });
}

export function parseSave(sourceOf: (name: SheetName) => SheetSource): Contents {
  const reading = new Reading(sourceOf);
  const layout = {
    users: readUsers(reading),
    species: readSpecies(reading),
    items: readItems(reading),
    monsters: readMonsters(reading),
    itemShop: readItemShop(reading),
    monsterShop: readMonsterShop(reading),
  };
  return { world: reading.world, layout, warnings: reading.warnings };
}
