import { fundsRefusal } from './purse.js';
import { type ActionPlan, refuse } from './state.js';
import { MAX_LEVEL } from './stats.js';
import type { Monster, User } from './world.js';

const UPGRADE_PRICES = [300, 500, 800, 1000];

/** The price of the next level; none at the top. */
export function upgradePrice(monster: Monster): number | undefined {
  return UPGRADE_PRICES[monster.level - 1];
}

export function planUpgrade(user: User, monster: Monster): ActionPlan {
  const price = upgradePrice(monster);
  if (price === undefined) return refuse('limit', `Level ${MAX_LEVEL} is the highest.`);
  return (
    fundsRefusal(user, price) ??
    (() => {
      user.oc -= price;
      monster.level++;
      return [{ type: 'levelled', monster }];
    })
  );
}
