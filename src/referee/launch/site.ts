import type { Sandbox } from '../sandbox/sandbox.js';
import { requireProgram } from './programs.js';

/** Where one bot is prepared. */
export interface Site {
  readonly sandbox?: Sandbox;
  /** All that the bot is made of, where that is known: in a folder of its own, or in the sandbox. */
  readonly files?: readonly string[];
}

/** The first of `names` that is installed, made usable at the site. */
export async function toolAt({ sandbox }: Site, neededBy: string, ...names: string[]): Promise<string> {
  const program = requireProgram(neededBy, ...names);
  return sandbox ? sandbox.admit(program) : program;
}
