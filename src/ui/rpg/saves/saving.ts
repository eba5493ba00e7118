import path from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { JobError } from '../../../engine/errors.js';
import { causeOf } from '../../../repository/files.js';
import { rememberCopy } from '../../../repository/saves/copies.js';
import { folderOf, freeSaveName, labelOf } from '../../../repository/saves/library.js';
import { conflictOf, isFromOriginalGame, isOrigin, prepareSave, writeSave } from '../../../repository/saves/save.js';
import { askChoice } from '../../widgets/dialogs.js';
import { type Form, showForm } from '../../widgets/form.js';
import type { ReportProgress } from '../../widgets/progress.js';
import { withProgress } from '../../widgets/progress.js';
import type { Session } from '../shell/session.js';

/** Keys typed during a shorter wait are kept for the screen that follows; after it, Esc can cancel. */
const SHORT_WAIT_MS = 1500;

const CONVERSION =
  'This save is from the 2024 game. Saving over it hashes its passwords and rewrites its files, and that game can then no longer log in.';

const CONFLICTS = {
  changed: 'has changed on disk since this game last read or wrote it. Saving would undo those changes.',
  'other-world': 'holds another world. Saving would replace it.',
};

/** Shows a bar while the passwords are hashed, then runs `then`, unless the user cancels. */
function whileHashing({ app, save }: Session, then: (lightlyHashed: number) => void): void {
  const job = (report: ReportProgress, signal: AbortSignal): Promise<number> => {
    const hashing = prepareSave(save, {
      onProgress: (done, total) => report(done, total, 'passwords protected'),
      signal,
    });
    // The progress bar hears of the result first, so that the kept keys meet the screen after it.
    const settled = hashing.then(
      () => setImmediate(),
      () => {},
    );
    app.waitFor(Promise.race([settled, setTimeout(SHORT_WAIT_MS, undefined, { ref: false })]));
    return hashing;
  };
  withProgress(app, 'Saving', job, then);
}

function saveTo(session: Session, folder: string, form: Form, then?: () => void): void {
  const write = (lightlyHashed: number): void => {
    const before = session.save.origin?.folder;
    try {
      writeSave(session.save, folder);
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
      form.reject(`${error.message} Your progress is still here: try again, or name another folder.`);
      return;
    }
    if (before && isFromOriginalGame(before)) rememberCopy(before, folder);
    form.dismiss();
    session.markSaved();
    session.say(
      `Saved in ${folder}${lightlyHashed > 0 ? `. To save time, ${lightlyHashed} passwords got a lighter hash, which is renewed at their next login.` : ''}`,
    );
    then?.();
  };
  // Looked for after the slow part, so that nothing can change unseen in between.
  whileHashing(session, (lightlyHashed) => {
    const conflict = conflictOf(session.save, folder);
    if (!conflict) write(lightlyHashed);
    else {
      const choices = [
        { label: 'Choose another folder', key: 'n' },
        { label: 'Overwrite', key: 'y', run: () => write(lightlyHashed) },
      ];
      askChoice(session.app, 'Overwrite?', [`${folder} ${CONFLICTS[conflict]}`], choices);
    }
  });
}

/** Converting a folder of the 2024 game is always asked about, however it was named. */
function submitFolder(session: Session, folder: string, form: Form, then?: () => void): void {
  const save = (): void => saveTo(session, folder, form, then);
  if (!isOrigin(session.save, folder) || !isFromOriginalGame(folder)) return save();
  const choices = [
    { label: 'Choose another folder', key: 'n' },
    { label: 'Convert it', key: 'y', run: save },
  ];
  askChoice(session.app, 'Convert in place?', [folder, CONVERSION], choices);
}

export function openSave(session: Session, then?: () => void): void {
  const { origin } = session.save;
  const original = origin && isFromOriginalGame(origin.folder) ? origin.folder : undefined;
  const copyName = (): string => freeSaveName(original ? path.basename(original) : 'danville');
  const initial = origin && !original ? labelOf(origin.folder) : copyName();
  const convert = (form: Form): void => submitFolder(session, original as string, form, then);
  showForm(session.app, {
    title: 'Save',
    intro: original
      ? `${CONVERSION} Enter saves a copy instead, and Tab converts it in place.`
      : 'Enter saves here. Or type another name, or a path.',
    keys: original ? (form) => [{ keys: ['tab'], hint: 'convert in place', run: () => convert(form) }] : undefined,
    fields: [
      {
        label: 'Folder',
        initial,
        hint: (typed) => typed.trim() && folderOf(typed.trim()),
        check: (typed) => (typed.trim() === '' ? 'A save needs a name or a path.' : undefined),
      },
    ],
    submit: ([typed], form) => submitFolder(session, folderOf(typed.trim()), form, then),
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
export function guardUnsaved(session: Session, verb: 'exit' | 'load', then: () => void): void {
  if (!session.checkUnsaved()) {
    then();
    return;
  }
  const question = askChoice(
    session.app,
    'Save first?',
    [
      session.isReplacedOnDisk
        ? 'Another game or program has changed the folder of this save. The world that you are playing is saved nowhere else.'
        : 'You have unsaved progress.',
      ...(session.game.fight?.mission?.target.kind === 'expedition'
        ? ['Leaving in a fight loses the run, whether you save or not.']
        : []),
    ],
    [
      { label: `Save and ${verb}`, key: 'y', run: () => openSave(session, then) },
      { label: `${verb === 'exit' ? 'Exit' : 'Load'} without saving`, key: 'n', run: then },
      { label: 'Keep playing' },
    ],
  );
  if (verb === 'exit') question.interceptQuit = () => quitWithRecovery(session);
}
