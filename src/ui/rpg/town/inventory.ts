import { upgradePrice } from '../../../engine/rpg/laboratory.js';
import type { Item, Monster } from '../../../engine/rpg/world.js';
import { ITEMS, nameOf } from '../../../engine/rpg/world.js';
import type { Card } from '../display/cards.js';
import { fact, goodsCard, missionCard, missionStatsIn, numberColumn, statColumns } from '../display/cards.js';
import { coins, shortened } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import type { Session } from '../shell/session.js';

type Belonging = Monster | Item;

function monsterIn(row: Belonging): Monster | undefined {
  return typeof row === 'string' ? undefined : row;
}

export function openInventory(session: Session): void {
  const { user } = session;
  const card = (row: Belonging): Card => {
    if (typeof row === 'string') return goodsCard(session.game.world, row, '', fact('Owned', user.items[row]));
    const price = upgradePrice(row);
    return missionCard(
      session.game.world,
      row,
      '',
      price === undefined ? 'Fully trained.' : ['Next level: ', coins(price)],
    );
  };
  openBrowser<Belonging>(session, {
    title: 'Inventory',
    heading: `Your monsters, items and ${user.oc} OC`,
    rows: () => [...user.monsters, ...ITEMS.filter((item) => user.items[item] > 0)],
    columns: [
      { title: 'Name', cell: (row) => shortened(nameOf(typeof row === 'string' ? row : row.species), 80) },
      numberColumn('Lv', 2, (row) => monsterIn(row)?.level),
      ...statColumns(missionStatsIn(session.game.world), monsterIn),
      numberColumn('Owned', 5, (row) => (typeof row === 'string' ? user.items[row] : undefined)),
    ],
    card,
  });
}
