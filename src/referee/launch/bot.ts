/** A program that is ready to start: found, compiled and named. */
export interface Startable {
  readonly name: string;
  /** The program and its arguments. */
  readonly argv: readonly string[];
  /** Where it runs, when not in the user's own working folder. */
  readonly cwd?: string;
  /** It is ended if its processes together hold more. */
  readonly maxMegabytes?: number;
  readonly origin?: Origin;
}

/** What a bot was made from, which a contest needs to tell versions apart and to keep games apart. */
export interface Origin {
  readonly kind: 'bundled' | 'file' | 'folder' | 'command';
  /** The file's or folder's full path, the bundled bot's name, or the command line. */
  readonly what: string;
  readonly files: readonly string[];
}

/** The files of a bot, wherever they came from. */
export interface BotSource {
  readonly kind: Origin['kind'];
  readonly root: string;
  /** Full paths. */
  readonly files: readonly string[];
  readonly hash: string;
  /** The files and folders in which a change makes it another bot. */
  readonly watched: readonly string[];
}

export interface Bot extends Startable {
  readonly shownName: string;
  /** The program that was taken, within its folder. */
  readonly entry: string | null;
  /** What was taken and what was passed over, for the log. */
  readonly notes: readonly string[];
  readonly source: BotSource;
}

export const HUMAN = 'human';
export const RECORDED = 'recorded';
