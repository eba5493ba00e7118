import { isWholeNumber } from '../whole-numbers.js';
import { fundsRefusal } from './purse.js';
import { type ActionPlan, type Refusal, refuse } from './state.js';
import { type Goods, ITEMS, isItem, type Listing, MAX_AMOUNT, nameOf, owns, type User, type World } from './world.js';

const NOT_LISTED = refuse('unknown', 'The shop does not list that.');

function shelfOf(world: World, goods: Goods): Listing[] {
  return isItem(goods) ? world.itemShop : world.monsterShop;
}

export function listingOf(world: World, goods: Goods): Listing | undefined {
  return shelfOf(world, goods).find((listing) => listing.goods === goods);
}

export function unlistedGoods(world: World): Goods[] {
  const listed = new Set([...world.itemShop, ...world.monsterShop].map(({ goods }) => goods));
  return [...ITEMS, ...world.species].filter((goods) => !listed.has(goods));
}

export function costOf(listing: Listing, quantity: number): number {
  return listing.price * quantity;
}

function holdingRefusal(user: User, goods: Goods, quantity: number): Refusal | undefined {
  if (isItem(goods)) {
    return quantity > MAX_AMOUNT - user.items[goods] ? refuse('limit', 'You cannot carry that many.') : undefined;
  }
  if (owns(user, goods)) return refuse('owned', 'You own one already.');
  return quantity > 1 ? refuse('owned', 'An agent owns one of each species.') : undefined;
}

export function planPurchase(world: World, user: User, goods: Goods, quantity: number): ActionPlan {
  const listing = listingOf(world, goods);
  if (!listing) return NOT_LISTED;
  if (!isWholeNumber(quantity, 1)) return refuse('invalid', 'The quantity must be a whole number, 1 or more.');
  if (listing.stock === 0) return refuse('stock', 'It is sold out.');
  if (quantity > listing.stock) return refuse('stock', `The shop has only ${listing.stock}.`);
  const cost = costOf(listing, quantity);
  return (
    holdingRefusal(user, goods, quantity) ??
    fundsRefusal(user, cost) ??
    (() => {
      user.oc -= cost;
      listing.stock -= quantity;
      if (isItem(goods)) user.items[goods] += quantity;
      else user.monsters.push({ species: goods, level: 1 });
      return [{ type: 'bought', goods, quantity, cost }];
    })
  );
}

export function amountRefusal(what: 'stock' | 'price', amount: number): Refusal | undefined {
  if (amount > MAX_AMOUNT) return refuse('limit', `The ${what} can be at most ${MAX_AMOUNT}.`);
  return isWholeNumber(amount, 0) ? undefined : refuse('invalid', `The ${what} must be a whole number, 0 or more.`);
}

export function planListing(world: World, goods: Goods, stock: number, price: number): ActionPlan {
  if (!isItem(goods) && !world.species.includes(goods)) return refuse('unknown', 'This world has no such species.');
  if (listingOf(world, goods)) return refuse('taken', `${nameOf(goods)} is listed already.`);
  return (
    amountRefusal('stock', stock) ??
    amountRefusal('price', price) ??
    (() => {
      const listing = { goods, stock, price };
      shelfOf(world, goods).push(listing);
      return [{ type: 'listed', listing }];
    })
  );
}

/** A value that is left out stays as it is. */
export function planRelisting(world: World, goods: Goods, change: { stock?: number; price?: number }): ActionPlan {
  const listing = listingOf(world, goods);
  if (!listing) return NOT_LISTED;
  const { stock = listing.stock, price = listing.price } = change;
  return (
    amountRefusal('stock', stock) ??
    amountRefusal('price', price) ??
    (() => {
      if (stock === listing.stock && price === listing.price) return [];
      Object.assign(listing, { stock, price });
      return [{ type: 'relisted', listing }];
    })
  );
}

export function planUnlisting(world: World, goods: Goods): ActionPlan {
  const listing = listingOf(world, goods);
  if (!listing) return NOT_LISTED;
  return () => {
    const shelf = shelfOf(world, goods);
    shelf.splice(shelf.indexOf(listing), 1);
    return [{ type: 'unlisted', listing }];
  };
}
