import { Random } from '../../engine/random.js';
import { freshSeed } from '../../referee/seed.js';
import { findSave, STARTER_WORLD } from '../../repository/saves/library.js';
import { listRecoveries } from '../../repository/saves/recovery.js';
import { isOrigin, loadSave, type Save } from '../../repository/saves/save.js';
import type { App } from '../app.js';
import type { View } from '../view.js';
import { runCommand } from './commands.js';
import { MainMenu } from './menu.js';
import { announceWarnings, offerCopy, offerRecovery } from './saves/loading.js';
import { guardUnsaved } from './saves/saving.js';
import { framed } from './shell/frame.js';
import { type Navigation, Session } from './shell/session.js';

/** How often the header's "saved" is checked against the folder. */
const FOLDER_CHECK_MS = 1000;

/** The save that a path or a name stands for; with neither, a new game. */
export function saveAt(folder: string | undefined): Save {
  return loadSave(folder === undefined ? STARTER_WORLD : findSave(folder));
}

/** `openRpg` for a save that has been read already. */
export function playSave(app: App, save: Save, seed: number = freshSeed()): void {
  let watching: NodeJS.Timeout | undefined;
  const openMenu = (): void => {
    app.push(menu);
    watching = setInterval(() => session.checkUnsaved(), FOLDER_CHECK_MS).unref();
  };
  const navigation: Navigation = {
    run: (command) => runCommand(session, command),
    toMenu(): void {
      app.pop(menu);
      openMenu();
    },
    leave: () => app.pop(menu),
  };
  const session = new Session(app, navigation, save, new Random(seed));
  const menu: View = {
    ...framed(session, new MainMenu(session, !save.origin)),
    rescue: () => session.rescue(),
    close: () => clearInterval(watching),
    interceptQuit(): boolean {
      const isUnsaved = session.checkUnsaved();
      if (isUnsaved) guardUnsaved(session, 'exit', () => app.quit());
      return isUnsaved;
    },
  };
  openMenu();
  announceWarnings(session);
  offerCopy(session);
  const recovery = listRecoveries().find((copy) => !save.origin || isOrigin(copy, save.origin.folder));
  if (recovery) offerRecovery(session, recovery);
}

/** Opens the guest's menu: of the save in `folder`, or of a new game from which saves can be continued. */
export function openRpg(app: App, { folder, seed }: { folder?: string; seed?: number }): void {
  playSave(app, saveAt(folder), seed);
}
