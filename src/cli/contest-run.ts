import { JobError } from '../engine/errors.js';
import type { ContestPlan } from '../referee/contest/contest-plan.js';
import type { Tournament } from '../referee/contest/tournament.js';
import { onShutdown } from '../referee/shutdown.js';
import type { TournamentFolder } from '../repository/tournaments/folder.js';
import { printNote } from './output.js';
import type { Progress } from './progress.js';

export function howToResume({ kind, played, total, path }: TournamentFolder, { out }: ContestPlan): string {
  const count = kind === 'duel' ? played : `${played} of ${total}`;
  return `${count} games are saved; the same command${out ? '' : ` with --out ${path}`} resumes`;
}

/** Runs `play`, and says how to resume if a signal or a failure ends it early. */
export async function playResumably(
  tournament: Tournament,
  plan: ContestPlan,
  progress: Progress,
  play: (tournament: Tournament, progress: Progress) => Promise<void>,
): Promise<void> {
  const { folder } = tournament;
  for (const note of tournament.notes) printNote(note);
  const cancelNote = onShutdown(() => {
    progress.clear();
    if (folder.played < folder.total) printNote(`Stopped: ${howToResume(folder, plan)}.`);
  });
  try {
    await play(tournament, progress);
  } catch (error) {
    if (!(error instanceof JobError)) throw error;
    throw new JobError(`${error.message}\n${howToResume(folder, plan)} once that is fixed.`);
  } finally {
    cancelNote();
    progress.clear();
  }
}

export function printAfterword(tournament: Tournament): void {
  const [stallNote, warning] = [tournament.stallNote(), tournament.warning()];
  if (stallNote) printNote(stallNote);
  if (warning) printNote(`Warning: ${warning}`);
}
