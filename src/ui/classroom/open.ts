import path from 'node:path';
import type { ContestPlan } from '../../contest/plan.js';
import { isArchive } from '../../repository/archives/names.js';
import { recentTournaments } from '../../repository/tournaments/recent.js';
import type { App } from '../app.js';
import { localTime } from '../arena/history.js';
import { pickResults } from '../contest/open.js';
import { pickFile } from '../setup/file-picker.js';
import { SetupScreen } from '../setup/screen.js';
import { askChoice } from '../widgets/dialogs.js';
import { openGrades, REFERENCE_GRADES } from './grades.js';

const MAX_RECENT = 8;

function setUp(app: App, planFor: (download: string) => ContestPlan): void {
  pickFile(app, {
    title: "The course site's download, or a folder of submissions",
    accepts: isArchive,
    folders: true,
    prompt: 'the path of the archive or the folder',
    onPick: (download) => app.push(new SetupScreen(app, 'tournament', () => {}, planFor(download))),
  });
}

function askAboutResults(app: App, out: string): void {
  askChoice(
    app,
    path.basename(out),
    [],
    [
      { label: 'Grades and feedback', run: () => openGrades(app, out) },
      {
        label: 'Add late or corrected work',
        run: () => setUp(app, (download) => ({ bots: [download], out, amend: true })),
      },
    ],
  );
}

/** The home screen's way from a download to grades and feedback. */
export function openClassroom(app: App): void {
  const recent = recentTournaments()
    .slice(0, MAX_RECENT)
    .map(({ folder, changed }) => ({
      label: `${localTime(changed.toISOString())}  ${path.basename(folder)}`,
      run: () => askAboutResults(app, folder),
    }));
  askChoice(
    app,
    'Grade a class',
    ['Play the submissions, and then press g for the grades and the feedback. Or go on with earlier results.'],
    [
      {
        label: 'Play a download...',
        run: () => setUp(app, (download) => ({ bots: [download, ...Object.keys(REFERENCE_GRADES)] })),
      },
      { label: 'Open a folder of results...', run: () => pickResults(app, (folder) => askAboutResults(app, folder)) },
      ...recent,
    ],
  );
}
