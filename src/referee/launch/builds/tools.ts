import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../engine/errors.js';
import { exists } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import type { Program } from '../../runner/program.js';
import { plainRunner } from '../../runner/runner.js';

/** An installed compiler or interpreter. */
export interface Tool {
  readonly path: string;
  /** Changes when the tool is replaced. */
  readonly version: string;
}

/** An installed program, first among `tools`, and what it needs to work with another home folder. */
export interface Installation extends Pick<Program, 'readable' | 'env'> {
  readonly tools: readonly string[];
}

/** A language's own tool is not installed: the machine's lack, and not the bot's. */
export class MissingToolError extends InputError {
  constructor(
    neededBy: string,
    readonly tool: string,
  ) {
    super(`${neededBy}: needs ${tool}, which is not installed or not on the PATH`);
  }
}

const answers = new Map<string, Promise<string | undefined>>();

function stampOf(program: string): string {
  // An app alias of Windows cannot be looked at.
  if (!exists(program)) return program;
  const { size, mtimeMs } = fs.statSync(program);
  return `${fs.realpathSync(program)} ${size} ${mtimeMs}`;
}

/** Told by its file, so that a bot that is already built starts without any compiler being run. */
export function toolFromFile(program: string): Tool {
  return { path: program, version: stampOf(program) };
}

/** What a tool prints about itself, or undefined if it fails. It is asked once. */
export function askTool(program: string, ...args: string[]): Promise<string | undefined> {
  const question = JSON.stringify([stampOf(program), program, args]);
  const ask = async (): Promise<string | undefined> => {
    try {
      const { ok, stdout, output } = await plainRunner.run({ argv: [program, ...args] });
      return ok ? (stdout || output).trim() : undefined;
    } catch (error) {
      answers.delete(question);
      throw error;
    }
  };
  const answer = answers.get(question) ?? ask();
  answers.set(question, answer);
  return answer;
}

/** A version manager's stand-in, or the one that macOS has, stays the same while the tool behind it changes. */
export function isStandIn(program: string): boolean {
  const folder = path.dirname(program);
  return path.basename(folder) === 'shims' || (process.platform === 'darwin' && folder === '/usr/bin');
}

/** The first of `names` that is installed. */
export function requireProgram(neededBy: string, names: readonly string[]): string {
  for (const name of names) {
    const program = platform.findProgram(name);
    if (program) return program;
  }
  throw new MissingToolError(neededBy, names[0]);
}

export async function findTool(
  neededBy: string,
  names: readonly string[],
  versionFlag: string = '--version',
): Promise<Tool> {
  const tool = toolFromFile(requireProgram(neededBy, names));
  return isStandIn(tool.path) ? { ...tool, version: `${tool.version} ${await askTool(tool.path, versionFlag)}` } : tool;
}
