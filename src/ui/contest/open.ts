import path from 'node:path';
import { TOURNAMENT } from '../../engine/contest/formats/fixed-schedule.js';
import { TournamentFolder } from '../../repository/tournaments/folder.js';
import { FILES } from '../../repository/tournaments/layout.js';
import { type RecentTournament, recentTournaments } from '../../repository/tournaments/recent.js';
import type { App } from '../app.js';
import { localTime } from '../arena/history.js';
import { pickFile } from '../setup/file-picker.js';
import { SetupScreen } from '../setup/screen.js';
import { inset, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { Binding, View } from '../view.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { separated, wrapAll } from '../widgets/text.js';
import { Broadcast } from './broadcast/broadcast.js';
import { type ContestSummary, summaryOf } from './name.js';
import { RESULT_KEYS } from './result-keys.js';
import { ResultsScreen, startContest, startFinal } from './results.js';

interface ContestEntry {
  readonly folder?: string;
  text(): Text;
  searchText(): string;
  isTournament?(): boolean;
  about(): Text[];
  open(): void;
}

/** A recent contest is read when its row is first drawn. */
function entryFor({ folder, changed }: RecentTournament, open: () => void): ContestEntry {
  let read: ContestSummary | undefined;
  const summary = (): ContestSummary => (read ??= summaryOf(folder));
  const date = localTime(changed.toISOString());
  return {
    folder,
    text: () => separated([styled(date, Theme.muted), summary().name, styled(summary().leader, Theme.good)]),
    searchText: () => `${date} ${summary().name} ${summary().leader} ${folder}`,
    about: () => [styled(folder, Theme.muted), summary().about],
    isTournament: () => summary().noun === TOURNAMENT,
    open,
  };
}

export function pickResults(app: App, onPick: (folder: string) => void): void {
  pickFile(app, {
    title: "A tournament's folder",
    accepts: (file) => path.basename(file) === FILES.manifest,
    folders: true,
    prompt: 'the path of the folder',
    onPick: (place) => onPick(path.basename(place) === FILES.manifest ? path.dirname(place) : place),
  });
}

/** The home screen's way in: starts a tournament, or reopens one or a duel. */
export function openTournaments(app: App): void {
  const list = new List<ContestEntry>([], { row: ({ text }) => text(), searchText: ({ searchText }) => searchText() });
  const reopen = (folder: string): void =>
    app.push(new ResultsScreen(app, new TournamentFolder(folder), { onLeave: relist }));
  const browse = (): void => pickResults(app, reopen);
  const action = (label: string, about: string, open: () => void): ContestEntry => ({
    text: () => styled(label, Theme.strong),
    searchText: () => label,
    about: () => [about],
    open,
  });
  const relist = (): void =>
    list.setItems([
      action('New tournament', 'Rank bundled bots, your own, or a folder of submissions.', () =>
        app.push(new SetupScreen(app, 'tournament', relist)),
      ),
      action('Open a folder...', 'Results that are not listed here, such as those from another machine.', browse),
      ...recentTournaments().map((recent) => entryFor(recent, () => reopen(recent.folder))),
    ]);
  // Straight from the list, since the results screen would give the end away.
  const broadcast = (place: string): void => {
    const folder = new TournamentFolder(place);
    if (folder.played < folder.total) startContest(app, { bots: [], out: place }, relist, undefined, { show: true });
    else app.push(new Broadcast(app, { folder, run: undefined }, false));
  };
  const contestKeys = ({ folder, isTournament }: Partial<ContestEntry> = {}): Binding[] => {
    if (folder === undefined) return [];
    const final = (): void => startFinal(app, new TournamentFolder(folder), relist);
    return [
      { ...RESULT_KEYS.broadcast, help: 'show it to an audience, and play what is left', run: () => broadcast(folder) },
      ...(isTournament?.() ? [{ ...RESULT_KEYS.knockout, run: final }] : []),
    ];
  };
  const view: View = {
    field: () => list.field(),
    draw(canvas, area): void {
      const [header, table, bottom] = splitRows(area, 1, 'rest', 6);
      drawHeader(canvas, header, [styled('blastdeck', Theme.title), '  Tournaments and duels']);
      list.draw(canvas, drawPanel(canvas, table, { title: 'Start or reopen', focused: true }));
      const details = inset(drawPanel(canvas, bottom), 1);
      canvas.writeLines(details, wrapAll(list.selected?.about() ?? [], details.width));
    },
    bindings: () =>
      list.bindings([
        { keys: ['enter'], hint: 'open', run: () => list.selected?.open() },
        ...contestKeys(list.selected),
        { keys: ['escape'], hint: 'back', run: () => app.pop(view) },
      ]),
  };
  relist();
  app.push(view);
}
