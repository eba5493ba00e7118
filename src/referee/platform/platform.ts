import type { Readable, Writable } from 'node:stream';

export interface Command {
  readonly argv: readonly string[];
  readonly cwd?: string;
  /** The whole environment. */
  readonly env: NodeJS.ProcessEnv;
  /** It is killed after this long. */
  readonly timeoutMs?: number;
  /** The system ends all that it starts along with it, so nothing has to be searched for. */
  readonly endsWhole?: boolean;
}

/** How a process ended. One that never started has the system's error code. */
export type Exit =
  { readonly status: number } | { readonly signal: string; readonly timedOut?: true } | { readonly startError: string };

/** A process and all that it starts. None of them outlives the referee, even one that is killed. */
export interface ProcessTree {
  /** Undefined if it could not be started. */
  readonly pid: number | undefined;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Of the first process. */
  readonly exited: Promise<Exit>;
  /** False where the system cannot tell. Asking may use the input up, so it is for a process that is about to be ended. */
  hasUnreadInput(): boolean;
  /** Ends the processes, and closes the pipes. Resolves once none is left. May be called again. */
  close(): Promise<void>;
}

/** All that differs between operating systems. */
export interface Platform {
  readonly isWindows: boolean;
  /** The first start of a new program may take seconds. */
  readonly scansNewPrograms: boolean;
  /** For a code by which the system refuses to start a program that is sound: what the user can do. */
  refusalOf(code: string): string | undefined;
  /** The full path where a shell in `cwd` would find a program. */
  findProgram(name: string, cwd?: string): string | undefined;
  isExecutable(file: string): boolean;
  /** What a compiler's output has to be called. */
  executableName(stem: string): string;
  /** The program and arguments that run a command line. */
  shellCommand(line: string): string[];
  /** Makes any text one word of a command line. */
  quote(word: string): string;
  /** A command line's words, without their quotes. Variables and patterns stay as they are. */
  splitCommandLine(line: string): string[];
  start(command: Command): Promise<ProcessTree>;
  /** Makes `place` lead to the file or folder `target`. */
  link(target: string, place: string): void;
  /** A new private folder, which is removed when the referee ends, even if it is killed. */
  makeTemporaryFolder(): string;
  /** Removes a folder, whatever a program has done to its permissions. */
  removeFolder(folder: string): Promise<void>;
}
