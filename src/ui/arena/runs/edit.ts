import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { readStart } from '../../../repository/files.js';
import type { App } from '../../app.js';
import { openInEditor } from '../../outside.js';
import { askChoice } from '../../widgets/dialogs.js';
import { filesIn, isCode } from './watcher.js';

/** Opens a source file of the bots at `places` in `$EDITOR`, and asks which when there are several. */
export function editBots(app: App, places: readonly string[]): void {
  const choices = filesIn(places)
    .filter((file) => isCode(file) && !readStart(file, 100).includes(0))
    .map((file) => ({ label: path.relative('.', file), run: () => openInEditor(app, file) }));
  if (choices.length === 0) throw new InputError('There is no source file to edit.');
  if (choices.length === 1) choices[0].run();
  else askChoice(app, 'Edit', [], choices);
}
