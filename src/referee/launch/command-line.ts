import path from 'node:path';
import { isFile } from '../../repository/files.js';
import { platform } from '../platform/index.js';
import { stemOf } from './files.js';

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const CODE_FILE = /\.([cm]?[jt]s|py|java|class|jar|c|cc|cpp|rs|go)$/i;
const INTERPRETER = /^(node|python|pypy|java|ruby|perl|php|lua|sh|bash)[\d.]*$/;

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

export function isCodeFile(word: string): boolean {
  return CODE_FILE.test(word);
}

/** Whether a shell could start a command that begins with this word. */
export function isCommand(word: string): boolean {
  return ['cd', 'exec'].includes(word) || platform.findProgram(word) !== undefined;
}

/** The file that a well-known interpreter is given, unless the shell has to work out its name. */
export function scriptOf({ program, args }: CommandWords): string | undefined {
  const first = args.find((word) => !word.startsWith('-')) ?? '';
  const isScript =
    INTERPRETER.test(path.basename(program)) && /^[\w./-]+\.([cm]?js|py|java|jar|rb|pl|php|lua|sh)$/.test(first);
  return isScript ? first : undefined;
}

/** The class, or the stem of the file, that a command line starts from `folder`. */
export function nameInCommand(line: string, folder: string): string {
  const { program, args } = commandWords(line);
  const javaClass = stemOf(program) === 'java' ? args.findLast((word) => /^[A-Za-z_][\w.]*$/.test(word)) : undefined;
  const file = args.find(isCodeFile);
  if (file === undefined && javaClass) return javaClass;
  return stemOf(file ?? args.find((word) => isFile(path.resolve(folder, word))) ?? program);
}
