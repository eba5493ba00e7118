import { type Command, Option } from 'commander';
import { costOfFaults, whyItEnded } from '../../engine/bomber/display/outcome.js';
import { MAX_PLAYERS } from '../../engine/bomber/map.js';
import type { Match } from '../../engine/bomber/match.js';
import { formatState, inputFor } from '../../engine/bomber/protocol.js';
import { STATUS_NAMES } from '../../engine/bomber/state.js';
import { formatTranscript } from '../../engine/bomber/transcript.js';
import { InputError } from '../../engine/errors.js';
import { openMatchFile, readMatchFile } from '../../repository/recordings/reader.js';
import { addExamples, jsonOption, plainOption, requireTurn, turnOption, wholeNumber } from '../options.js';
import { hasScreen, outputDrained, printJson, printNote } from '../output/output.js';
import { requireScreen, showOption } from './dashboard-options.js';
import { formatFault, formatLogLine } from './match-lines.js';

interface ReplayFlags {
  plain?: boolean;
  json?: boolean;
  turn?: number;
  input?: number;
  show?: boolean;
}

function inputOf(match: Match, file: string, turn: number, seat: number): string {
  const { names } = match.setup;
  requireTurn(match, turn, file);
  if (seat >= names.length)
    throw new InputError(`${file}: there is no seat ${seat}; its seats are 0 to ${names.length - 1}`);
  const state = match.timeline.stateAt(turn);
  if (match.finished && turn === match.timeline.turns)
    throw new InputError(`${file}: no bot was sent turn ${turn}: the match was over`);
  if (!state.isAlive(seat)) {
    throw new InputError(
      `${file}: ${match.shownNames[seat]} was sent nothing on turn ${turn}: it was ${STATUS_NAMES[state.status[seat]]}`,
    );
  }
  return inputFor(formatState(state, names), names, seat);
}

async function printTranscript(file: string): Promise<void> {
  const source = openMatchFile(file);
  const match = source.read(() => {});
  const { names } = match.setup;
  for (const turn of formatTranscript(match)) {
    process.stdout.write(turn);
    await outputDrained();
  }
  // A second pass, so that nothing is printed of a file that turns out to be wrong, and no log is held in memory.
  for (const lines of source.logs()) {
    process.stderr.write(lines.map((line) => formatLogLine(names, line)).join(''));
    await outputDrained();
  }
  for (const [seat, fault] of match.faults.entries())
    if (fault) process.stderr.write(formatFault(match.shownNames, seat, fault.turn, fault.detail));
  const cost = costOfFaults(match);
  if (cost) printNote(`blastdeck: ${cost}`);
  if (match.end === 'stall') printNote(`blastdeck: the match ended because ${whyItEnded(match)}`);
  if (!match.finished) printNote(`blastdeck: ${file} was cut short; it plays up to turn ${match.timeline.turns}`);
}

async function run(file: string, { plain, json, turn, input, show = false }: ReplayFlags): Promise<void> {
  if (show) requireScreen('--show');
  if (input !== undefined) {
    if (turn === undefined) throw new InputError('--input SEAT needs --turn N');
    const text = inputOf(readMatchFile(file), file, turn, input);
    return json ? printJson({ turn, seat: input, input: text }) : void process.stdout.write(text);
  }
  const showsDashboard = !plain && !json && hasScreen();
  if (turn !== undefined && !showsDashboard) throw new InputError('outside the dashboard, --turn N needs --input SEAT');
  if (json) return printJson(readMatchFile(file).result());
  if (!showsDashboard) return printTranscript(file);
  const [{ runApp }, { loadReplay, showReplay }] = await Promise.all([
    import('../../ui/app.js'),
    import('../../ui/arena/open.js'),
  ]);
  const replay = loadReplay(file);
  requireTurn(replay.match, turn ?? 0, file);
  await runApp((app) => {
    showReplay(app, replay, turn).shown.forAudience = show;
  });
}

export function define(command: Command): void {
  command
    .summary('watch a recording or a 2017 transcript')
    .description(
      'Plays the moves of a recording or a 2017 transcript again: in the dashboard on a terminal, else as a transcript.',
    )
    .argument('<file>')
    .addOption(plainOption())
    .addOption(jsonOption())
    .addOption(turnOption('the turn to open at, or to print the input of'))
    .addOption(
      new Option('--input <seat>', "print exactly what that seat's bot read on --turn").argParser(
        wholeNumber(0, MAX_PLAYERS - 1),
      ),
    )
    .addOption(showOption().conflicts('input'))
    .action(run);
  addExamples(
    command,
    'blastdeck replay game.jsonl',
    'blastdeck replay game.jsonl --turn 5 --input 0 | python3 MyBot.py',
  );
}
