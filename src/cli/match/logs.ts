import { setTimeout as pause } from 'node:timers/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { LineTest, NO_FILTER, parseTerm } from '../../engine/bomber/logs/filter.js';
import { MAX_TURNS } from '../../engine/bomber/match.js';
import { InputError, JobError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import { exists, isFile, isFolder, readStart, sizeOf } from '../../repository/files.js';
import { loggedGamesIn, speakersIn } from '../../repository/logged-games.js';
import { followRecording } from '../../repository/recordings/follow.js';
import { type MatchFile, openMatchFile } from '../../repository/recordings/reader.js';
import { addExamples } from '../options.js';
import { printNote } from '../output/output.js';
import { type LogChoice, LogPrinter } from './log-printer.js';

/** A match that was started at the same moment may still be building its bots. */
const START_WAIT_MS = 5000;
const QUIET_NOTE_MS = 10_000;

interface LogsFlags {
  bot?: string[];
  grep?: string[];
  turns?: LogChoice['turns'];
  errors?: boolean;
  follow?: boolean;
  json?: boolean;
}

function parseTurns(text: string): LogChoice['turns'] {
  const [whole, from, dots, to] = /^(\d*)(\.\.)?(\d*)$/.exec(text) ?? [];
  const [first, last] = [Number(from), dots ? Number(to || MAX_TURNS) : Number(from)];
  if (whole && (from || to) && first <= last) return { first, last };
  throw new InvalidArgumentError('It must be a turn or a range from low to high, such as 20, 20..40, 20.. or ..40.');
}

function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

async function printGame(file: MatchFile, printer: LogPrinter, { first, last }: LogChoice['turns']): Promise<void> {
  for (const lines of file.logs(first, last)) await printer.print(lines);
  await printer.printFaults();
}

async function printFolder(folder: string, bots: readonly string[], choice: LogChoice): Promise<void> {
  let [missing, unreadable] = [0, 0];
  for (const found of loggedGamesIn(folder, bots)) {
    if (!('problem' in found)) {
      if (found.seats.length > 0)
        await printGame(found.file, new LogPrinter(found.match, found, choice, found.game), choice.turns);
    } else if (found.problem === 'missing') missing++;
    else {
      unreadable++;
      printNote(`blastdeck: skipped ${found.detail}`);
    }
  }
  if (missing > 0) printNote(`blastdeck: skipped ${plural(missing, 'game')} whose recording is no longer there`);
  if (unreadable > 0) throw new JobError(`${plural(unreadable, 'recording')} could not be read`);
}

async function follow(file: string, bots: readonly string[], choice: LogChoice): Promise<void> {
  let printer: LogPrinter | undefined;
  let hasSaidSo = false;
  for await (const { match, lines, quietMs } of followRecording(file)) {
    const { turns } = match.timeline;
    printer ??= new LogPrinter(match, speakersIn(file, match, bots), choice);
    await printer.print(lines);
    await printer.printFaults();
    if (turns > choice.turns.last + 1) return;
    if (quietMs < QUIET_NOTE_MS || hasSaidSo) continue;
    hasSaidSo = true;
    printNote(`blastdeck: waiting for turn ${turns}; the match is paused, or was killed. Ctrl-C stops.`);
  }
}

/** Only a recording as the referee writes it can be one that is still growing. */
async function canFollow(file: string): Promise<boolean> {
  if (isFolder(file)) throw new InputError(`${file}: --follow takes one recording, not a folder`);
  const isToCome = (): boolean => !exists(file) || (isFile(file) && sizeOf(file) === 0);
  for (let waited = 0; isToCome() && waited < START_WAIT_MS; waited += 50) await pause(50);
  return isFile(file) && readStart(file, 2).toString() === '{"';
}

async function run(place: string, flags: LogsFlags): Promise<void> {
  const { bot: bots = [], grep = [], turns = { first: 0, last: MAX_TURNS }, errors, json = false } = flags;
  const terms = [...grep.flatMap((typed) => parseTerm(typed) ?? []), ...(errors ? [{ kind: 'errors' } as const] : [])];
  const choice: LogChoice = { test: new LineTest({ ...NO_FILTER, terms, drawings: true }), turns, json };
  if (flags.follow && (await canFollow(place))) return follow(place, bots, choice);
  if (isFolder(place)) return printFolder(place, bots, choice);
  const file = openMatchFile(place);
  const match = file.read();
  await printGame(file, new LogPrinter(match, speakersIn(place, match, bots), choice), turns);
}

export function define(command: Command): void {
  command
    .summary('print what the bots logged')
    .description(
      "Prints the bots' logs and faults as TURN<tab>BOT<tab>TEXT, from a recording or a 2017 transcript. " +
        "From a contest's folder, or a folder of recordings, it prints every game, with GAME<tab> in front.",
    )
    .argument('<recording-or-folder>')
    .addOption(
      new Option('--bot <name>', 'only this bot; in one recording, also a seat. Can be repeated').argParser(collect),
    )
    .addOption(
      new Option(
        '--grep <pattern>',
        'only lines that hold this text or match this regular expression, in any case; ! in front hides them. Can be repeated',
      ).argParser(collect),
    )
    .addOption(new Option('--turns <range>', 'only these turns: 20, 20..40, 20.. or ..40').argParser(parseTurns))
    .addOption(new Option('--errors', 'only standard error, warnings and faults'))
    .addOption(new Option('--follow', 'go on printing a match that is being recorded, until it ends'))
    .addOption(new Option('--json', 'print an object a line: game (from a folder), turn, seat, bot, kind and text'))
    .action(run);
  addExamples(
    command,
    "blastdeck logs game.jsonl --bot mine --grep 'WARN|mode=' --turns 20..40",
    "blastdeck logs results --bot mine --grep '!cand'",
    'blastdeck logs game.jsonl --follow',
  );
}
