import { commandRefusal, commandsOf, type RpgCommand, userKindOf } from '../../engine/rpg/commands.js';
import { styled, Theme } from '../terminal/style.js';
import { Notice } from '../widgets/notice.js';
import { logOut, offerStarter, openCreateAdmin, openLogin, openRegister } from './accounts.js';
import { openShopAdmin } from './admin/shop.js';
import { openSpecies } from './admin/species.js';
import { COMMAND_TEXTS } from './display/wording.js';
import { openArena, openBattle } from './fight/battle-and-arena.js';
import { openMission } from './mission/chapters.js';
import { openForest } from './mission/forest.js';
import { openLadder } from './mission/ladder.js';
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
    COMMAND_TEXTS[name].summary,
  ]);
  const tip = game.fight
    ? 'During a fight only HELP and EXIT work.'
    : 'Pick one from the menu, or press : and type it.';
  app.push(
    new Notice(`Commands of the ${userKindOf(game)}`, [...lines, '', styled(tip, Theme.muted)], () => app.pop()),
  );
}

const OPENERS: Record<RpgCommand, (session: Session) => void> = {
  register: openRegister,
  login: openLogin,
  admin: openCreateAdmin,
  mission: (session) => offerStarter(session) || openMission(session),
  forest: (session) => offerStarter(session) || openForest(session),
  ladder: (session) => offerStarter(session) || openLadder(session),
  battle: (session) => offerStarter(session) || openBattle(session),
  arena: (session) => offerStarter(session) || openArena(session),
  inventory: openInventory,
  laboratory: openLaboratory,
  shop: (session) => (session.user.role === 'admin' ? openShopAdmin : openShop)(session),
  guide: openGuide,
  monster: openSpecies,
  save: openSave,
  load: openLoad,
  help: openHelp,
  logout: logOut,
  exit: (session) => guardUnsaved(session, 'exit', () => session.navigation.leave()),
};

/** These open over the screen that they were called from; the others replace it. */
const DIALOGS: readonly RpgCommand[] = ['save', 'load', 'help', 'exit'];

export function runCommand(session: Session, command: RpgCommand): void {
  const refusal = commandRefusal(session.game, command);
  if (refusal) {
    session.complain(refusal.reason);
    return;
  }
  if (!DIALOGS.includes(command)) session.navigation.toMenu();
  OPENERS[command](session);
}
