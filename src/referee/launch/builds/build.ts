import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { isFile, isWithin } from '../../../repository/files.js';
import { removeNow } from '../../../repository/remove.js';
import { platform } from '../../platform/index.js';
import { MachineError } from '../../runner/machine.js';
import type { Program } from '../../runner/program.js';
import { hashOf, placeIn } from '../sources/files.js';
import { cachedFolder, cachedNote, cacheNote, inDraft } from './cache.js';
import type { BuildJob } from './toolchain.js';
import type { Tool } from './tools.js';

const COMPILE_SECONDS = 120;
/** A build tool may have to fetch and compile packages first. */
export const PROJECT_SECONDS = 600;
/** Raised when a release builds the same files in another way. */
const BUILD_VERSION = 2;
/** What make and shell scripts take for one word. The data folder of macOS has a space in its path. */
const PLAIN_PATH = /^[\p{L}\d_./\\:+@-]+$/u;

export class BuildError extends InputError {
  constructor(
    label: string,
    readonly output: string,
  ) {
    super(`${label} does not compile:\n${output}`);
  }
}

export interface BuildStep extends Partial<Pick<Program, 'cwd' | 'env' | 'readable' | 'writable' | 'tools'>> {
  readonly seconds?: number;
  /** The command is the bot's own, so its crash is too. */
  readonly isOwnCode?: boolean;
}

export interface BuildFolders {
  /** Kept in the cache. */
  readonly output: string;
  /** Removed after the build. */
  readonly work: string;
  /** Runs a tool, in the bot's root unless told otherwise. Throws a `BuildError` if it fails. */
  run(argv: readonly string[], step?: BuildStep): Promise<void>;
  /** As `run`, for a tool that fetches libraries: its failure says nothing of the bot's code. */
  fetch(argv: readonly string[], step?: BuildStep): Promise<void>;
  /** Copies a file that the bot's own build made in `work`, or in `within`. Throws a `BuildError` if there is none. */
  keep(made: string, copy: string, within?: string): void;
}

/** All that a build depends on. */
export interface Recipe {
  readonly tools: readonly Tool[];
  readonly inputs: readonly string[];
  readonly settings: unknown;
}

/** Whether the bot starts in its own folder, or in a copy of it. */
export function startsInRoot({ source }: BuildJob): boolean {
  return source.kind === 'folder' || source.needsCopy;
}

/** A path as a compiler's argument, which keeps the messages short. */
export function argumentFor({ source }: BuildJob, file: string): string {
  const relative = path.relative(source.root, file) || '.';
  return /^[-@]/.test(relative) ? `.${path.sep}${relative}` : relative;
}

function buildKeyOf({ source, runner }: BuildJob, { tools, inputs, settings }: Recipe): string {
  const versions = tools.map(({ version }) => version);
  const prefix = JSON.stringify([BUILD_VERSION, versions, settings, runner.sandboxed]);
  return hashOf(inputs, (file) => placeIn(source.root, file), prefix);
}

/** The words may come from the bot's files, and a failure to start would be taken for the machine's. */
export function requireStartable(argv: readonly string[], label: string): void {
  if (argv.some((word) => word.includes('\0'))) throw new InputError(`${label}: its command holds a NUL character`);
}

async function runTool(job: BuildJob, { tools }: Recipe, argv: readonly string[], step: BuildStep): Promise<void> {
  const { source, runner, label } = job;
  const { seconds = COMPILE_SECONDS, isOwnCode, readable = [], tools: others = [], ...rest } = step;
  requireStartable(argv, label);
  const own = source.kind === 'folder' ? [source.root] : [...source.files, ...source.data, ...source.installed];
  const { ok, end, output, summary } = await runner.run({
    cwd: source.root,
    ...rest,
    argv,
    tools: [...tools.map((tool) => tool.path), ...others],
    readable: [...own, ...readable],
    timeoutMs: seconds * 1000,
  });
  if (ok) return;
  if (end === 'not-started' || (end === 'signal' && !runner.sandboxed && !isOwnCode))
    throw new MachineError(`${label} could not be built: ${path.basename(argv[0])}: ${summary}`);
  throw new BuildError(label, end === 'exited' ? output.trimEnd() || summary : summary);
}

/** The folder with a build's output. `make` is only called if the cache does not have it. */
export function build(job: BuildJob, recipe: Recipe, make: (folders: BuildFolders) => Promise<void>): Promise<string> {
  const makeIn = async (output: string): Promise<void> => {
    const work = PLAIN_PATH.test(output) ? path.join(output, '.work') : platform.makeTemporaryFolder();
    fs.mkdirSync(work, { recursive: true });
    const realWork = fs.realpathSync(work);
    const keep = (made: string, copy: string, within?: string): void => {
      // The build could have left links to any file of the user's.
      if (!isFile(made) || !isWithin(fs.realpathSync(made), within ? fs.realpathSync(within) : realWork))
        throw new BuildError(job.label, `its build did not make ${path.basename(made)}`);
      removeNow(copy);
      fs.copyFileSync(made, copy);
    };
    const run = async (argv: readonly string[], step: BuildStep = {}): Promise<void> => {
      try {
        await runTool(job, recipe, argv, { ...step, writable: [output, work, ...(step.writable ?? [])] });
      } catch (error) {
        // The author knows a file by its place in the project, not by that of its copy.
        throw error instanceof BuildError
          ? new BuildError(job.label, error.output.replaceAll(work + path.sep, ''))
          : error;
      }
    };
    const fetch = (argv: readonly string[], step?: BuildStep): Promise<void> =>
      run(argv, { ...step, seconds: PROJECT_SECONDS }).catch((error) => {
        if (!(error instanceof BuildError)) throw error;
        const hint = job.runner.sandboxed
          ? ' (the sandbox has no network, and only has those already on this machine)'
          : '';
        throw new InputError(`${job.label}: its libraries could not be fetched${hint}:\n${error.output}`);
      });
    await make({ output, work, run, fetch, keep }).finally(() => platform.removeFolder(work));
  };
  if (job.skipsCache) return inDraft((draft) => makeIn(draft).then(() => draft));
  return cachedFolder(buildKeyOf(job, recipe), makeIn);
}

/** A script is only checked, so that a syntax error is told before the match, like any compile error. */
export async function checkSyntax(
  job: BuildJob,
  tool: Tool,
  args: readonly string[],
  step: BuildStep = {},
): Promise<void> {
  const recipe = { tools: [tool], inputs: [job.entry], settings: args };
  const key = buildKeyOf(job, recipe);
  if (!job.skipsCache && cachedNote(key) !== undefined) return;
  await runTool(job, recipe, [tool.path, ...args, argumentFor(job, job.entry)], step);
  cacheNote(key, '');
}

/** Tries a second way to build. If that fails too, the first error stands. If not, it is given back. */
export async function orElseBuild(
  first: () => Promise<void>,
  second: () => Promise<void>,
): Promise<BuildError | undefined> {
  try {
    await first();
    return undefined;
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    await second().catch((other) => Promise.reject(other instanceof BuildError ? error : other));
    return error;
  }
}
