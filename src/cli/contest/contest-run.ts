import { Contest } from '../../contest/contest.js';
import type { ImportObserver } from '../../contest/import/import.js';
import type { ContestPlan } from '../../contest/plan.js';
import { JobError } from '../../engine/errors.js';
import { onShutdown } from '../../referee/shutdown.js';
import type { TournamentFolder } from '../../repository/tournaments/folder.js';
import type { Run } from '../../ui/contest/run.js';
import { hasScreen, printNote } from '../output/output.js';
import type { Progress } from '../output/progress.js';

/** On a terminal, a screen asks about each undecided submission. */
export function askOnScreen(progress: Progress, json: boolean | undefined): ImportObserver['ask'] {
  if (json || !hasScreen()) return undefined;
  return async (questions) => {
    progress.clear();
    const [{ runApp }, { askChoices }] = await Promise.all([
      import('../../ui/app.js'),
      import('../../ui/contest/choices.js'),
    ]);
    let answers = Promise.resolve(new Map<string, string>());
    await runApp((app) => {
      answers = askChoices(app, questions).finally(() => app.quit());
    });
    return answers;
  };
}

/** Imports the plan's bots, with a progress bar, and says what the user should know before the games. */
export async function prepareContest(plan: ContestPlan, progress: Progress, json?: boolean): Promise<Contest> {
  const contest = await Contest.prepare(plan, {
    progress: (step, done, total) => process.stderr.isTTY && progress.count(done, total, `bots ${step}`),
    ask: plan.format?.isOpenToAll ? askOnScreen(progress, json) : undefined,
  }).finally(() => progress.clear());
  for (const note of contest.notes) printNote(note);
  return contest;
}

export function howToResume({ format, played, total, path }: TournamentFolder, { out }: ContestPlan): string {
  const count = format.add ? played : `${played} of ${total}`;
  return `${count} games are saved; the same command${out ? '' : ` with --out ${path}`} resumes`;
}

export async function playWatched(contest: Contest, { show }: { show?: boolean } = {}): Promise<void> {
  const [{ runApp }, { watchContest }] = await Promise.all([
    import('../../ui/app.js'),
    import('../../ui/contest/results.js'),
  ]);
  let run: Run | undefined;
  await runApp((app) => {
    run = watchContest(app, contest, { show });
  });
  await run?.done;
  if (run?.failure) throw run.failure;
}

/** Runs `play`, and says how to resume if a signal or a failure ends it early. */
export async function playResumably(
  contest: Contest,
  plan: ContestPlan,
  progress: Progress,
  play: (contest: Contest, progress: Progress) => Promise<void>,
): Promise<void> {
  const { folder } = contest;
  const cancelNote = onShutdown(() => {
    progress.clear();
    if (folder.played < folder.total) printNote(`Stopped: ${howToResume(folder, plan)}.`);
  });
  try {
    await play(contest, progress);
  } catch (error) {
    if (!(error instanceof JobError)) throw error;
    throw new JobError(`${error.message}\n${howToResume(folder, plan)} once that is fixed.`);
  } finally {
    cancelNote();
    progress.clear();
  }
}

export function printAfterword(contest: Contest): void {
  const warning = contest.warning();
  for (const note of contest.afterword()) printNote(note);
  if (warning) printNote(`Warning: ${warning}`);
}
