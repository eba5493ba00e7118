import type { Move } from '../../../engine/rpg/actions.js';
import { catchPercent } from '../../../engine/rpg/battle.js';
import type { Joined } from '../../../engine/rpg/fight.js';
import { BOOST_PERCENT, damageRange, healingOf } from '../../../engine/rpg/fighter.js';
import { nameOf, POTIONS, type Potion, type User } from '../../../engine/rpg/world.js';
import { compact } from '../wording.js';

export interface Choice {
  readonly label: string;
  readonly detail: string;
  readonly key: string;
  readonly move: Move;
}

export function choicesOf(fight: Joined, { items }: User): Choice[] {
  const { player, enemy, kind } = fight;
  const effects: Record<Potion, string> = {
    strength: `ATK +${BOOST_PERCENT}%`,
    resilience: `DEF +${BOOST_PERCENT}%`,
    healing: `HP +${compact(healingOf(player), 6)}`,
  };
  const potions = POTIONS.map(
    (potion): Choice => ({
      label: nameOf(potion),
      detail: `${effects[potion]}, ${compact(items[potion], 4)} left`,
      key: potion[0],
      move: { type: 'potion', potion },
    }),
  );
  const odds = `${catchPercent(enemy.level)}%, ${compact(items.monster_ball, 4)} left`;
  const ball: Choice[] =
    kind === 'battle' ? [{ label: 'Monster ball', detail: odds, key: 'b', move: { type: 'throw' } }] : [];
  const [least, most] = damageRange(player, enemy).map((damage) => compact(damage, 5));
  return [
    { label: 'Attack', detail: `${least}-${most} damage`, key: 'a', move: { type: 'attack' } },
    ...potions,
    ...ball,
    {
      label: 'Flee',
      detail: kind === 'arena' ? `keep ${fight.tally.reward} OC` : '',
      key: 'f',
      move: { type: 'flee' },
    },
  ];
}
