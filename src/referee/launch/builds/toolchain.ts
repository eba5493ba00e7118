import type { Program, Runner } from '../../runner/program.js';
import type { Advice, BotSource } from '../bot.js';
import type { Code, FileSet } from '../sources/code.js';

/** One program of a bot's source, to be built. */
export interface BuildJob {
  readonly source: BotSource;
  readonly entry: string;
  /** The entry, and then the files that it uses. */
  readonly parts: readonly string[];
  /** What messages call the entry. */
  readonly label: string;
  readonly runner: Runner;
  readonly skipsCache?: boolean;
}

/** A kind of project folder. */
export interface Project {
  /** The names of the file that marks one. */
  readonly markers: readonly string[];
  /** Other programs in the folder may still be the bot, should the project's not answer. */
  readonly allowsOthers?: boolean;
  /** The files that it can start from; none if the marker does not tell. `files` are those in the marker's folder. */
  programsOf(marker: string, files: readonly string[]): string[];
}

export interface Starter {
  /** What `new` takes for it, the usual name first. */
  readonly languages: readonly string[];
  /** Of its file in bots/starters. */
  readonly extension: string;
  /** Why a bot in this language cannot have that name. */
  problemWithName?(name: string, starter: string): string | undefined;
}

/** How the names of a language's files end. */
export interface Endings {
  /** What can be named as a bot. */
  readonly programs?: readonly string[];
  /** What people write, so a folder that holds one is no build output. */
  readonly sources?: readonly string[];
  /** What a build leaves. It goes before `sources`. */
  readonly built?: readonly string[];
  /** Code that a single file may use from any folder near it. */
  readonly modules?: readonly string[];
  /** The same, but a program can print these, so in a subfolder they count as data. */
  readonly headers?: readonly string[];
}

/** All that is known about one language. */
export interface Toolchain {
  /** A script may be another's module. A built program gives way to sources, since it may be stale. */
  readonly kind: 'script' | 'source' | 'built';
  readonly endings: Endings;
  /** Without this, it recognises the files with its `programs` endings. */
  recognises?(file: string): boolean;
  /** Whether a file that it recognises can be started, or is only a part of a program. */
  isProgram(file: string, code: () => Code): boolean;
  read(file: string): Code;
  /** The entry, and then the files that it uses. Without this, it uses none. */
  partsOf?(entry: string, files: FileSet): string[];
  /** The libraries that a single file names inside itself. With `onlyLibraries`, none that could be another's bot. */
  librariesOf?(file: string, onlyLibraries: boolean): Promise<string[]>;
  readonly project?: Project;
  /** The name that a 2017 bot would look for in the player lines, if that is not its file's stem. */
  nameOf?(entry: string): string;
  /** Matches code that works out its own class or file name. */
  readonly findsOwnName?: RegExp;
  /** Compiles, or checks the syntax. The bot's own files, arguments and working folder are added by the caller. */
  build(job: BuildJob): Promise<Program>;
  /** `build` puts the bot's arguments in itself. */
  readonly takesArguments?: boolean;
  /** A program that must build. If it does not, a bot's failure to build is the machine's fault. */
  readonly emptyProgram?: { readonly name: string; readonly text: string };
  /** For any program, since a script or a command line may start this language. */
  environment?(runner: Runner, program: Program): Record<string, string>;
  readonly starter?: Starter;
  readonly advice?: Advice;
}
