import { STAGE_REWARDS } from '../../engine/rpg/arena.js';
import { BATTLE_REWARD } from '../../engine/rpg/battle.js';
import type { RpgCommand } from '../../engine/rpg/commands.js';
import { commandRefusal, commandsOf, userKindOf } from '../../engine/rpg/commands.js';
import { styled, Theme } from '../terminal/style.js';
import { Notice } from '../widgets/notice.js';
import { logOut, offerStarter, openCreateAdmin, openLogin, openRegister } from './accounts.js';
import { openShopAdmin } from './admin/shop.js';
import { openSpecies } from './admin/species.js';
import { openExpedition } from './expedition/camp.js';
import { openArena, openBattle } from './fight/battle-and-arena.js';
import { openMission } from './mission/chapters.js';
import { openForest } from './mission/forest.js';
import { openLoad } from './saves/loading.js';
import { guardUnsaved, openSave } from './saves/saving.js';
import type { Session } from './shell/session.js';
import { openGuide } from './town/guide.js';
import { openInventory } from './town/inventory.js';
import { openLaboratory } from './town/laboratory.js';
import { openShop } from './town/shop.js';

function openHelp({ app, game }: Session): void {
  const lines = commandsOf(game).map((name) => [
    styled(name.toUpperCase().padEnd(12), Theme.title),
    SCREENS[name].summary,
  ]);
  const tip = game.fight
    ? 'During a fight only HELP and EXIT work.'
    : 'Pick one from the menu, or press : and type it.';
  app.push(
    new Notice(`Commands of the ${userKindOf(game)}`, [...lines, '', styled(tip, Theme.muted)], () => app.pop()),
  );
}

interface Screen {
  readonly label: string;
  readonly summary: string;
  open(session: Session): void;
  /** An agent with no monster is offered a starter instead. */
  readonly needsMonster?: boolean;
  /** It opens over the screen that it was called from, and does not replace it. */
  readonly isDialog?: boolean;
}

// biome-ignore format: a table
export const SCREENS: Readonly<Record<RpgCommand, Screen>> = {
  register: { label: 'Register', open: openRegister, summary: 'Join O.W.C.A. as a new agent, and pick your first monster.' },
  login: { label: 'Login', open: openLogin, summary: 'Carry on as an agent or admin of this world.' },
  admin: { label: 'Admin: create one', open: openCreateAdmin, summary: 'Create the admin, who runs the shop and adds species.' },
  mission: { label: 'Mission', open: openMission, needsMonster: true, summary: 'The story so far, and the next step against Dr. Spakbor.' },
  forest: { label: 'Forest', open: openForest, needsMonster: true, summary: "Catch the role that you need on a trail, or earn O.W.C.A.'s bounties." },
  expedition: { label: 'Expedition', open: openExpedition, summary: 'Draft a new team, and see how far it gets. No two seeds are alike.' },
  battle: { label: 'Battle', open: openBattle, needsMonster: true, summary: `One plain fight with any wild monster. A win pays ${BATTLE_REWARD.least} to ${BATTLE_REWARD.most} OC.` },
  arena: { label: 'Arena', open: openArena, needsMonster: true, summary: `Five stages, which pay ${STAGE_REWARDS.join(', ')} OC.` },
  inventory: { label: 'Inventory', open: openInventory, summary: 'Your OC, monsters and items.' },
  laboratory: { label: 'Laboratory', open: openLaboratory, summary: 'Pay OC to raise a monster by a level.' },
  shop: { label: 'Shop', open: (session) => (session.user.role === 'admin' ? openShopAdmin : openShop)(session), summary: 'Monsters, potions and monster balls.' },
  guide: { label: 'Field guide', open: openGuide, summary: 'Every species, and which of them you own.' },
  monster: { label: 'Monster species', open: openSpecies, summary: 'List the species, or add one.' },
  save: { label: 'Save', open: openSave, isDialog: true, summary: 'Write this world to a folder.' },
  load: { label: 'Load', open: openLoad, isDialog: true, summary: 'Open a saved world.' },
  help: { label: 'Help', open: openHelp, isDialog: true, summary: 'The commands that you can use now.' },
  logout: { label: 'Logout', open: logOut, summary: 'Let someone else play. Your progress stays in this world.' },
  exit: { label: 'Exit', open: (session) => guardUnsaved(session, 'exit', session.navigation.leave), isDialog: true, summary: 'Leave the game. It offers to save first.' },
};

export function runCommand(session: Session, command: RpgCommand): void {
  const refusal = commandRefusal(session.game, command);
  if (refusal) {
    session.complain(refusal.reason);
    return;
  }
  const { open, needsMonster, isDialog } = SCREENS[command];
  if (!isDialog) session.navigation.toMenu();
  if (!needsMonster || !offerStarter(session)) open(session);
}
