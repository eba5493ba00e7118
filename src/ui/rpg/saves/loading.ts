import { InputError } from '../../../engine/errors.js';
import { plural } from '../../../engine/text.js';
import { copyOfOriginal } from '../../../repository/saves/copies.js';
import { findSave, labelOf, listSaves, STARTER_WORLD } from '../../../repository/saves/library.js';
import type { Recovery } from '../../../repository/saves/recovery.js';
import { discardRecovery, listRecoveries, loadRecovery } from '../../../repository/saves/recovery.js';
import type { Save } from '../../../repository/saves/save.js';
import { loadSave } from '../../../repository/saves/save.js';
import { styled, Theme } from '../../terminal/style.js';
import { askChoice } from '../../widgets/dialogs.js';
import { showForm } from '../../widgets/form.js';
import { List } from '../../widgets/list.js';
import { fit } from '../../widgets/text.js';
import { shortened, timeAgo } from '../display/wording.js';
import type { Session } from '../shell/session.js';
import { guardUnsaved } from './saving.js';

interface SaveSource {
  readonly label: string;
  readonly note: string;
  open(): void;
}

export function announceWarnings(session: Session): void {
  const { warnings } = session.save;
  if (warnings.length === 0) return;
  const count = warnings.length > 99 ? 'many warnings' : plural(warnings.length, 'warning');
  session.message = styled(`This save has ${count}. Nothing is lost; press w to read.`, Theme.warning);
}

/** `read` runs first to refuse a bad folder early, and again if saving may have changed that folder. */
function switchWorld(session: Session, read: () => Save, recovery?: Recovery): void {
  const [save, wasUnsaved] = [read(), session.checkUnsaved()];
  guardUnsaved(session, 'load', () => {
    session.switchTo(wasUnsaved && !session.isUnsaved ? read() : save, recovery);
    session.navigation.toMenu();
    const place = session.save.origin ? `Loaded ${labelOf(session.save.origin.folder)}.` : 'A new world.';
    session.say(recovery ? 'Recovered. Log in to carry on, and save to keep it.' : place);
    announceWarnings(session);
    if (!recovery) offerCopy(session);
  });
}

/** A folder of the 2024 game is saved as a copy, and whoever opens it again is most likely looking for that. */
export function offerCopy(session: Session): void {
  const copy = session.save.origin && copyOfOriginal(session.save.origin.folder);
  if (!copy) return;
  askChoice(
    session.app,
    'Continue the copy?',
    [
      'This folder is from the 2024 game, so saving leaves it as it is. There is a copy, with the progress that was saved:',
      copy,
    ],
    [
      { label: 'Continue the copy', key: 'y', run: () => loadFolder(session, copy) },
      { label: 'Open the original', key: 'n' },
    ],
  );
}

export function loadFolder(session: Session, folder: string): void {
  switchWorld(session, () => loadSave(folder));
}

function recover(session: Session, recovery: Recovery): void {
  switchWorld(session, () => loadRecovery(recovery), recovery);
}

function describe({ origin, player }: Recovery): string {
  return `${origin ? labelOf(origin.folder) : 'a new game'}${player ? `, as ${shortened(player)}` : ''}`;
}

export function offerRecovery(session: Session, recovery: Recovery): void {
  askChoice(
    session.app,
    'Recover unsaved progress?',
    [`A game was cut off ${timeAgo(recovery.savedAt)} (${describe(recovery)}). It left a recovery copy.`],
    [
      { label: 'Recover it', key: 'y', run: () => recover(session, recovery) },
      { label: 'Not now', key: 'n' },
      { label: 'Delete the copy', run: () => discardRecovery(recovery) },
    ],
  );
}

function sourcesOf(session: Session): SaveSource[] {
  const saves = listSaves().map(({ name, folder, savedAt }) => ({
    label: name,
    note: timeAgo(savedAt),
    open: () => loadFolder(session, folder),
  }));
  const recoveries = listRecoveries().map((recovery) => ({
    label: `Recovery copy of ${describe(recovery)}`,
    note: timeAgo(recovery.savedAt),
    open: () => recover(session, recovery),
  }));
  return [...saves, ...recoveries, { label: 'New game', note: '', open: () => loadFolder(session, STARTER_WORLD) }];
}

/** Arrows pick from the list; typing gives a name or a path instead. */
export function openLoad(session: Session): void {
  const choices = new List(sourcesOf(session), {
    row: ({ label, note }, width) => [...fit(label, width - 16), ...fit(note, 16, 'right')],
  });
  showForm(session.app, {
    title: 'Load',
    choices,
    fields: [{ label: 'Folder', hint: () => 'Pick a save, or type a name or any path. Loading logs you out.' }],
    submit([typed], form): void {
      try {
        if (typed.trim()) loadFolder(session, findSave(typed.trim()));
        else choices.selected?.open();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        form.reject(error.message);
      }
    },
  });
}
