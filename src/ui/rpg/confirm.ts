import type { App } from '../app.js';
import type { Text } from '../terminal/style.js';
import { askChoice } from '../widgets/dialogs.js';

/** Asks before a deed, which is named by a verb. */
export function confirm(app: App, deed: string, paragraphs: readonly Text[], run: () => void): void {
  askChoice(app, `${deed}?`, paragraphs, [
    { label: deed, key: 'y', run },
    { label: 'Cancel', key: 'n' },
  ]);
}
