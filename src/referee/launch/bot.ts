import type { SnapshotNote } from '../../repository/snapshot.js';
import type { RunnableBot } from '../runner/program.js';

/** What the user named, found on the disk. Paths are full paths. */
export interface BotSource {
  readonly kind: 'bundled' | 'file' | 'folder' | 'command';
  /** As it was typed, without a name or arguments: a path, a bundled bot's name or a command line. */
  readonly typed: string;
  /** The folder itself, where an archive was unpacked, or the folder that a file is in. */
  readonly root: string;
  /** All that the bot is made of. A single file comes before the files that it uses. */
  readonly files: readonly string[];
  readonly folders: readonly string[];
  /** Installed packages and build output. They are linked to, but never copied, counted or hashed. */
  readonly installed: readonly string[];
  /** Other files that a single file or its arguments name. It may write them itself, so they are not hashed. */
  readonly data: readonly string[];
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** The same on any machine and at any path. */
  readonly hash: string;
  /** The files and folders in which a change makes it another bot. */
  readonly watched: readonly string[];
  /** It must never run in `root`, which is a temporary folder or holds other people's work. */
  readonly needsCopy: boolean;
  /** What was skipped. */
  readonly notes: readonly string[];
  /** What a contest has decided about it, if it is one's snapshot. */
  readonly snapshot?: SnapshotNote;
}

/** A bot that is ready to start: found, built and named. */
export interface Bot extends RunnableBot {
  readonly shownName: string;
  /** The program that was taken, as a path within the bot's folder. Null for a bundled bot or a command line. */
  readonly entry: string | null;
  /** What was taken and what was skipped, for the log. */
  readonly notes: readonly string[];
  readonly source: BotSource;
  readonly advice: Advice;
}

/** What `check` tells the author of a bot in this language. */
export interface Advice {
  /** How to get a move out of the output buffer. */
  readonly flush?: string;
  /** How to find the cause of a crash. */
  readonly crash?: string;
}

export const HUMAN = 'human';
export const RECORDED = 'recorded';
