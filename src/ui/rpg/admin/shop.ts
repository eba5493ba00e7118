import { amountRefusal, unlistedGoods } from '../../../engine/rpg/shop.js';
import type { Goods, Listing } from '../../../engine/rpg/world.js';
import { nameOf } from '../../../engine/rpg/world.js';
import type { Binding } from '../../view.js';
import type { FormField } from '../../widgets/form.js';
import { showForm } from '../../widgets/form.js';
import type { List } from '../../widgets/list.js';
import { goodsCard, goodsColumns, missionStatsIn } from '../display/cards.js';
import { shortened } from '../display/wording.js';
import { openBrowser } from '../shell/browser.js';
import { confirm, numberIn } from '../shell/questions.js';
import type { Session } from '../shell/session.js';
import { shelves } from '../town/shop.js';

/** With a `listing`, a blank keeps its value. */
function amountFields(listing?: Listing): FormField[] {
  return (['stock', 'price'] as const).map((what) => ({
    label: what === 'stock' ? 'Stock' : 'Price',
    hint: () => (listing ? `Now ${listing[what]}. Leave it blank to keep that.` : 'A whole number, 0 or more.'),
    check: (typed) => (listing && typed.trim() === '' ? undefined : amountRefusal(what, numberIn(typed))?.reason),
  }));
}

function edit(session: Session, listing: Listing): void {
  const name = shortened(nameOf(listing.goods));
  showForm(session.app, {
    title: `Change: ${name}`,
    fields: amountFields(listing),
    submit(values, form): void {
      const [stock, price] = values.map((typed) => (typed.trim() === '' ? undefined : numberIn(typed)));
      form.dismiss();
      if (!session.perform({ type: 'relist', goods: listing.goods, stock, price })) return;
      session.say(`${name}: ${listing.stock} in stock at ${listing.price} OC.`);
    },
  });
}

function add(session: Session, list: List<Listing>): void {
  const askAmounts = (goods: Goods): void =>
    showForm(session.app, {
      title: `Add: ${shortened(nameOf(goods))}`,
      fields: amountFields(),
      submit([stock, price]): void {
        session.app.pop(picker);
        if (!session.perform({ type: 'list', goods, stock: numberIn(stock), price: numberIn(price) })) return;
        list.setItems(shelves(session).rows());
        list.select((listing) => listing.goods === goods);
        session.say(`${shortened(nameOf(goods))} is now for sale.`);
      },
    });
  const picker = openBrowser(session, {
    title: 'Shop management',
    heading: 'Not listed yet',
    rows: () => unlistedGoods(session.game.world),
    columns: goodsColumns(missionStatsIn(session.game.world), (goods: Goods) => goods),
    whenEmpty: 'Every species and item is listed.',
    card: (goods) => goodsCard(session.game.world, goods),
    choose: { hint: 'add', run: askAmounts },
  });
}

function remove(session: Session, { goods }: Listing): void {
  const name = shortened(nameOf(goods));
  confirm(session.app, 'Remove', [`${name} will no longer be for sale. Agents keep what they own.`], () => {
    if (session.perform({ type: 'unlist', goods })) session.say(`${name} was removed from the shop.`);
  });
}

export function openShopAdmin(session: Session): void {
  const bindings = (list: List<Listing>): Binding[] => {
    const { selected } = list;
    return [
      { keys: ['a'], hint: 'add', run: () => add(session, list) },
      ...(selected ? [{ keys: ['d', 'delete'], hint: 'remove', run: () => remove(session, selected) }] : []),
    ];
  };
  openBrowser(session, {
    ...shelves(session),
    title: 'Shop management',
    heading: 'For sale',
    choose: { hint: 'change', run: (listing) => edit(session, listing) },
    bindings,
  });
}
