import { type Command, Option } from 'commander';
import { DEFAULT_TIMEOUT_MS, DEFAULT_TURNS } from '../../engine/bomber/match.js';
import { formatMove } from '../../engine/bomber/move.js';
import { plural } from '../../engine/text.js';
import { safeJobs } from '../../referee/cores.js';
import { prepareBot } from '../../referee/launch/prepare.js';
import { type FailedPosition, type RetryResult, retryPositions } from '../../referee/retry.js';
import { surviveHangUp } from '../../referee/shutdown.js';
import { BotGames } from '../../repository/bot-games.js';
import { jobsOption } from '../contest/contest-options.js';
import { addExamples, entryOption, jsonOption, sandboxOption, seedOption, timeoutOption } from '../options.js';
import { commandLine, pathArgument } from '../output/command-line.js';
import { printJson, printLines, printNote } from '../output/output.js';
import { Progress } from '../output/progress.js';
import { historyOption } from './match-options.js';

const FILES_NAMED = 5;

interface RetryFlags {
  bot?: string;
  entry?: string;
  history: boolean;
  jobs?: number;
  losses?: boolean;
  json?: boolean;
  sandbox?: boolean;
  seed?: number;
  timeout: number;
}

function watchCommand({ recording, turn, plan }: FailedPosition): string {
  const { bots, seed, turnLimit, stall, timeoutMs, sandbox, entry, history } = plan;
  return commandLine(
    ...['match', '--from', pathArgument(recording), '--turn', turn, ...bots, '--seed', seed],
    ...(turnLimit === DEFAULT_TURNS ? [] : ['--turns', turnLimit]),
    ...(timeoutMs === DEFAULT_TIMEOUT_MS ? [] : ['--timeout', timeoutMs]),
    ...(stall === undefined ? [] : ['--stall', stall]),
    ...(history ? [] : ['--no-history']),
    ...(sandbox === undefined ? [] : [sandbox ? '--sandbox' : '--no-sandbox']),
    ...(entry === undefined ? [] : ['--entry', entry]),
  );
}

function failureJson(failure: FailedPosition): object {
  const { kind, recording, turn, seat, outcome, won } = failure;
  return {
    kind,
    recording,
    turn,
    seat,
    escape: formatMove(failure.escape),
    outcome,
    won,
    command: watchCommand(failure),
  };
}

function failureLines(failure: FailedPosition): string[] {
  const { kind, recording, turn, outcome } = failure;
  return [
    `${recording}, turn ${turn}: ${formatMove(failure.escape)} ${kind === 'death' ? 'leads out' : 'can win'}; ${outcome}`,
    `  ${watchCommand(failure)}`,
  ];
}

function summaryLines(
  tested: string,
  name: string,
  result: RetryResult,
  { unreadable, skipped }: BotGames,
  withLosses: boolean,
): string[] {
  const { games, positions, failed, noWayOut, offline, winningDeaths, noTurningPoint } = result;
  const more = skipped.length > FILES_NAMED ? ', ...' : '';
  return [
    ...unreadable.map(({ detail }) => `warning: ${detail}`),
    skipped.length > 0 &&
      `Skipped ${plural(skipped.length, 'file')} with no game of ${name}: ${skipped.slice(0, FILES_NAMED).join(', ')}${more}`,
    noWayOut > 0 && `Not tried: ${plural(noWayOut, 'death')} with no way out.`,
    offline > 0 && `Not tried: ${plural(offline, 'death')} long after a fault.`,
    winningDeaths > 0 && `Not tried: ${plural(winningDeaths, 'death')} that ended the match in front.`,
    noTurningPoint > 0 && `Not tried: ${plural(noTurningPoint, 'loss', 'losses')} in which no turning point was found.`,
    positions === 0
      ? `Nothing to try: ${name} has no death with a way out${withLosses ? ' and no turning point' : ''} in ${plural(games, 'game')}.${withLosses ? '' : ' --losses also tries lost games.'}`
      : `${tested} ${withLosses ? 'passes' : 'survives'} ${positions - failed.length} of ${plural(positions, 'position')} from ${plural(games, 'game')} of ${name}.`,
  ].filter((line) => line !== false);
}

async function run(spec: string, places: string[], options: RetryFlags): Promise<void> {
  surviveHangUp();
  const { sandbox, entry, seed, history, losses = false, timeout: timeoutMs, jobs = safeJobs(1) } = options;
  const bot = await prepareBot(spec, { sandbox, entry });
  for (const note of bot.notes) printNote(`${bot.shownName}: ${note}`);
  const name = options.bot ?? bot.shownName;
  const games = new BotGames(name);
  const progress = new Progress();
  const result = await retryPositions(
    bot,
    games.within(places),
    { spec, seed, timeoutMs, sandbox, entry, jobs, history, losses },
    (count) => {
      if (process.stderr.isTTY) progress.show(`Tried ${plural(count, 'position')}`);
    },
  ).finally(() => progress.clear());
  const { failed, ...counts } = result;
  if (options.json) {
    const { unreadable, skipped } = games;
    const survived = counts.positions - failed.length;
    printJson({ bot: name, ...counts, survived, failed: failed.map(failureJson), unreadable, passedOver: skipped });
  } else printLines([...failed.flatMap(failureLines), ...summaryLines(bot.shownName, name, result, games, losses)]);
  if (failed.length > 0) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .summary('test a bot on the positions in which it died or lost')
    .description(
      'For each death of a bot, starts BOT at the last turn with a way out, lets the others repeat their moves, and sees ' +
        'whether it outlives the bombs that were down. A death that ends the match in front is no mistake. Exits with status 1 if it fails any. PATH is a recording, a ' +
        "transcript, a folder of them, or a tournament's or duel's folder.",
    )
    .argument('<bot>')
    .argument('<paths...>')
    .addOption(new Option('--bot <name>', "whose games to take (default: BOT's own name)"))
    .addOption(
      new Option(
        '--losses',
        'also try each lost game from its turning point: BOT passes if it is in front when that game ended',
      ),
    )
    .addOption(historyOption())
    .addOption(entryOption())
    .addOption(jobsOption())
    .addOption(sandboxOption())
    .addOption(seedOption())
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(run);
  addExamples(
    command,
    'blastdeck retry MyBot.py results --losses',
    'blastdeck retry Better.py game.jsonl --bot MyBot --json',
  );
}
