import { JobError } from '../../engine/errors.js';
import { causeOf } from '../../repository/files.js';
import { folderOf, freeSaveName, labelOf } from '../../repository/saves/library.js';
import { conflictOf, prepareSave, writeSave } from '../../repository/saves/save.js';
import { centred, inset } from '../terminal/geometry.js';
import type { View } from '../view.js';
import { askChoice } from '../widgets/dialogs.js';
import { drawPanel } from '../widgets/panel.js';
import { bar } from '../widgets/text.js';
import { type Form, showForm } from './form.js';
import type { Session } from './session.js';

/** Keys typed during a shorter wait are kept for the screen that follows; after it, Esc can cancel. */
const SHORT_WAIT_MS = 1500;

const CONFLICTS = {
  changed: 'has changed on disk since this game last read or wrote it. Saving would undo those changes.',
  'other-world': 'holds another world. Saving would replace it.',
};

/** Shows a bar while the passwords are hashed, then runs `then`, unless the user cancels. */
function whileHashing(session: Session, then: () => void): void {
  const { app } = session;
  const stop = new AbortController();
  let [done, total] = [0, 0];
  const progress: View = {
    isOverlay: true,
    draw(canvas, area): void {
      const inside = inset(drawPanel(canvas, centred(area, 50, 4), { title: 'Saving', focused: true }), 1);
      const count = total > 0 ? `: ${done} of ${total}` : '';
      canvas.writeLines(inside, [`Protecting passwords${count}`, bar(done / (total || 1), inside.width)]);
    },
    bindings: () => [{ keys: ['escape'], hint: 'cancel', run: () => app.pop(progress) }],
    interceptQuit(): boolean {
      app.pop(progress);
      return false;
    },
    close: () => stop.abort(),
  };
  const onProgress = (...counts: [number, number]): void => {
    [done, total] = counts;
    app.redraw();
  };
  app.push(progress);
  const hashing = prepareSave(session.save, { onProgress, signal: stop.signal })
    .then(() => {
      if (stop.signal.aborted) return;
      app.pop(progress);
      then();
    })
    .catch((error) => app.report(error));
  app.waitFor(Promise.race([hashing, new Promise((resolve) => setTimeout(resolve, SHORT_WAIT_MS).unref())]));
}

function saveTo(session: Session, folder: string, form: Form, then?: () => void): void {
  const write = (): void => {
    try {
      writeSave(session.save, folder);
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
      form.reject(`${error.message} Your progress is still here: try again, or name another folder.`);
      return;
    }
    form.dismiss();
    session.markSaved();
    session.say(`Saved in ${folder}`);
    then?.();
  };
  // Looked for after the slow part, so that nothing can change unseen in between.
  whileHashing(session, () => {
    const conflict = conflictOf(session.save, folder);
    if (!conflict) write();
    else {
      const choices = [
        { label: 'Choose another folder', key: 'n' },
        { label: 'Overwrite', key: 'y', run: write },
      ];
      askChoice(session.app, 'Overwrite?', [`${folder} ${CONFLICTS[conflict]}`], choices);
    }
  });
}

export function openSave(session: Session, then?: () => void): void {
  const { origin } = session.save;
  const initial = origin ? labelOf(origin.folder) : freeSaveName('danville');
  showForm(session.app, {
    title: 'Save',
    intro: 'Enter saves here. Or type another name, or a path.',
    fields: [
      {
        label: 'Folder',
        initial,
        hint: (typed) => typed.trim() && folderOf(typed.trim()),
        check: (typed) => (typed.trim() === '' ? 'A save needs a name or a path.' : undefined),
      },
    ],
    submit: ([typed], form) => saveTo(session, folderOf(typed.trim()), form, then),
  });
}

/** Someone who presses Ctrl-C twice wants out, but has not said to throw anything away. */
function quitWithRecovery(session: Session): true {
  try {
    session.rescue();
    session.app.quit();
  } catch (error) {
    session.complain(`No recovery copy could be written: ${causeOf(error)}.`);
  }
  return true;
}

/** Runs `then` once unsaved progress has been saved or given up. */
export function guardUnsaved(session: Session, deed: 'exit' | 'load', then: () => void): void {
  if (!session.isUnsaved) {
    then();
    return;
  }
  const question = askChoice(
    session.app,
    'Save first?',
    ['You have unsaved progress.'],
    [
      { label: `Save and ${deed}`, key: 'y', run: () => openSave(session, then) },
      { label: `${deed === 'exit' ? 'Exit' : 'Load'} without saving`, key: 'n', run: then },
      { label: 'Keep playing' },
    ],
  );
  if (deed === 'exit') question.interceptQuit = () => quitWithRecovery(session);
}
