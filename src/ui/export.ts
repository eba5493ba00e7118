import path from 'node:path';
import type { Match } from '../engine/bomber/match.js';
import { InputError } from '../engine/errors.js';
import { exportMatch } from '../export/export-match.js';
import { exportSite } from '../export/export-site.js';
import { exportClass } from '../export/export-students.js';
import { describeExport, type ExportRequest, type ExportResult } from '../export/request.js';
import { exists } from '../repository/files.js';
import { expandHome } from '../repository/places.js';
import { openMatchFile } from '../repository/recordings/reader.js';
import { TournamentFolder } from '../repository/tournaments/folder.js';
import type { App } from './app.js';
import { askChoice, askText } from './widgets/dialogs.js';
import { withProgress } from './widgets/progress.js';

function askPlace(app: App, prompt: string, initial: string, submit: (out: string) => void): void {
  askText(app, {
    title: 'Export',
    prompt,
    initial,
    submit(typed: string): void {
      if (typed.trim() === '') throw new InputError('Type a name.');
      submit(path.resolve(expandHome(typed.trim())));
    },
  });
}

function showResult(app: App, result: ExportResult): void {
  app.notify('Exported', [describeExport(result), ...result.warnings.map((warning) => `Note: ${warning}.`)].join('\n'));
}

/** The logs come from `recording`, since the dashboard holds only a part of a long one. */
export function askToExportMatch(app: App, match: Match, recording: string | undefined): void {
  const ask = (logs: boolean) => (): void =>
    askPlace(app, 'Write the web page to:', `match-${match.setup.seed ?? 'replay'}.html`, (out) =>
      showResult(
        app,
        exportMatch(match, logs && recording ? openMatchFile(recording) : undefined, { out, logs }, recording),
      ),
    );
  const hasLogs = recording !== undefined && exists(recording);
  askChoice(
    app,
    'Export as a web page',
    hasLogs ? [] : ['This match has no recording, so the page cannot have its logs.'],
    [
      ...(hasLogs ? [{ label: "With the bots' logs and drawings", run: ask(true) }] : []),
      { label: 'Without the logs', run: ask(false) },
    ],
  );
}

export function askToExportContest(app: App, folder: string): void {
  const ask =
    (initial: string, run: typeof exportSite, options: Partial<ExportRequest> = {}) =>
    (): void =>
      askPlace(app, 'Write the pages into the folder:', initial, (out) =>
        withProgress(
          app,
          'Exporting',
          async (progress, signal) => run(new TournamentFolder(folder), { ...options, out, progress, signal }),
          (result) => showResult(app, result),
        ),
      );
  askChoice(
    app,
    'Export as web pages',
    [],
    [
      { label: 'A site to post: standings and replays, students by alias', run: ask('site', exportSite) },
      { label: "The same, with students' real names", run: ask('site', exportSite, { names: true }) },
      { label: 'The same, with numbers for your own bots too', run: ask('site', exportSite, { anonymous: true }) },
      { label: 'A private page for each bot, with its report and log', run: ask('feedback', exportClass) },
    ],
  );
}
