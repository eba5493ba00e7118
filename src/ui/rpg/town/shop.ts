import { costOf } from '../../../engine/rpg/shop.js';
import type { Listing } from '../../../engine/rpg/world.js';
import { isItem, nameOf } from '../../../engine/rpg/world.js';
import { showForm } from '../../widgets/form.js';
import { fact, goodsCard, goodsColumns, missionStatsIn, numberColumn } from '../display/cards.js';
import { coins, shortened } from '../display/wording.js';
import type { BrowserSpec } from '../shell/browser.js';
import { openBrowser } from '../shell/browser.js';
import { confirm, numberIn } from '../shell/questions.js';
import type { Session } from '../shell/session.js';

/** The shop as both the agent and the admin see it. */
export function shelves({ game }: Session): Pick<BrowserSpec<Listing>, 'rows' | 'columns' | 'card' | 'whenEmpty'> {
  return {
    rows: () => [...game.world.itemShop, ...game.world.monsterShop],
    columns: [
      ...goodsColumns(missionStatsIn(game.world), ({ goods }: Listing) => goods),
      numberColumn('Stock', 5, ({ stock }) => stock),
      numberColumn('Price', 5, ({ price }) => price),
    ],
    card: ({ goods, stock, price }) =>
      goodsCard(game.world, goods, '', fact('Price', coins(price)), fact('Stock', stock)),
    whenEmpty: 'The shelves are empty.',
  };
}

function buy(session: Session, listing: Listing, quantity: number): void {
  if (!session.perform({ type: 'buy', goods: listing.goods, quantity })) return;
  session.say(`Bought ${quantity} × ${shortened(nameOf(listing.goods))} for ${costOf(listing, quantity)} OC.`);
}

function askToBuy(session: Session, listing: Listing): void {
  const { goods } = listing;
  const name = shortened(nameOf(goods));
  const bill = (quantity: number): string => {
    const cost = costOf(listing, quantity);
    return `That is ${cost} OC, which leaves you ${session.user.oc - cost}.`;
  };
  if (!isItem(goods)) {
    confirm(session.app, 'Buy', [`${name}, at level 1. ${bill(1)}`], () => buy(session, listing, 1));
    return;
  }
  const check = (typed: string): string | undefined =>
    session.whyNot({ type: 'buy', goods, quantity: numberIn(typed) });
  showForm(session.app, {
    title: `Buy: ${name}`,
    intro: [coins(listing.price), ` each. The shop has ${listing.stock}, and you have ${session.user.items[goods]}.`],
    fields: [{ label: 'How many', initial: '1', check, hint: (typed) => check(typed) ?? bill(numberIn(typed)) }],
    submit([typed], form): void {
      form.dismiss();
      buy(session, listing, numberIn(typed));
    },
  });
}

export function openShop(session: Session): void {
  openBrowser(session, {
    ...shelves(session),
    title: 'Shop',
    heading: 'For sale',
    whyNot: ({ goods }) => session.whyNot({ type: 'buy', goods, quantity: 1 }),
    choose: { hint: 'buy', run: (listing) => askToBuy(session, listing) },
  });
}
