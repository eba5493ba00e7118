import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ContestPlan } from '../../contest/plan.js';
import { TOURNAMENT_MAP } from '../../engine/contest/formats/fixed-schedule.js';
import { gauntletRequest } from '../../engine/contest/formats/gauntlet.js';
import { roundRobinRequest } from '../../engine/contest/formats/round-robin.js';
import { MAX_GAMES, type Shard } from '../../engine/contest/schedule.js';
import { InputError } from '../../engine/errors.js';
import { surviveHangUp } from '../../referee/shutdown.js';
import { requireScreen } from '../match/dashboard-options.js';
import { addExamples } from '../options.js';
import { printNote } from '../output/output.js';
import { Progress } from '../output/progress.js';
import {
  addClassOptions,
  addSharedOptions,
  gamesOption,
  jobsOption,
  mapsOption,
  playersOption,
  typedSettings,
} from './contest-options.js';
import { broadcastOption, playAndReport, type ViewFlags } from './contest-play.js';
import { prepareContest } from './contest-run.js';
import { printStandingsTable, tournamentJson } from './tournament-report.js';

interface TournamentFlags extends Pick<ContestPlan, 'amend'>, ViewFlags {
  gauntlet?: string;
}

function parseShard(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count && count <= MAX_GAMES) return { index, count };
  throw new InvalidArgumentError(`It must be K/N, such as 2/8, with K from 1 to N and N up to ${MAX_GAMES}.`);
}

async function run(bots: string[], flags: TournamentFlags, command: Command): Promise<void> {
  const { gauntlet, amend, json, show } = flags;
  surviveHangUp();
  if (show) requireScreen('--show');
  if (bots.length === 0 && !amend) throw new InputError("missing required argument 'bots'");
  const { games, ...settings } = typedSettings(command);
  const format = gauntlet === undefined ? roundRobinRequest(games) : gauntletRequest(gauntlet, games);
  const plan: ContestPlan = { ...settings, bots, format };
  const progress = new Progress();
  const contest = await prepareContest(plan, progress, json);
  for (const { path, reason } of bots.length > 0 ? contest.folder.manifest.passedOver : [])
    printNote(`Skipped ${path}: ${reason}`);
  await playAndReport(contest, plan, progress, flags, { json: tournamentJson, print: printStandingsTable });
}

export function define(command: Command): void {
  command
    .summary('rank many bots over many games')
    .description(
      'Plays a balanced schedule and rates the bots. BOT is as for match, a folder of submissions, or a download from ' +
        'a course site. The bots are copied into --out, and play from there. One that does not compile is listed and excluded; one that crashes or times out loses that game.',
    )
    .argument('[bots...]')
    .addOption(new Option('--out <dir>', 'where the tables and recordings go; the same command again resumes'))
    .addOption(new Option('--amend', 'take late or changed bots, or a larger --games, into the tournament in --out'))
    .addOption(
      new Option('--keep-versions', "with --amend: a changed bot's earlier versions stay, ranked as NAME@1, NAME@2..."),
    )
    .addOption(
      new Option(
        '--gauntlet <name>',
        'play only games that have this bot; its opponents all meet the same maps, seeds and seats',
      ),
    )
    .addOption(mapsOption(TOURNAMENT_MAP))
    .addOption(playersOption('seats a game (default: 4, if the bots and maps allow)'))
    .addOption(gamesOption('games in all (default: about 40 for each bot)', 1))
    .addOption(jobsOption())
    .addOption(broadcastOption())
    .addOption(new Option('--shard <k/n>', 'play only share K of N; merge joins the shares').argParser(parseShard))
    .action(run);
  addClassOptions(command);
  addSharedOptions(command);
  addExamples(
    command,
    'blastdeck tournament greedy random idle --games 12',
    'blastdeck tournament submissions --maps classic,generated --out results',
    'blastdeck tournament late.zip --out results --amend',
    'blastdeck tournament MyBot.py --out league --amend --keep-versions',
    'blastdeck tournament mine=MyBot.py rivals --gauntlet mine',
    'blastdeck tournament submissions --seed 7 --shard 2/8 --out shard-2',
  );
}
