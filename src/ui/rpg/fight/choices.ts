import type { Move } from '../../../engine/rpg/actions.js';
import { catchPercent } from '../../../engine/rpg/battle.js';
import type { Joined } from '../../../engine/rpg/fight.js';
import { BOOST_PERCENT, damageRange, healingOf } from '../../../engine/rpg/fighter.js';
import { nameOf, POTIONS, type Potion, type User } from '../../../engine/rpg/world.js';
import { compact, shortened } from '../wording.js';

export interface Choice {
  readonly label: string;
  readonly detail: string;
  readonly key: string;
  /** For the few keys that the footer has room for. */
  readonly hint?: string;
  /** None for the choice that leads to the list of the team. */
  readonly move?: Move;
}

const FLEE: Choice = { label: 'Flee', detail: '', key: 'f', hint: 'flee', move: { type: 'flee' } };

export function switchesOf({ mission }: Joined): Choice[] {
  const members = (mission?.teams.player ?? []).map(
    ({ species, hp, stats }, slot): Choice => ({
      label: shortened(species.name),
      detail: `HP ${compact(hp, 6)}/${compact(stats.hp, 6)}`,
      key: String(slot + 1),
      move: { type: 'switch', slot },
    }),
  );
  return [...members, FLEE];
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
  const hasTeam = (fight.mission?.teams.player.length ?? 0) > 1;
  const change = hasTeam ? [{ label: 'Switch', detail: 'takes the turn', key: 't' }] : [];
  const [least, most] = damageRange(player, enemy).map((damage) => compact(damage, 5));
  return [
    { label: 'Attack', detail: `${least}-${most} damage`, key: 'a', hint: 'attack', move: { type: 'attack' } },
    ...potions,
    ...ball,
    ...change,
    kind === 'arena' ? { ...FLEE, detail: `keep ${fight.tally.reward} OC` } : FLEE,
  ];
}
