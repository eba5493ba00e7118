import { gistOf } from '../../engine/contest/wording.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { amendmentLines, currentBots } from '../../repository/tournaments/manifest.js';
import type { App } from '../app.js';
import { inset, splitRows } from '../terminal/geometry.js';
import { styled, Theme } from '../terminal/style.js';
import type { View } from '../view.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { fit, wrapAll } from '../widgets/text.js';
import { titleOf } from './heading.js';

const KIND_WIDTH = 13;
const DETAIL_ROWS = 8;

interface Note {
  readonly kind: 'excluded' | 'undecided' | 'amended' | 'skipped' | 'alias';
  readonly text: string;
}

/** What the standings do not show: who is excluded and why, each amendment, the files that were skipped, and the aliases. */
export function notesOn({ manifest }: TournamentFolder): Note[] {
  return [
    ...manifest.leftOut.map(
      ({ name, reason, candidates }): Note => ({
        kind: candidates ? 'undecided' : 'excluded',
        text: `${name}: ${reason}`,
      }),
    ),
    ...amendmentLines(manifest).map((text): Note => ({ kind: 'amended', text })),
    ...manifest.passedOver.map(({ path, reason }): Note => ({ kind: 'skipped', text: `${path}: ${reason}` })),
    ...[...currentBots(manifest), ...manifest.leftOut].flatMap(({ name, alias }): Note[] =>
      alias ? [{ kind: 'alias', text: `${alias} on pages is ${name}` }] : [],
    ),
  ];
}

export function showNotes(app: App, folder: TournamentFolder): void {
  const list = new List(notesOn(folder), {
    row: ({ kind, text }) => [
      ...fit(styled(kind, ['excluded', 'undecided'].includes(kind) ? Theme.warning : Theme.muted), KIND_WIDTH),
      gistOf(text),
    ],
    searchText: ({ kind, text }) => `${kind} ${text}`,
  });
  const view: View = {
    field: () => list.field(),
    draw(canvas, area): void {
      const [header, table, bottom] = splitRows(area, 1, 'rest', DETAIL_ROWS);
      drawHeader(canvas, header, titleOf(folder));
      list.draw(canvas, drawPanel(canvas, table, { title: 'Notes', note: list.position, focused: true }));
      const details = inset(drawPanel(canvas, bottom), 1);
      canvas.writeLines(details, wrapAll(list.selected?.text.split('\n') ?? [], details.width));
    },
    bindings: () =>
      list.bindings([
        { keys: ['enter'], hint: 'read all', run: () => list.selected && app.notify('Note', list.selected.text) },
        { keys: ['escape'], hint: 'back', run: () => app.pop(view) },
      ]),
  };
  app.push(view);
}
