import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_PLAYERS, MIN_PLAYERS } from '../engine/bomber/map.js';
import { MAX_GAMES, type Shard } from '../engine/contest/schedule.js';
import { formatDuration } from '../engine/contest/wording.js';
import { JobError } from '../engine/errors.js';
import { plural } from '../engine/text.js';
import { DEFAULT_MAP, Tournament, type TournamentPlan } from '../referee/contest/tournament.js';
import { onShutdown } from '../referee/shutdown.js';
import type { Run } from '../ui/contest/run.js';
import { gamesOption, jobsOption, mapsOption } from './contest-options.js';
import {
  addExamples,
  jsonOption,
  sandboxOption,
  seedOption,
  timeoutOption,
  turnsOption,
  wholeNumber,
} from './options.js';
import { hasScreen, printNote } from './output.js';
import { Progress } from './progress.js';
import { leftOutLines, printTournament, printTournamentJson } from './tournament-report.js';

interface Options extends Pick<TournamentPlan, 'maps' | 'players' | 'games' | 'seed' | 'jobs' | 'shard' | 'out'> {
  timeout: number;
  turns: number;
  sandbox?: boolean;
  json?: boolean;
}

function parseShard(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count && count <= MAX_GAMES) return { index, count };
  throw new InvalidArgumentError(`It must be K/N, such as 2/8, with K from 1 to N and N up to ${MAX_GAMES}.`);
}

async function playUnwatched(tournament: Tournament, progress: Progress): Promise<void> {
  const { folder, total, jobs } = tournament;
  const { bots, seed } = folder.manifest;
  for (const line of leftOutLines(folder)) printNote(line);
  const start = folder.played > 0 ? `resuming after ${folder.played} of ${total} games` : plural(total, 'game');
  printNote(`${plural(bots.length, 'bot')}, ${start}, ${jobs} at a time, seed ${seed}`);
  await tournament.play(() => {
    const left = formatDuration(tournament.secondsLeft() ?? 0);
    progress.show(`Played ${folder.played}/${total} games${folder.played < total ? `, about ${left} left` : ''}`);
  });
}

async function playWatched(tournament: Tournament): Promise<void> {
  const [{ runApp }, { watchTournament }] = await Promise.all([
    import('../ui/app.js'),
    import('../ui/contest/results.js'),
  ]);
  let run: Run | undefined;
  await runApp((app) => {
    run = watchTournament(app, tournament);
  });
  await run?.done;
  if (run?.failure) throw run.failure;
}

async function run(bots: string[], { timeout, turns, sandbox = false, json, ...options }: Options): Promise<void> {
  const plan = { ...options, bots, sandbox, timeoutMs: timeout, turnLimit: turns };
  const progress = new Progress();
  const tournament = await Tournament.prepare(plan, {
    progress: (done, total) => process.stderr.isTTY && progress.show(`Preparing bots: ${done}/${total}`),
  }).finally(() => progress.clear());
  const { folder, total } = tournament;
  const howToResume = (): string =>
    `${folder.played} of ${total} games are saved; the same command${plan.out ? '' : ` with --out ${folder.path}`} resumes`;
  const cancelNote = onShutdown(() => {
    progress.clear();
    if (folder.played < total) printNote(`Stopped: ${howToResume()}.`);
  });
  try {
    await (hasScreen() && !json ? playWatched(tournament) : playUnwatched(tournament, progress));
  } catch (error) {
    throw error instanceof JobError ? new JobError(`${error.message}\n${howToResume()} once that is mended.`) : error;
  } finally {
    cancelNote();
    progress.clear();
  }
  const warning = tournament.warning();
  if (json) printTournamentJson(folder, { warnings: warning ? [warning] : [] });
  else printTournament(folder);
  if (warning) printNote(`Warning: ${warning}`);
  if (folder.played < total) throw new JobError(`stopped: ${howToResume()}.`);
}

export function define(command: Command): void {
  command
    .summary('rank many bots over many games')
    .description(
      'Plays a balanced schedule and rates the bots. BOT is as for match, or a folder of submissions: a file or a ' +
        'subfolder each. One that does not compile is listed and left out; one that crashes or times out loses that game.',
    )
    .argument('<bots...>')
    .addOption(new Option('--out <dir>', 'where the tables and recordings go; the same command again resumes'))
    .addOption(mapsOption(DEFAULT_MAP))
    .addOption(
      new Option('--players <n>', 'seats a game (default: 4, if the bots and maps allow)').argParser(
        wholeNumber(MIN_PLAYERS, MAX_PLAYERS),
      ),
    )
    .addOption(gamesOption('games in all (default: about 40 for each bot)', 1))
    .addOption(jobsOption())
    .addOption(new Option('--shard <k/n>', 'play only share K of N; merge joins the shares').argParser(parseShard))
    .addOption(sandboxOption())
    .addOption(seedOption())
    .addOption(timeoutOption())
    .addOption(turnsOption())
    .addOption(jsonOption())
    .action(run);
  addExamples(
    command,
    'blastdeck tournament greedy random idle --games 12',
    'blastdeck tournament submissions --sandbox --maps classic,generated --out results',
    'blastdeck tournament submissions --seed 7 --shard 2/8 --out shard-2',
  );
}
