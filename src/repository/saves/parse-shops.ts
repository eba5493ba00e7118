import type { Goods, Listing } from '../../engine/rpg/world.js';
import { isItem } from '../../engine/rpg/world.js';
import type { Cell } from '../csv/cells.js';
import type { Row } from '../csv/row.js';
import type { Reading } from './reading.js';
import { itemNamed, singleLine, unknownItem } from './reading.js';
import type { Layout, SourceRow } from './sheets.js';

/** Reads the rows of one shop onto `shelf`. A repeat is tied to the first entry, so that it never takes its place. */
function listingReader<Kind extends Goods>(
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

export function readItemShop(reading: Reading): Layout['itemShop'] {
  const readListing = listingReader(reading, reading.world.itemShop);
  return reading.sheet('item_shop.csv', (row) => {
    const type = singleLine(row, 'type');
    const item = itemNamed(type);
    return item ? readListing(row, item) : reading.frozen(row, unknownItem(type), shopCells(row, type));
  });
}

export function readMonsterShop(reading: Reading): Layout['monsterShop'] {
  const readListing = listingReader(reading, reading.world.monsterShop);
  return reading.sheet('monster_shop.csv', (row) => {
    const species = reading.speciesOf(row, 'monster_id');
    if (typeof species === 'object') return readListing(row, species);
    return reading.frozen(row, reading.unknownSpecies(species), shopCells(row, species));
  });
}
