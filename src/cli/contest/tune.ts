import { type Command, Option } from 'commander';
import type { Contest } from '../../contest/contest.js';
import { tuningPlan } from '../../contest/tuning-plan.js';
import { GENERATED } from '../../engine/bomber/generate.js';
import { MIN_PLAYERS } from '../../engine/bomber/map.js';
import { DEFAULT_TUNING_GAMES, FEWEST_TUNING_GAMES, type Tuning } from '../../engine/contest/formats/tuning.js';
import { parseParameter } from '../../engine/contest/tuning/parameters.js';
import { formatDuration } from '../../engine/contest/wording.js';
import { JobError } from '../../engine/errors.js';
import { surviveHangUp } from '../../referee/shutdown.js';
import { readParameters } from '../../repository/parameters.js';
import { addExamples } from '../options.js';
import { hasScreen, printJson, printNote } from '../output/output.js';
import { Progress } from '../output/progress.js';
import {
  addSharedOptions,
  botsOption,
  gamesOption,
  jobsOption,
  mapsOption,
  playersOption,
  requireField,
  typedSettings,
} from './contest-options.js';
import { howToResume, playResumably, playWatched, prepareContest, printAfterword } from './contest-run.js';
import { printTuning, tuningJson } from './tuning-report.js';

interface TuneFlags {
  param?: string[];
  params?: string[];
  against?: string[];
  field?: string[];
  json?: boolean;
}

function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

async function playUnwatched(contest: Contest, progress: Progress): Promise<void> {
  const { folder } = contest;
  const { record } = folder.format as Tuning;
  if (folder.played > 0) printNote(`Resuming after ${folder.played} games`);
  await contest.play(() => {
    const left = formatDuration(contest.secondsLeft() ?? 0);
    progress.show(
      `${folder.played}/${folder.total} games, about ${left} left; ${record.test ? 'testing' : 'best so far:'} ${record.bot}`,
    );
  });
}

async function run(
  bot: string,
  { param = [], params = [], against, field = [], json }: TuneFlags,
  command: Command,
): Promise<void> {
  surviveHangUp();
  const parameters = [...params.flatMap(readParameters), ...param.map(parseParameter)];
  const { games, ...typed } = typedSettings(command);
  requireField(typed.players, field);
  const plan = {
    ...typed,
    ...(against && { players: MIN_PLAYERS }),
    ...tuningPlan(bot, parameters, against ?? field, games),
  };
  const progress = new Progress();
  const contest = await prepareContest(plan, progress);
  const { folder } = contest;
  const tuning = folder.format as Tuning;
  await playResumably(contest, plan, progress, hasScreen() && !json ? () => playWatched(contest) : playUnwatched);
  printAfterword(contest);
  printNote(`The games are in ${folder.path}`);
  if (json) printJson({ ...tuningJson(folder, tuning), folder: plan.out ?? null });
  else printTuning(folder, tuning);
  if (!tuning.isOver) throw new JobError(`stopped: ${howToResume(folder, plan)}.`);
  if (tuning.record.alwaysFails) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .summary("find better values for a bot's numbers")
    .description(
      'Plays variants of BOT, which gets each parameter as an environment variable, and learns which values win. The last ' +
        'fifth of the games tests the tuned values against the starting ones, and gives the verdict.',
    )
    .argument('<bot>')
    .addOption(
      new Option(
        '--param <name=start:low..high>',
        'a number to tune; it is whole when all three are; repeat it for more',
      ).argParser(collect),
    )
    .addOption(
      new Option('--params <csv>', 'a table of them, with the columns name, start, low and high').argParser(collect),
    )
    .addOption(
      botsOption('--against <x,y>', 'play these bots one on one (default: the variants play each other)').conflicts([
        'field',
        'players',
      ]),
    )
    .addOption(botsOption('--field <x,y,z>', 'play in a crowd of these bots'))
    .addOption(playersOption('seats a game with --field (default: 4, if the field and maps allow)'))
    .addOption(
      new Option('--out <dir>', 'where it is kept; the same command again resumes, or goes on to a larger --games'),
    )
    .addOption(gamesOption(`games in all (default: ${DEFAULT_TUNING_GAMES})`, FEWEST_TUNING_GAMES))
    .addOption(mapsOption(GENERATED))
    .addOption(jobsOption())
    .action(run);
  addSharedOptions(command);
  addExamples(
    command,
    'blastdeck tune MyBot.py --param CAUTION=8:1..8 --against greedy --stall 30',
    'blastdeck tune Bot.cpp --param RISK=300:0..2000 --param GAMMA=0.95:0.5..1 --games 4000 --out tuned',
    'blastdeck tune Bot.cpp --params weights.csv --field greedy,hunter,champion',
  );
}
