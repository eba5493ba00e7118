import { MAX_DEF, MAX_LEVEL } from '../../engine/rpg/stats.js';
import type { World } from '../../engine/rpg/world.js';
import { MAX_AMOUNT, newUser, ROLES } from '../../engine/rpg/world.js';
import { quoted } from '../../engine/text.js';
import { isWholeNumber } from '../../engine/whole-numbers.js';
import { looseName } from '../csv/header.js';
import type { Row } from '../csv/row.js';
import { readMission } from './mission-sheet.js';
import { readItemShop, readMonsterShop } from './parse-shops.js';
import { isDamaged, parsePassword } from './passwords.js';
import type { SheetSource } from './reading.js';
import { itemNamed, Reading, singleLine, unknownItem, unknownWord } from './reading.js';
import { readRuns } from './runs-sheet.js';
import type { BySheet, Layout } from './sheets.js';

export interface Contents {
  readonly world: World;
  readonly layout: Layout;
  readonly warnings: readonly string[];
}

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
  return reading.sheet('user.csv', (row) => {
    const id = uniqueId(row, lines);
    const username = singleLine(row, 'username');
    const password = parsePassword(singleLine(row, 'password'));
    const role = ROLES.find((known) => known === looseName(row.text('role')));
    const user = newUser({ id, username, password, role: role ?? 'agent' });
    user.oc = row.whole('oc');
    if (row.has('chapter')) user.chaptersWon = row.whole('chapter');
    const problem =
      (!role && unknownWord('role', row.text('role'), ROLES)) ||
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
  let hasToldOfNames = false;
  return reading.sheet('monster.csv', (row) => {
    const [id, type] = [uniqueId(row, lines), singleLine(row, 'type')];
    const ownName = row.has('name') ? singleLine(row, 'name') : '';
    const name = ownName || type;
    const [atk, def, hp] = [row.whole('atk_power'), row.whole('def_power'), row.whole('hp')];
    const cells = [id, type, atk, def, hp, ownName];
    if (name !== type && !hasToldOfNames) {
      reading.warn(row, 'names are taken from the column "name"; the column "type" is kept, but not played');
      hasToldOfNames = true;
    }
    const lack = (atk === 0 && 'ATK') || (hp === 0 && 'HP') || (name === '' && 'name');
    if (lack) {
      reserved.speciesId = Math.max(reserved.speciesId, id);
      reserved.speciesNames.push(name);
      return reading.frozen(row, `species ${id} has no ${lack}`, cells);
    }
    if (def > MAX_DEF) reading.warn(row, `${quoted(name)} has DEF ${def}, which counts as ${MAX_DEF} in a fight`);
    const species = { id, name, atk, def, hp };
    reading.addSpecies(species);
    return { ...reading.played(row, species), frozen: cells };
  });
}

function readItems(reading: Reading): Layout['items'] {
  return reading.sheet('item_inventory.csv', (row) => {
    const [userId, type, quantity] = [row.whole('user_id'), singleLine(row, 'type'), row.whole('quantity')];
    const [user, item] = [reading.userOf(userId), itemNamed(type)];
    if (!user || !item) {
      const problem = user ? unknownItem(type) : `user ${userId} is unknown`;
      return reading.frozen(row, problem, [userId, type, quantity]);
    }
    if (quantity > MAX_AMOUNT - user.items[item]) row.refuse(`the rows of ${item} add up to over ${MAX_AMOUNT}`);
    if (user.items[item] > 0) reading.warn(row, `another row of ${item} for user ${userId}; the quantities add up`);
    user.items[item] += quantity;
    return reading.played(row, { user, item, quantity });
  });
}

function readMonsters(reading: Reading): Layout['monsters'] {
  const owned = new Set<string>();
  return reading.sheet('monster_inventory.csv', (row) => {
    const [userId, species, level] = [row.whole('user_id'), reading.speciesOf(row, 'monster_id'), row.whole('level')];
    if (!isWholeNumber(level, 1, MAX_LEVEL)) row.refuse(`level ${level} is outside 1 to ${MAX_LEVEL}`);
    const user = reading.userOf(userId);
    if (typeof species !== 'object')
      return reading.frozen(row, reading.unknownSpecies(species), [userId, species, level]);
    if (!user) return reading.frozen(row, `user ${userId} is unknown`, [userId, species.id, level]);
    const pair = `${userId} ${species.id}`;
    if (owned.has(pair)) reading.warn(row, `user ${userId} owns ${quoted(species.name)} again; both are played`);
    owned.add(pair);
    const monster = { species, level };
    user.monsters.push(monster);
    return reading.played(row, monster);
  });
}

export function parseSave(sources: BySheet<SheetSource>): Contents {
  const reading = new Reading(sources);
  const layout = {
    users: readUsers(reading),
    species: readSpecies(reading),
    items: readItems(reading),
    monsters: readMonsters(reading),
    itemShop: readItemShop(reading),
    monsterShop: readMonsterShop(reading),
    mission: readMission(reading),
    runs: readRuns(reading),
  };
  return { world: reading.world, layout, warnings: reading.warnings };
}
