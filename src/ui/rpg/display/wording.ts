import { STAGE_REWARDS } from '../../../engine/rpg/arena.js';
import { BATTLE_REWARD } from '../../../engine/rpg/battle.js';
import type { RpgCommand } from '../../../engine/rpg/commands.js';
import { catchPercentAt } from '../../../engine/rpg/fight/fight.js';
import { BOOST_PERCENT } from '../../../engine/rpg/fight/fighter.js';
import { MAX_LEVEL } from '../../../engine/rpg/stats.js';
import { type Item, nameOf } from '../../../engine/rpg/world.js';
import { plural } from '../../../engine/text.js';
import { type Span, styled } from '../../terminal/style.js';

export const COMMAND_TEXTS: Record<RpgCommand, { label: string; summary: string }> = {
  register: { label: 'Register', summary: 'Join O.W.C.A. as a new agent, and pick your first monster.' },
  login: { label: 'Login', summary: 'Carry on as an agent or admin of this world.' },
  admin: { label: 'Admin: create one', summary: 'Create the admin, who runs the shop and adds species.' },
  mission: { label: 'Mission', summary: 'The story so far, and the next step against Dr. Spakbor.' },
  forest: { label: 'Forest', summary: "Catch the role that you need on a trail, or earn O.W.C.A.'s bounties." },
  ladder: { label: 'Ladder', summary: 'Ever harder teams. How long can your streak last?' },
  battle: {
    label: 'Battle',
    summary: `One plain fight with any wild monster. A win pays ${BATTLE_REWARD.least} to ${BATTLE_REWARD.most} OC.`,
  },
  arena: { label: 'Arena', summary: `Five stages, which pay ${STAGE_REWARDS.join(', ')} OC.` },
  inventory: { label: 'Inventory', summary: 'Your OC, monsters and items.' },
  laboratory: { label: 'Laboratory', summary: 'Pay OC to raise a monster by a level.' },
  shop: { label: 'Shop', summary: 'Monsters, potions and monster balls.' },
  guide: { label: 'Field guide', summary: 'Every species, and which of them you own.' },
  monster: { label: 'Monster species', summary: 'List the species, or add one.' },
  save: { label: 'Save', summary: 'Write this world to a folder.' },
  load: { label: 'Load', summary: 'Open a saved world.' },
  help: { label: 'Help', summary: 'The commands that you can use now.' },
  logout: { label: 'Logout', summary: 'Let someone else play. Your progress stays in this world.' },
  exit: { label: 'Exit', summary: 'Leave the game. It offers to save first.' },
};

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
