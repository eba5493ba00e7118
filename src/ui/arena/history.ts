import { isFile } from '../../repository/files.js';
import { type HistoryEntry, readHistory } from '../../repository/history.js';
import type { App } from '../app.js';
import { pickFile } from '../setup/file-picker.js';
import { inset, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { View } from '../view.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { type TableColumn, tableHeader, tableRow } from '../widgets/table.js';
import { wrapAll } from '../widgets/text.js';
import { loadReplay, showReplay } from './open.js';

export function localTime(started: string): string {
  const time = new Date(started);
  // Swedish dates are written in the ISO order.
  return Number.isNaN(time.getTime()) ? started : time.toLocaleString('sv').slice(0, 16);
}

const COLUMNS: readonly TableColumn<HistoryEntry>[] = [
  { title: 'Started', width: 16, cell: ({ started }) => localTime(started) },
  { title: 'Map', width: 10, cell: ({ map }) => map },
  { title: 'Turns', width: 5, align: 'right', cell: ({ turns }) => turns },
  {
    title: 'Ranking',
    cell: ({ players, winner }) => (winner ? players : [styled('cut short ', Theme.muted), players]),
  },
];

function detailsOf({ players, seed, recording }: HistoryEntry): Text[] {
  const missing = styled('The recording has been pruned or moved, so this match cannot be replayed.', Theme.warning);
  return [
    [players, styled(seed && `  seed ${seed}`, Theme.muted)],
    isFile(recording) ? styled(recording, Theme.muted) : missing,
  ];
}

export function openHistory(app: App): void {
  const list = new List(readHistory(), {
    header: (width) => tableHeader(COLUMNS, width),
    row: (entry, width) => tableRow(COLUMNS, entry, width),
    searchText: ({ started, map, seed, players }) => `${started} ${map} ${seed} ${players}`,
    isDimmed: ({ recording }) => !isFile(recording),
    whenEmpty: 'The matches that you watch are listed here.',
  });
  const replay = (file: string): void => void showReplay(app, loadReplay(file));
  const openFile = (): void => {
    const accepts = (file: string): boolean => /\.(jsonl|log|txt|gz)$/i.test(file);
    pickFile(app, { title: 'A recording or a 2017 transcript', accepts, prompt: 'the path of a file', onPick: replay });
  };
  const view: View = {
    field: () => list.field(),
    draw(canvas, area): void {
      const [header, table, bottom] = splitRows(area, 1, 'rest', 6);
      drawHeader(canvas, header, [styled('blastdeck', Theme.title), '  Past matches']);
      list.draw(canvas, drawPanel(canvas, table, { title: 'History', note: list.position, focused: true }));
      const details = inset(drawPanel(canvas, bottom), 1);
      canvas.writeLines(details, wrapAll(list.selected ? detailsOf(list.selected) : [], details.width));
    },
    bindings(): ReturnType<View['bindings']> {
      const entry = list.selected;
      return list.bindings([
        ...(entry ? [{ keys: ['enter'], hint: 'replay', run: () => replay(entry.recording) }] : []),
        { keys: ['o'], hint: 'open a file', run: openFile },
        { keys: ['escape'], hint: 'back', run: () => app.pop(view) },
      ]);
    },
  };
  app.push(view);
}
