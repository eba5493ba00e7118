import type { Exit, ProcessTree } from '../platform/platform.js';

/** The files that a private working folder starts with. Each keeps its place relative to `root`. */
export interface Scratch {
  readonly root: string;
  /** Copied, and writable. */
  readonly files: readonly string[];
  /** Made, even if they are empty. */
  readonly folders?: readonly string[];
  /** Linked to, such as installed dependencies. */
  readonly links?: readonly string[];
}

/** Something to run, and all that it needs. The sandbox shows it nothing else. Paths are full paths. */
export interface Program {
  readonly argv: readonly string[];
  /** Without it, the user's working folder, or in the sandbox an empty one. */
  readonly cwd?: string;
  /** Added to the runner's environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** Installed compilers and interpreters, or the folders that they are installed under. */
  readonly tools?: readonly string[];
  readonly readable?: readonly string[];
  /** Folders. */
  readonly writable?: readonly string[];
  /** Starts it in a new folder instead of `cwd`. Arguments that name what was copied then name the copy. */
  readonly scratch?: Scratch;
  /** It is killed after this long. `run` gives two minutes unless told otherwise. */
  readonly timeoutMs?: number;
  /** What its author should know about how it was built. */
  readonly notes?: readonly string[];
  /** An empty program for each of its interpreters. If one of those fails, a fault is the machine's. */
  readonly emptyRuns?: readonly Program[];
}

export type ProgramExit = Exit | { readonly overMegabytes: number };

/** A program that a runner has started. */
export interface Running extends Omit<ProcessTree, 'exited'> {
  readonly exited: Promise<ProgramExit>;
}

export interface RunResult {
  readonly ok: boolean;
  readonly end: 'exited' | 'signal' | 'timeout' | 'out-of-memory' | 'not-started';
  readonly status: number | null;
  /** How it ended, for people. */
  readonly summary: string;
  readonly stdout: string;
  /** The start of standard output and standard error, in the order that they came. */
  readonly output: string;
}

/** Runs programs. Where the machine is to blame for a failure, and not the program, it throws a `MachineError`. */
export interface Runner {
  readonly sandboxed: boolean;
  /** A program is ended if its processes together hold more. */
  readonly memoryMegabytes?: number;
  /** The caller has to close it. */
  start(program: Program): Promise<Running>;
  /** Runs a build or another command to its end, with empty input. */
  run(program: Program): Promise<RunResult>;
}

/** What the referee needs to seat a bot. */
export interface RunnableBot {
  /** What its own line of the input calls it. */
  readonly name: string;
  readonly program: Program;
  readonly runner: Runner;
  /** The referee logs these on the bot's first turn. */
  readonly notes?: readonly string[];
}
