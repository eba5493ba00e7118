import path from 'node:path';
import { type Command, Option } from 'commander';
import { whyItEnded } from '../../engine/bomber/display/outcome.js';
import type { Match } from '../../engine/bomber/match.js';
import { InputError } from '../../engine/errors.js';
import type { Bot } from '../../referee/launch/bot.js';
import { isHuman, type MatchPlan, prepareMatch, seatsFrom } from '../../referee/plan.js';
import { playMatch } from '../../referee/play.js';
import { freshSeed } from '../../referee/seed.js';
import { onShutdown } from '../../referee/shutdown.js';
import { isFile } from '../../repository/files.js';
import { Recorder } from '../../repository/recordings/writer.js';
import {
  addExamples,
  entryOption,
  jsonOption,
  plainOption,
  requireTurn,
  sandboxOption,
  seedOption,
  stallOption,
  timeoutOption,
  turnOption,
  turnsOption,
} from '../options.js';
import { hasScreen, outputDrained, printJson, printNote } from '../output/output.js';
import { requireScreen, showOption } from './dashboard-options.js';
import { historyOption } from './match-options.js';
import { MatchPrinter } from './match-printer.js';

interface MatchFlags {
  plain?: boolean;
  json?: boolean;
  sandbox?: boolean;
  seed?: number;
  timeout: number;
  turns: number;
  record?: string;
  from?: string;
  turn?: number;
  stall?: number;
  entry?: string;
  watch?: boolean;
  show?: boolean;
  history: boolean;
}

async function planOf(
  args: string[],
  { from, turn, record, sandbox, seed, timeout, turns, stall, entry, history }: MatchFlags,
): Promise<MatchPlan> {
  const limits = { timeoutMs: timeout, turnLimit: turns, sandbox, stall, entry, history };
  if ((from === undefined) !== (turn === undefined)) throw new InputError('--from FILE and --turn N go together');
  if (from === undefined || turn === undefined)
    return { start: args[0], ...seatsFrom(args.slice(1)), seed: seed ?? freshSeed(), ...limits };
  if (record && path.resolve(record) === path.resolve(from))
    throw new InputError(`${record}: --record would overwrite the match that --from reads`);
  const match = (await import('../../repository/recordings/reader.js')).readMatchFile(from);
  requireTurn(match, turn, from);
  return { start: { match, turn }, ...seatsFrom(args), seed: seed ?? match.setup.seed ?? freshSeed(), ...limits };
}

async function recorderFor(file: string, match: Match): Promise<Recorder> {
  const kept = isFile(file) && (await import('../../repository/history.js')).setRecordingAside(file);
  if (kept) printNote(`blastdeck: the earlier recording is now ${kept}`);
  const recorder = new Recorder(file, match);
  // So that `logs --follow` learns of a Ctrl-C.
  onShutdown(() => recorder.close());
  return recorder;
}

async function playUnwatched(plan: MatchPlan, { json, record }: MatchFlags): Promise<void> {
  if (plan.bots.some(isHuman))
    throw new InputError('human plays from the keyboard, so it needs a terminal, and neither --plain nor --json');
  const { match, bots, warnings } = await prepareMatch(plan);
  for (const warning of warnings) printNote(`blastdeck: warning: ${warning}`);
  const observers = [
    ...(json ? [] : [new MatchPrinter(match)]),
    ...(record === undefined ? [] : [await recorderFor(record, match)]),
  ];
  try {
    await playMatch(match, bots as Bot[], {
      timeoutMs: plan.timeoutMs,
      history: plan.history,
      observers,
      beforeTurn: outputDrained,
    });
  } finally {
    for (const observer of observers) observer.close();
  }
  if (json) printJson(match.result());
  else if (match.end === 'stall') printNote(`blastdeck: the match ended because ${whyItEnded(match)}`);
}

async function run(args: string[], options: MatchFlags): Promise<void> {
  const { plain, json, record, watch, show = false } = options;
  if (watch || show) requireScreen(watch ? '--watch' : '--show');
  const plan = await planOf(args, options);
  if (plain || json || !hasScreen()) return playUnwatched(plan, options);
  const [build, { runApp }, { showBuild }] = await Promise.all([
    watch
      ? import('../../ui/arena/runs/first-build.js').then(({ firstBuild }) => firstBuild(plan))
      : prepareMatch(plan).then((prepared) => ({ prepared, since: Date.now() })),
    import('../../ui/app.js'),
    import('../../ui/arena/open.js'),
  ]);
  await runApp((app) => showBuild(app, plan, build, { record, watch, forAudience: show }));
}

export function define(command: Command): void {
  command
    .summary('play one match')
    .description(
      'Plays one match: in the dashboard on a terminal, else as a transcript.\n\n' +
        'MAP is a file, classic, small, duel, ten or generated. BOT is [name=] and a bundled bot (champion, hunter, greedy, random, idle), ' +
        "human, a file (.js .ts .py .java .class .jar .c .cpp .rs .go, a script or an executable), a project's folder or archive, or a quoted command line. With --from, the bot recorded repeats the moves of its seat.",
    )
    .usage(
      '[options] MAP BOT BOT...\n       blastdeck match [options] MAP CLASSPATH CLASS CLASS...\n       blastdeck match [options] --from FILE --turn N BOT BOT...',
    )
    .argument('<map-and-bots...>')
    .addOption(plainOption())
    .addOption(jsonOption())
    .addOption(sandboxOption())
    .addOption(seedOption())
    .addOption(timeoutOption())
    .addOption(turnsOption())
    .addOption(stallOption())
    .addOption(entryOption())
    .addOption(
      new Option('--watch', "whenever a bot's file is saved, play the same seed up to the turn in view").conflicts([
        'plain',
        'json',
      ]),
    )
    .addOption(showOption())
    .addOption(new Option('--record <file>', 'write a recording there; one that is there becomes NAME.earlier-N.jsonl'))
    .addOption(new Option('--from <file>', 'play on from a recording or a transcript'))
    .addOption(turnOption('with --from: the turn to play on from'))
    .addOption(historyOption())
    .action(run);
  addExamples(
    command,
    'blastdeck match classic champion greedy random greedy',
    'blastdeck match duel MyBot.py greedy --seed 7 --record game.jsonl',
    'blastdeck match --from game.jsonl --turn 5 MyBot.py recorded',
    'blastdeck match classic MyBot.py greedy --watch',
  );
}
