import path from 'node:path';
import { isFile, readText } from '../../repository/files.js';
import { build, SOURCE_MEGABYTES } from './build.js';
import { javaCommand, prepareJavaClass, prepareJavaSource } from './java.js';
import { requireProgram } from './programs.js';

type Preparer = (file: string) => string[] | Promise<string[]>;

/** A script is only checked, so that a syntax error is told before the match, like any compile error. */
async function checked(file: string, check: string[], run: string[]): Promise<string[]> {
  const source = path.resolve(file);
  await build({ label: file, sources: [source], folder: process.cwd(), command: () => [...check, source] });
  return [...run, source];
}

const PYTHON_SYNTAX_CHECK = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')`;

function prepareJavaScript(file: string): Promise<string[]> {
  return checked(file, [process.execPath, '--check'], [process.execPath]);
}

function preparePython(file: string): Promise<string[]> {
  const python = requireProgram(file, 'python3', 'python');
  return checked(file, [python, '-I', '-c', PYTHON_SYNTAX_CHECK], [python, '-u']);
}

function withIncludes(file: string): string[] {
  const sources = new Set([file]);
  for (const source of sources) {
    for (const [, name] of readText(source, SOURCE_MEGABYTES).matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)) {
      const included = path.resolve(path.dirname(source), name);
      if (isFile(included)) sources.add(included);
    }
  }
  return [...sources];
}

function native(compilers: string[], ...flags: string[]): Preparer {
  return async (file) => {
    const compiler = requireProgram(file, ...compilers);
    const source = path.resolve(file);
    const command = (output: string): string[] => [
      compiler,
      '-O2',
      '-pipe',
      '-pthread',
      ...flags,
      '-o',
      path.join(output, 'bot'),
      source,
      '-lm',
    ];
    return [
      path.join(
        await build({ label: file, sources: withIncludes(source), folder: path.dirname(source), command }),
        'bot',
      ),
    ];
  };
}

const prepareCpp = native(['g++', 'c++', 'clang++'], '-std=gnu++17');

/** By file extension: what turns such a file into a command. */
export const LANGUAGES: Readonly<Record<string, Preparer>> = {
  '.js': prepareJavaScript,
  '.mjs': prepareJavaScript,
  '.cjs': prepareJavaScript,
  '.py': preparePython,
  '.java': prepareJavaSource,
  '.class': prepareJavaClass,
  '.jar': (file) => javaCommand(file, '-jar', path.resolve(file)),
  '.c': native(['gcc', 'cc', 'clang'], '-x', 'c'),
  '.cpp': prepareCpp,
  '.cc': prepareCpp,
};
