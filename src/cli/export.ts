import { type Command, Option } from 'commander';
import { InputError } from '../engine/errors.js';
import { exportMatch } from '../export/export-match.js';
import { exportSite } from '../export/export-site.js';
import { exportClass, exportStudent } from '../export/export-students.js';
import { describeZip, exportZip, type ZipResult } from '../export/export-zip.js';
import { describeExport, type ExportRequest, type ExportResult } from '../export/request.js';
import { surviveHangUp } from '../referee/shutdown.js';
import { isFolder } from '../repository/files.js';
import { openMatchFile } from '../repository/recordings/reader.js';
import { TournamentFolder } from '../repository/tournaments/folder.js';
import { addExamples, jsonOption } from './options.js';
import { printJson, printLines, printNote } from './output/output.js';
import { Progress } from './output/progress.js';

interface ExportFlags {
  out: string;
  title?: string;
  logs: boolean;
  names?: boolean;
  anonymous?: boolean;
  bot?: string;
  each?: boolean;
  roster?: string;
  teams?: string;
  encoding?: string;
  json?: boolean;
}

async function exportPlace(
  place: string,
  flags: ExportFlags,
  request: ExportRequest,
): Promise<ExportResult | ZipResult> {
  const { bot, each, out, roster, teams, encoding } = flags;
  const isZip = each && /\.zip$/i.test(out);
  if ((roster ?? teams ?? encoding) !== undefined && !(isZip && roster !== undefined))
    throw new InputError('--roster is for --each with --out NAME.zip, and --teams and --encoding are for --roster');
  if (isFolder(place)) {
    const folder = new TournamentFolder(place);
    if (bot !== undefined) return exportStudent(folder, bot, request);
    if (isZip) return exportZip(folder, request, roster === undefined ? undefined : { roster, teams, encoding });
    return (each ? exportClass : exportSite)(folder, request);
  }
  const file = openMatchFile(place);
  if (each || bot !== undefined)
    throw new InputError(`${place} is one match; --bot and --each need the folder of a tournament or a duel`);
  return exportMatch(file.read(), file, request, place);
}

async function run(place: string, options: ExportFlags): Promise<void> {
  surviveHangUp();
  if (options.out === '') throw new InputError('--out needs a name');
  const bar = new Progress();
  const progress = (done: number, total: number, what: string): void => bar.count(done, total, what);
  const result = await exportPlace(place, options, { ...options, progress }).finally(() => bar.clear());
  for (const warning of result.warnings) printNote(`blastdeck: ${warning}`);
  if (options.json) printJson(result);
  else printLines(['zip' in result ? describeZip(result) : describeExport(result)]);
}

export function define(command: Command): void {
  command
    .summary('write a match or a tournament as web pages')
    .description(
      'Writes what a browser opens from the disk, with no server and no network.\n\n' +
        'A recording or a transcript gives one HTML file. A tournament or a duel gives a folder with the standings and ' +
        'every replay, without logs, and with an alias for each student. With --bot or --each it gives a private page ' +
        "with what to fix first, and that bot's report and log.",
    )
    .argument('<path>')
    .requiredOption('--out <place>', 'the file or folder to write; an earlier export there is replaced')
    .addOption(new Option('--bot <name>', "one bot's own page"))
    .addOption(
      new Option('--each', 'a page for each bot: in a folder, or in a NAME.zip for the course site').conflicts('bot'),
    )
    .option('--roster <file>', "for a zip: the site's roster, so that every member of a team gets the page")
    .option('--teams <file>', 'for --roster: a table of student and team')
    .option('--encoding <name>', "for --roster: the tables' encoding, when it is guessed wrong")
    .addOption(new Option('--names', "show students' real names, not their aliases").conflicts('anonymous'))
    .addOption(new Option('--anonymous', 'replace the names of your own bots by numbers too'))
    .addOption(new Option('--no-logs', "drop the bots' logs and drawings"))
    .addOption(new Option('--title <text>', 'the heading of the page'))
    .addOption(jsonOption())
    .action(run);
  addExamples(
    command,
    'blastdeck export game.jsonl --out game.html',
    'blastdeck export results --out site',
    'blastdeck export results --each --out feedback.zip',
  );
}
