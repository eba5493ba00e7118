/** A program that is ready to start: found, compiled and named. */
export interface Bot {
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

export const HUMAN = 'human';
