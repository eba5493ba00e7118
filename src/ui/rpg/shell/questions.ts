import { parseWhole } from '../../../repository/csv/cells.js';
import type { App } from '../../app.js';
import type { Text } from '../../terminal/style.js';
import { askChoice } from '../../widgets/dialogs.js';

/** Asks before an action, which is named by a verb. */
export function confirm(app: App, verb: string, paragraphs: readonly Text[], run: () => void): void {
  askChoice(app, `${verb}?`, paragraphs, [
    { label: verb, key: 'y', run },
    { label: 'Cancel', key: 'n' },
  ]);
}

/** NaN for what is not a whole number, which every rule refuses in its own words. */
export function numberIn(typed: string): number {
  const value = parseWhole(typed.trim());
  return typeof value === 'number' ? value : Number.NaN;
}
