import type { LogLine, Match } from '../../../engine/bomber/match.js';
import { InputError, JobError } from '../../../engine/errors.js';
import { errorCode } from '../../../repository/files.js';
import { followRecording } from '../../../repository/recordings/follow.js';
import { readMatchFile } from '../../../repository/recordings/reader.js';
import type { TournamentFolder } from '../../../repository/tournaments/folder.js';
import type { Run } from '../run.js';

/** A contest as its watchers know it. */
export interface Watched {
  readonly folder: TournamentFolder;
  readonly run: Run | undefined;
}

/** A contest's game, read from its recording. So watching cannot change a game, or hold it up. */
export class FollowedGame {
  /** Undefined until the recording has been opened. */
  match: Match | undefined;
  /** More turns may come. */
  running: boolean;
  /** Why the recording cannot be read. */
  problem: string | undefined;
  /** All that was recorded so far has been read. */
  isCaughtUp: boolean;
  /** Settles once nothing more is read, and rejects only for a bug. */
  readonly done: Promise<void>;

  /** `onNews` is told of a running game's new turns and lines, and of its end. */
  constructor(
    private readonly watched: Watched,
    readonly game: number,
    onNews: (lines: readonly LogLine[]) => void = () => {},
  ) {
    this.running = this.isPlayed();
    this.isCaughtUp = !this.running;
    this.done = this.read(onNews);
  }

  stop(): void {
    this.running = false;
  }

  private isPlayed(): boolean {
    return Boolean(this.watched.run?.running().some(({ game }) => game === this.game));
  }

  private async read(onNews: (lines: readonly LogLine[]) => void): Promise<void> {
    const file = this.watched.folder.recordingOf(this.game);
    try {
      if (!this.running) {
        this.match = readMatchFile(file);
        return;
      }
      for await (const { match, lines, quietMs } of followRecording(file)) {
        if (!this.running) return;
        this.match = match;
        this.isCaughtUp ||= quietMs > 0;
        onNews(lines);
        if (quietMs > 0 && !this.isPlayed()) break;
      }
    } catch (error) {
      if (!(error instanceof InputError || error instanceof JobError || errorCode(error))) throw error;
      this.problem = (error as Error).message;
    }
    if (!this.running) return;
    [this.running, this.isCaughtUp] = [false, true];
    onNews([]);
  }
}
