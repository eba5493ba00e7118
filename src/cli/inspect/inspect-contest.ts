import { strongerOf } from '../../engine/contest/duel-wording.js';
import { duelScoreOf } from '../../engine/contest/formats/duel.js';
import { Tuning } from '../../engine/contest/formats/tuning.js';
import { headline } from '../../engine/contest/report/headline.js';
import { reportJson } from '../../engine/contest/report/json.js';
import { type GameLink, type ReportSection, reportSections } from '../../engine/contest/report/lines.js';
import { type BotReport, reportOn } from '../../engine/contest/report/report.js';
import { formatRanges } from '../../engine/contest/wording.js';
import { plural } from '../../engine/text.js';
import { findBot, type ReadContest, readContest } from '../../repository/reports.js';
import { TournamentFolder } from '../../repository/tournaments/folder.js';
import { botNames, currentBots } from '../../repository/tournaments/manifest.js';
import { bracketJson, printBracket } from '../contest/knockout-report.js';
import { printStandingsTable, tournamentJson } from '../contest/tournament-report.js';
import { printTuning, tuningJson } from '../contest/tuning-report.js';
import { commandLine, pathArgument } from '../output/command-line.js';
import { printJson, printLines } from '../output/output.js';
import { printTable } from '../output/table.js';

const GAMES_A_CAUSE = 3;
const RANGES_LISTED = 12;
const LINES_A_SECTION = 12;

function replayCommand(folder: TournamentFolder, { game, turn }: GameLink): string {
  return commandLine('replay', pathArgument(folder.recordingOf(game)), '--turn', turn);
}

function inspectCommand({ path }: TournamentFolder, name: string): string {
  return commandLine('inspect', pathArgument(path), '--bot', name);
}

function printLosses(folder: TournamentFolder, { lines }: ReportSection): void {
  for (const { label, text, games } of lines) {
    const rest = games.slice(GAMES_A_CAUSE).map(({ game }) => game);
    rest.sort((a, b) => a - b);
    printLines([
      `  ${label}: ${text}`,
      ...games.slice(0, GAMES_A_CAUSE).map((link) => `    ${replayCommand(folder, link)}  # ${link.note}`),
      ...(rest.length > 0
        ? [`    and ${rest.length > 1 ? 'games' : 'game'} ${formatRanges(rest, RANGES_LISTED)}`]
        : []),
    ]);
  }
}

function printSection(folder: TournamentFolder, { lines }: ReportSection): void {
  const shown = lines.slice(0, LINES_A_SECTION);
  printTable(
    shown.map(({ label, text, games: [link] }) => [`  ${label}`, text, link ? replayCommand(folder, link) : '']),
  );
  if (lines.length > shown.length) printLines([`  and ${lines.length - shown.length} more, which --json lists`]);
}

function printReport(folder: TournamentFolder, report: BotReport): void {
  printLines([headline(report)]);
  for (const section of reportSections(report)) {
    printLines(['', section.title]);
    (section.key === 'losses' ? printLosses : printSection)(folder, section);
  }
}

/** A line for each bot, with a game that shows its costliest cause. */
function printHeadlines(folder: TournamentFolder, reports: readonly BotReport[]): void {
  for (const report of reports) {
    const link = reportSections(report).find(({ key }) => key === 'losses')?.lines[0].games[0];
    printLines([headline(report), ...(link ? [`  ${replayCommand(folder, link)}`] : [])]);
  }
}

function unreadableLines({ unreadable, results }: ReadContest): string[] {
  if (unreadable.length === 0) return [];
  return [
    `${unreadable.length} of ${plural(results.length, 'recording')} cannot be read, so only the results of those games count:`,
    ...unreadable.map(({ detail }) => `  ${detail}`),
  ];
}

function duelFields({ format, manifest }: TournamentFolder): object | undefined {
  const duelScore = duelScoreOf(format);
  if (!duelScore) return undefined;
  const { wins, losses, draws, end = null } = duelScore;
  return { wins, losses, draws, end, stronger: strongerOf(duelScore, botNames(manifest)) };
}

/** The teacher's key to a class's pages. */
function printAliases({ manifest }: TournamentFolder): void {
  const rows = [...currentBots(manifest), ...manifest.leftOut].flatMap(({ name, alias }) =>
    alias ? [[`  ${alias}`, name]] : [],
  );
  if (rows.length === 0) return;
  printLines(['', 'On pages, the submissions are called:']);
  printTable(rows.sort());
}

/** A duel is about its first bot, so that one is reported in full. */
export function inspectContest(place: string, name: string | undefined, json: boolean): void {
  const folder = new TournamentFolder(place);
  const { format } = folder;
  if (format instanceof Tuning && name === undefined) {
    const facts = { kind: 'tuning', finished: format.isOver, ...tuningJson(folder, format) };
    return json ? printJson(facts) : printTuning(folder, format);
  }
  const chosen = name === undefined ? undefined : findBot(folder, name);
  const [kind, { manifest }] = [folder.format.noun, folder];
  const contest = readContest(folder, chosen);
  const everyone = (): number[] =>
    kind === 'duel' ? [...manifest.bots.keys()] : folder.standings().map(({ bot }) => bot);
  const reports = (chosen === undefined ? everyone() : [chosen]).map((bot) => reportOn(bot, contest));
  if (json) {
    return printJson({
      kind,
      ...tournamentJson(folder),
      finished: folder.isFinished,
      ...duelFields(folder),
      ...bracketJson(folder),
      reports: reports.map((report) => reportJson(report, (game) => folder.recordingOf(game), reports.length)),
      unreadable: contest.unreadable,
      warnings: contest.unreadable.map(({ detail }) => detail),
    });
  }
  if (chosen !== undefined) printReport(folder, reports[0]);
  else if (kind === 'duel') {
    printLines([...folder.verdictLines(), '']);
    printReport(folder, reports[0]);
    printLines(['', headline(reports[1]), `Its report: ${inspectCommand(folder, reports[1].name)}`]);
  } else {
    (kind === 'knockout' ? printBracket : printStandingsTable)(folder);
    printAliases(folder);
    printLines(['']);
    printHeadlines(folder, reports);
    printLines(['', `One bot's whole report: ${inspectCommand(folder, 'NAME')}`]);
  }
  if (contest.unreadable.length > 0) printLines(['', ...unreadableLines(contest)]);
}

/** The top line of a bot's report, and how to see the rest. */
export function reportHint(folder: TournamentFolder, bot: number): string[] {
  const report = reportOn(bot, readContest(folder, bot));
  return [headline(report), `The games behind this: ${inspectCommand(folder, report.name)}`];
}
