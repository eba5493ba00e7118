import { type Command, Option } from 'commander';
import { seedFinal } from '../../contest/finalists.js';
import type { ContestPlan } from '../../contest/plan.js';
import { GENERATED } from '../../engine/bomber/generate.js';
import {
  DEFAULT_TIE_GAMES,
  knockoutOf,
  knockoutRequest,
  MAX_KNOCKOUT_BOTS,
  MAX_TIE_GAMES,
  requireKnockoutSize,
} from '../../engine/contest/formats/knockout.js';
import { InputError } from '../../engine/errors.js';
import { surviveHangUp } from '../../referee/shutdown.js';
import { flagDifferences } from '../../repository/tournaments/differences.js';
import { TournamentFolder } from '../../repository/tournaments/folder.js';
import { isTournamentFolder } from '../../repository/tournaments/layout.js';
import { requireScreen } from '../match/dashboard-options.js';
import { addExamples, wholeNumber } from '../options.js';
import { printNote } from '../output/output.js';
import { Progress } from '../output/progress.js';
import { addSharedOptions, jobsOption, mapsOption, typedSettings } from './contest-options.js';
import { broadcastOption, playAndReport, type ViewFlags } from './contest-play.js';
import { prepareContest } from './contest-run.js';
import { bracketJson, printBracket } from './knockout-report.js';

interface KnockoutFlags extends ViewFlags {
  top?: number;
}

type Typed = ReturnType<typeof typedSettings>;

function resumption({ games, ...typed }: Typed): ContestPlan {
  if (typed.out === undefined) throw new InputError("name a tournament's results folder, or two or more bots");
  const { format } = new TournamentFolder(typed.out);
  if (!knockoutOf(format)) throw new InputError(`${typed.out}: it holds a ${format.noun}, not a knockout`);
  const [difference] = flagDifferences({ games: format.gamesAsked }, games === undefined ? {} : { games });
  if (difference) throw new InputError(`${typed.out}: it holds another knockout: ${difference}`);
  return { ...typed, bots: [] };
}

async function planFor(bots: string[], top: number | undefined, typed: Typed): Promise<ContestPlan> {
  const from = bots.find(isTournamentFolder);
  if (from !== undefined) {
    if (bots.length > 1) throw new InputError(`${from}: it is a results folder, which must be named alone`);
    const { plan, notes } = await seedFinal({ ...typed, from, top });
    for (const note of notes) printNote(note);
    return plan;
  }
  if (bots.length === 1)
    throw new InputError(
      `a knockout needs two or more bots, or a tournament's results folder, and ${bots[0]} is neither`,
    );
  if (top !== undefined) throw new InputError("--top takes the best of a tournament, so it needs that one's folder");
  if (bots.length === 0) return resumption(typed);
  requireKnockoutSize(bots.length);
  return { ...typed, bots, format: knockoutRequest(typed.games) };
}

function knockoutJson(folder: TournamentFolder): object {
  return { ...bracketJson(folder), games: folder.played, seed: folder.manifest.settings.seed, folder: folder.path };
}

async function run(bots: string[], flags: KnockoutFlags, command: Command): Promise<void> {
  surviveHangUp();
  if (flags.show) requireScreen('--show');
  const typed = typedSettings(command);
  const plan = await planFor(bots, flags.top, typed);
  const progress = new Progress();
  const contest = await prepareContest(plan, progress, flags.json);
  await playAndReport(contest, { ...plan, out: typed.out }, progress, flags, {
    json: knockoutJson,
    print: printBracket,
  });
}

export function define(command: Command): void {
  command
    .summary('play a final, in which the loser of each tie is out')
    .description(
      "Give a tournament's results folder, to play its best bots with its settings, or name the bots, best first. " +
        'Best meets worst, and byes go to the best. If a tie ends level, points decide, and then the seeding.',
    )
    .argument('[results or bots...]')
    .addOption(
      new Option('--out <dir>', 'where the tables and recordings go; the same command, or --out alone, resumes'),
    )
    .addOption(
      new Option('--top <n>', "how many of the tournament's best bots play (default: all)").argParser(
        wholeNumber(2, MAX_KNOCKOUT_BOTS),
      ),
    )
    .addOption(
      new Option('--games <n>', 'a tie is the best of this many games, with the seats swapped')
        .argParser(wholeNumber(1, MAX_TIE_GAMES))
        .default(DEFAULT_TIE_GAMES),
    )
    .addOption(broadcastOption())
    .addOption(mapsOption(GENERATED))
    .addOption(jobsOption())
    .action(run);
  addSharedOptions(command);
  addExamples(
    command,
    'blastdeck knockout results --top 8 --out final --show',
    'blastdeck knockout hunter greedy random idle --games 3',
  );
}
