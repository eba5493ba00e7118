import { Option } from 'commander';
import type { Contest } from '../../contest/contest.js';
import type { ContestPlan } from '../../contest/plan.js';
import { formatDuration } from '../../engine/contest/wording.js';
import { JobError } from '../../engine/errors.js';
import { plural } from '../../engine/text.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import { playingBots } from '../../repository/tournaments/manifest.js';
import { hasScreen, printJson, printLines, printNote } from '../output/output.js';
import type { Progress } from '../output/progress.js';
import { howToResume, playResumably, playWatched, printAfterword } from './contest-run.js';
import { excludedLines } from './tournament-report.js';

export interface ViewFlags {
  json?: boolean;
  show?: boolean;
}

/** How a command tells its results. */
export interface ContestReport {
  json(folder: TournamentFolder): object | undefined;
  print(folder: TournamentFolder): void;
}

export function broadcastOption(): Option {
  return new Option('--show', 'for a projector: show the games on a large board, with no result given away').conflicts(
    'json',
  );
}

async function playUnwatched(contest: Contest, progress: Progress): Promise<void> {
  const { folder, jobs } = contest;
  const { manifest, total, played, format } = folder;
  for (const line of excludedLines(folder)) printNote(line);
  const games = `${format.add && !format.isOver ? 'at most ' : ''}${plural(total, 'game')}`;
  const start = played > 0 ? `resuming after ${played} of ${games}` : games;
  printNote(
    `${plural(playingBots(manifest).length, 'bot')}, ${start}, ${jobs} at a time, seed ${manifest.settings.seed}`,
  );
  await contest.play(() => {
    const left = folder.played < folder.total ? `, about ${formatDuration(contest.secondsLeft() ?? 0)} left` : '';
    progress.show(`Played ${folder.played}/${folder.total} games${left}`);
  });
}

/** Plays a contest, on screen if there is one, and prints its results. */
export async function playAndReport(
  contest: Contest,
  plan: ContestPlan,
  progress: Progress,
  { json, show }: ViewFlags,
  report: ContestReport,
): Promise<void> {
  const { folder } = contest;
  await playResumably(
    contest,
    plan,
    progress,
    hasScreen() && !json ? () => playWatched(contest, { show }) : playUnwatched,
  );
  const warning = contest.warning();
  if (json) printJson({ ...report.json(folder), warnings: warning ? [warning] : [] });
  else {
    // The audience is still looking, and may not have seen the end.
    if (!show) report.print(folder);
    printLines([`Tables and recordings are in ${folder.path}`]);
  }
  printAfterword(contest);
  if (folder.played < folder.total) throw new JobError(`stopped: ${howToResume(folder, plan)}.`);
}
