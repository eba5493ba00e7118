import { ITEMS, nameOf, type User, type World } from '../../engine/rpg/world.js';
import { plural } from '../../engine/text.js';
import { loadSave } from '../../repository/saves/save.js';
import { printJson, printLines } from '../output/output.js';
import { printTable } from '../output/table.js';

function itemsOf(user: User): [item: string, quantity: number][] {
  return ITEMS.filter((item) => user.items[item] > 0).map((item) => [item, user.items[item]]);
}

function documentOf(world: World): object {
  return {
    users: world.users.map((user) => ({
      id: user.id,
      username: user.username,
      role: user.role,
      oc: user.oc,
      chapter: user.chaptersWon,
      mission: { ...user.progress, way: user.progress.way ?? null },
      expeditions: user.runs.map(({ seed, state, fightsWon, turns }) => ({ seed, state, fightsWon, turns })),
      monsters: user.monsters.map(({ species, level }) => ({ id: species.id, level })),
      items: Object.fromEntries(itemsOf(user)),
    })),
    monsters: world.species.map(({ id, name, atk, def, hp }) => ({ id, name, atk, def, hp })),
    monsterShop: world.monsterShop.map(({ goods, stock, price }) => ({ id: goods.id, stock, price })),
    itemShop: world.itemShop.map(({ goods, stock, price }) => ({ item: goods, stock, price })),
  };
}

function printSection(heading: string, titles: string[], rows: (string | number)[][]): void {
  printLines([heading]);
  // One endless name would widen every row.
  const cut = (cell: string | number): string | number =>
    typeof cell === 'string' && cell.length > 100 ? `${cell.slice(0, 100)}...` : cell;
  if (rows.length > 0) printTable([titles, ...rows.map((row) => row.map(cut))]);
  printLines(['']);
}

function userRow(user: User): (string | number)[] {
  const items = itemsOf(user).map(([item, quantity]) => `${quantity} ${item}`);
  return [user.id, user.username, user.role, user.oc, user.chaptersWon, user.monsters.length, items.join(', ')];
}

export function inspectSave(folder: string, json: boolean): void {
  const { world, warnings } = loadSave(folder);
  if (json) {
    printJson({ ...documentOf(world), warnings });
    return;
  }
  const shop = [...world.monsterShop, ...world.itemShop];
  printSection(
    plural(world.users.length, 'user'),
    ['id', 'name', 'role', 'OC', 'chapters', 'monsters', 'items'],
    world.users.map(userRow),
  );
  printSection(
    plural(world.species.length, 'species', 'species'),
    ['id', 'name', 'ATK', 'DEF', 'HP'],
    world.species.map(({ id, name, atk, def, hp }) => [id, name, atk, def, hp]),
  );
  printSection(
    plural(shop.length, 'shop entry', 'shop entries'),
    ['name', 'stock', 'price'],
    shop.map(({ goods, stock, price }) => [nameOf(goods), stock, price]),
  );
  printLines(warnings.length === 0 ? ['No problems.'] : warnings.map((warning) => `warning: ${warning}`));
}
