import { upgradePrice } from '../../../engine/rpg/laboratory.js';
import type { Errand, MissionAdvice } from '../../../engine/rpg/mission/advice.js';
import { roleOf } from '../../../engine/rpg/mission/census.js';
import { rewardOf } from '../../../engine/rpg/mission/encounters.js';
import type { Step } from '../../../engine/rpg/mission/steps.js';
import { costOf, listingOf } from '../../../engine/rpg/shop.js';
import type { Listing } from '../../../engine/rpg/world.js';
import { isItem, type World } from '../../../engine/rpg/world.js';
import { spansOf, styled, type Text, Theme } from '../../terminal/style.js';
import { percentText } from '../display/odds.js';
import { roleName } from '../display/tactics.js';
import { coins, itemCount, shortened } from '../display/wording.js';
import type { Session } from '../shell/session.js';

function stepText(world: World, step: Step): Text {
  if (step.type === 'potions') return `buy ${itemCount(step.potion, step.quantity)}`;
  const { source, monster, level } = step;
  const name = shortened(monster.species.name, 16);
  if (source.from === 'team') return `train ${name} to level ${level}`;
  const training = level > monster.level ? `, and train it to level ${level}` : '';
  if (source.from === 'shop') return `buy ${name}${training}`;
  if (source.tries > 1) return `catch ${name} on the ${source.trail} trail${training}`;
  return ['catch a ', roleName(roleOf(world, monster.species)), ` on the ${source.trail} trail${training}`];
}

/** What following the advice does first. */
export function errandText({ game, user }: Session, errand: Errand): string {
  if (errand.type === 'arena') return 'earn OC in the arena';
  if (errand.type === 'upgrade') return `raise ${shortened(errand.monster.species.name, 16)} a level`;
  if (errand.type === 'buy') {
    const { goods, quantity } = errand;
    return `buy ${isItem(goods) ? itemCount(goods, quantity) : shortened(goods.name, 16)}`;
  }
  const place = `the ${errand.target.trail} ${errand.target.kind}`;
  return errand.type === 'catch'
    ? `go to ${place}`
    : `earn ${rewardOf(game.world, user, errand.target).pays} OC at ${place}`;
}

/** The OC that a purchase or an upgrade takes now. */
export function priceOf(world: World, errand: Extract<Errand, { type: 'buy' | 'upgrade' }>): number {
  if (errand.type === 'upgrade') return upgradePrice(errand.monster) ?? 0;
  return costOf(listingOf(world, errand.goods) as Listing, errand.quantity);
}

export function adviceLines(session: Session, { step, odds, errand }: MissionAdvice): Text[] {
  const price = step.cost > 0 ? [' for ', coins(step.cost)] : [];
  return [
    [
      'Best step: ',
      ...spansOf(stepText(session.game.world, step)),
      ...price,
      '. That makes it ',
      percentText(odds),
      '.',
    ],
    followLine(errandText(session, errand)),
  ];
}

export function followLine(what: string): Text {
  return ['Press ', styled('a', Theme.title), ` to ${what}.`];
}
