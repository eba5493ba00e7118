import { upgradePrice } from '../../engine/rpg/laboratory.js';
import { statsOf } from '../../engine/rpg/stats.js';
import type { Monster } from '../../engine/rpg/world.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import { openBrowser } from './browser.js';
import { type Card, fact, MONSTER_COLUMNS, monsterCard, numberColumn, STAT_NAMES } from './cards.js';
import { confirm } from './confirm.js';
import type { Session } from './session.js';
import { coins, shortened } from './wording.js';

function change(label: string, before: number | string, after: number | string): Text {
  return fact(label, [`${before} → `, styled(String(after), before === after ? Theme.muted : Theme.good)]);
}

function gainsOf(monster: Monster, price: number): Text[] {
  const raised = { ...monster, level: monster.level + 1 };
  const [before, after] = [statsOf(monster), statsOf(raised)];
  return [
    change('Level', monster.level, raised.level),
    ...STAT_NAMES.map((stat) => change(stat.toUpperCase(), before[stat], after[stat])),
    fact('Price', coins(price)),
  ];
}

export function openLaboratory(session: Session): void {
  const card = (monster: Monster): Card => {
    const price = upgradePrice(monster);
    return price === undefined ? monsterCard(monster) : { ...monsterCard(monster), lines: gainsOf(monster, price) };
  };
  const upgrade = (monster: Monster): void => {
    if (!session.perform({ type: 'upgrade', monster })) return;
    session.say(`${shortened(monster.species.name)} is now level ${monster.level}!`);
  };
  const ask = (monster: Monster): void =>
    confirm(session.app, 'Upgrade', [shortened(monster.species.name), ...card(monster).lines], () => upgrade(monster));
  openBrowser(session, {
    title: 'Laboratory',
    heading: 'Raise a monster by one level',
    rows: () => session.user.monsters,
    columns: [...MONSTER_COLUMNS, numberColumn('Price', 5, upgradePrice)],
    card,
    whyNot: (monster) => session.whyNot({ type: 'upgrade', monster }),
    choose: { hint: 'upgrade', run: ask },
  });
}
