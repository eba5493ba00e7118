import { catchPercentAt } from '../../../engine/rpg/fight/fight.js';
import { BOOST_PERCENT } from '../../../engine/rpg/fight/fighter.js';
import { MAX_LEVEL } from '../../../engine/rpg/stats.js';
import type { Item } from '../../../engine/rpg/world.js';
import { nameOf } from '../../../engine/rpg/world.js';
import { plural } from '../../../engine/text.js';
import type { Span } from '../../terminal/style.js';
import { styled } from '../../terminal/style.js';

const CATCH_ODDS = Array.from({ length: MAX_LEVEL }, (_, below) => catchPercentAt(below + 1)).join(', ');

export const ITEM_EFFECTS: Record<Item, string> = {
  strength: `ATK +${BOOST_PERCENT}% for the fight. Takes no turn.`,
  resilience: `DEF +${BOOST_PERCENT}% for the fight. Takes no turn.`,
  healing: 'Restores a quarter of full HP. Takes the turn.',
  monster_ball: `Catches a wild monster: ${CATCH_ODDS}% at levels 1 to ${MAX_LEVEL}.`,
};

export function coins(oc: number): Span {
  return styled(`${oc} OC`, { fg: 178, bold: true });
}

export function unpaidText(isTrail: boolean): string {
  return isTrail ? 'Knockouts pay again after your next win in the story.' : 'A story fight pays only once.';
}

export function itemCount(item: Item, quantity: number): string {
  return plural(quantity, nameOf(item).toLowerCase());
}

/** A number for a narrow column: in full when it fits, else rounded, as in 12M. */
export function compact(value: number, width: number): string {
  const full = String(value);
  if (full.length <= width) return full;
  const thousands = Math.floor((full.length - 1) / 3);
  return `${full.slice(0, -3 * thousands)}${' kMBTQ'[thousands]}`;
}

/** A name inside a sentence or a title. A save may hold one of any length. */
export function shortened(name: string, length: number = 24): string {
  return name.length > length ? `${name.slice(0, length - 1)}…` : name;
}

export function timeAgo(moment: Date): string {
  const minutes = Math.floor((Date.now() - moment.getTime()) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${plural(minutes, 'minute')} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 24 ? plural(hours, 'hour') : plural(Math.floor(hours / 24), 'day')} ago`;
}
