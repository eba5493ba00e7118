import path from 'node:path';
import { InputError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import { TournamentFolder } from '../../repository/tournaments/folder.js';
import { FILES } from '../../repository/tournaments/layout.js';
import { currentBots, mapName } from '../../repository/tournaments/manifest.js';
import { openManifest } from '../../repository/tournaments/open.js';
import { recentTournaments } from '../../repository/tournaments/recent.js';
import type { App } from '../app.js';
import { localTime } from '../arena/history.js';
import { pickFile } from '../setup/file-picker.js';
import { SetupScreen } from '../setup/screen.js';
import { inset, splitRows } from '../terminal/geometry.js';
import { styled, type Text, Theme } from '../terminal/style.js';
import type { View } from '../view.js';
import { List } from '../widgets/list.js';
import { drawHeader, drawPanel } from '../widgets/panel.js';
import { wrapAll } from '../widgets/text.js';
import { ResultsScreen } from './results.js';

interface ContestEntry {
  readonly text: Text;
  readonly searchText: string;
  about(): Text[];
  open(): void;
}

function describe(folder: string): Text[] {
  try {
    const { manifest } = openManifest(folder);
    const names = currentBots(manifest).map(({ name }) => name);
    const maps = manifest.settings.maps.map(mapName).join(', ');
    const summary = `A ${manifest.format.kind} on ${maps}; ${plural(names.length, 'bot')}: ${names.join(', ')}`;
    return [styled(folder, Theme.muted), summary];
  } catch (error) {
    if (error instanceof InputError) return [styled(error.message, Theme.bad)];
    throw error;
  }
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
  const list = new List<ContestEntry>([], { row: ({ text }) => text, searchText: ({ searchText }) => searchText });
  const reopen = (folder: string): void =>
    app.push(new ResultsScreen(app, new TournamentFolder(folder), { onLeave: relist }));
  const browse = (): void => pickResults(app, reopen);
  const action = (label: string, about: string, open: () => void): ContestEntry => ({
    text: styled(label, Theme.strong),
    searchText: label,
    about: () => [about],
    open,
  });
  const relist = (): void =>
    list.setItems([
      action('New tournament', 'Rank bundled bots, your own, or a folder of submissions.', () =>
        app.push(new SetupScreen(app, 'tournament', relist)),
      ),
      action('Open a folder...', 'Results that are not listed here, such as those from another machine.', browse),
      ...recentTournaments().map(({ folder, changed }): ContestEntry => {
        let about: Text[] | undefined;
        return {
          text: [styled(`${localTime(changed.toISOString())}  `, Theme.muted), path.basename(folder)],
          searchText: folder,
          about: () => (about ??= describe(folder)),
          open: () => reopen(folder),
        };
      }),
    ]);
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
        { keys: ['escape'], hint: 'back', run: () => app.pop(view) },
      ]),
  };
  relist();
  app.push(view);
}
