import { InputError } from '../../../engine/errors.js';
import { plural } from '../../../engine/text.js';
import { findSave, labelOf, listSaves, STARTER_WORLD } from '../../../repository/saves/library.js';
import { discardRecovery, listRecoveries, loadRecovery, type Recovery } from '../../../repository/saves/recovery.js';
import { loadSave, type Save } from '../../../repository/saves/save.js';
import { centred, inset, splitColumns, splitRows } from '../../terminal/geometry.js';
import { styled, Theme } from '../../terminal/style.js';
import type { View } from '../../view.js';
import { askChoice } from '../../widgets/dialogs.js';
import { InputLine } from '../../widgets/input-line.js';
import { List } from '../../widgets/list.js';
import { drawPanel } from '../../widgets/panel.js';
import { fit, wrap } from '../../widgets/text.js';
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
  });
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
  const sources = sourcesOf(session);
  const list = new List(sources, {
    row: ({ label, note }, width) => [...fit(label, width - 16), ...fit(note, 16, 'right')],
  });
  let problem = '';
  const input = new InputLine('', {
    onChange: () => {
      problem = '';
    },
  });
  const load = (): void => {
    try {
      if (input.value.trim()) loadFolder(session, findSave(input.value.trim()));
      else list.selected?.open();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = error.message;
    }
  };
  const dialog: View = {
    isOverlay: true,
    field: () => input,
    draw(canvas, area): void {
      const hint = styled('Pick a save, or type a name or any path. Loading logs you out.', Theme.muted);
      const lines = wrap(problem ? styled(problem, Theme.bad) : hint, 66).slice(0, 6);
      const box = centred(area, 70, Math.min(sources.length, area.height - 14) + lines.length + 5);
      const inside = inset(drawPanel(canvas, box, { title: 'Load', note: list.position, focused: true }), 1);
      const [rows, , line, , below] = splitRows(inside, 'rest', 1, 1, 1, lines.length);
      const [label, field] = splitColumns(line, 10, 'rest');
      list.draw(canvas, rows, input.value === '');
      canvas.writeLines(label, [styled('  Folder', Theme.title)]);
      input.draw(canvas, field);
      canvas.writeLines(below, lines);
    },
    bindings: () => [
      ...(input.value === '' ? list.bindings() : []),
      { keys: ['enter'], hint: 'load', run: load },
      { keys: ['escape'], hint: 'cancel', run: () => session.app.pop(dialog) },
    ],
  };
  session.app.push(dialog);
}
