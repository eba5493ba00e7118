import path from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../engine/errors.js';
import type { Bot } from '../referee/launch/bot.js';
import { isBundledBot } from '../referee/launch/prepare.js';
import { isHuman, type MatchPlan, prepareMatch } from '../referee/plan.js';
import { playMatch } from '../referee/play.js';
import { freshSeed } from '../referee/seed.js';
import { isFolder } from '../repository/files.js';
import { Recorder } from '../repository/recordings/writer.js';
import { MatchPrinter } from './match-printer.js';
import {
  addExamples,
  jsonOption,
  plainOption,
  requireTurn,
  sandboxOption,
  seedOption,
  timeoutOption,
  turnOption,
  turnsOption,
} from './options.js';
import { hasScreen, outputDrained, printJson } from './output.js';

interface Options {
  plain?: boolean;
  json?: boolean;
  sandbox?: boolean;
  seed?: number;
  timeout: number;
  turns: number;
  record?: string;
  from?: string;
  turn?: number;
}

async function planOf(
  args: string[],
  { from, turn, record, sandbox, seed, timeout, turns }: Options,
): Promise<MatchPlan> {
  const limits = { timeoutMs: timeout, turnLimit: turns, sandbox };
  const seats = (words: string[]): Pick<MatchPlan, 'bots' | 'classpath'> =>
    words.length > 1 && isFolder(words[0]) && !isBundledBot(words[0])
      ? { classpath: words[0], bots: words.slice(1) }
      : { bots: words };
  if ((from === undefined) !== (turn === undefined)) throw new InputError('--from FILE and --turn N go together');
  if (from === undefined || turn === undefined)
    return { start: args[0], ...seats(args.slice(1)), seed: seed ?? freshSeed(), ...limits };
  if (record && path.resolve(record) === path.resolve(from))
    throw new InputError(`${record}: --record would overwrite the match that --from reads`);
  const match = (await import('../repository/recordings/reader.js')).readMatchFile(from);
  requireTurn(match, turn, from);
  return { start: { match, turn }, ...seats(args), seed: seed ?? match.setup.seed ?? freshSeed(), ...limits };
}

async function playUnwatched(plan: MatchPlan, { json, record }: Options): Promise<void> {
  if (plan.bots.some(isHuman))
    throw new InputError('human plays from the keyboard, so it needs a terminal, and neither --plain nor --json');
  const { match, bots } = await prepareMatch(plan);
  const observers = [
    ...(json ? [] : [new MatchPrinter(match)]),
    ...(record === undefined ? [] : [new Recorder(record, match)]),
  ];
  try {
    await playMatch(match, bots as Bot[], { timeoutMs: plan.timeoutMs, observers, beforeTurn: outputDrained });
  } finally {
    for (const observer of observers) observer.close();
  }
  if (json) printJson(match.result());
}

async function run(args: string[], options: Options): Promise<void> {
  const plan = await planOf(args, options);
  if (options.plain || options.json || !hasScreen()) return playUnwatched(plan, options);
  const prepared = await prepareMatch(plan);
  const [{ runApp }, { watchMatch }] = await Promise.all([import('../ui/app.js'), import('../ui/arena/open.js')]);
  await runApp((app) => watchMatch(app, plan, prepared, options.record));
}

export function define(command: Command): void {
  command
    .summary('play one match')
    .description(
      'Plays one match: in the dashboard on a terminal, else as a transcript.\n\n' +
        'MAP is a file, classic, small, duel, ten or generated. BOT is [name=] and a bundled bot (champion, greedy, random, idle), ' +
        'human, a file (.js .mjs .py .java .class .jar .c .cpp, or an executable) or a quoted command line.',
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
    .addOption(new Option('--record <file>', 'write a recording there'))
    .addOption(new Option('--from <file>', 'play on from a recording or a transcript'))
    .addOption(turnOption('with --from: the turn to play on from'))
    .action(run);
  addExamples(
    command,
    'blastdeck match classic champion greedy random greedy',
    'blastdeck match duel MyBot.py greedy --seed 7 --record game.jsonl',
    'blastdeck match --from game.jsonl --turn 5 MyBot.py greedy',
  );
}
