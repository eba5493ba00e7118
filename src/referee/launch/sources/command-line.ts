import path from 'node:path';
import { isFile } from '../../../repository/files.js';
import { platform } from '../../platform/index.js';
import { stemOf } from './files.js';

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
/** Programs that are known to start another. */
const LAUNCHER =
  /^(node|npx|npm|deno|bun|tsx|py|python|pypy|uv|java|kotlin|scala|dotnet|mono|go|cargo|ruby|perl|php|lua|luajit|Rscript|julia|sh|bash|zsh|env|cd|exec)[\d.]*(exe)?$/;

export interface CommandWords {
  /** From `VAR=value` before the program. */
  readonly env: Record<string, string>;
  readonly program: string;
  readonly args: string[];
}

export function commandWords(line: string): CommandWords {
  const words = platform.splitCommandLine(line);
  const env: Record<string, string> = {};
  while (ASSIGNMENT.test(words[0] ?? '')) {
    const [, name, value] = ASSIGNMENT.exec(words.shift() as string) as string[];
    env[name] = value;
  }
  return { env, program: words[0] ?? '', args: words.slice(1) };
}

export function isLauncher(word: string): boolean {
  return LAUNCHER.test(path.basename(word));
}

/** Whether a shell could start a command that begins with this word. */
export function isCommand(word: string): boolean {
  return ['cd', 'exec'].includes(word) || platform.findProgram(word) !== undefined;
}

/** The class, or the stem of the file, that a command line starts from `folder`. */
export function nameInCommand(line: string, folder: string): string {
  const { program, args } = commandWords(line);
  const javaClass = stemOf(program) === 'java' ? args.findLast((word) => /^[A-Za-z_][\w.]*$/.test(word)) : undefined;
  const file = args.find((word) => /^[^-].*\.[a-z]{1,5}$/.test(word));
  if (file === undefined && javaClass) return javaClass;
  return stemOf(file ?? args.find((word) => isFile(path.resolve(folder, word))) ?? program);
}
